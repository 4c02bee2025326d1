"""The rule book of Phỏm: when a seat may act, and what its hand may do.

*eaten* is every card eaten in the deal, wherever it is by now.
"""

from typing import Final

from cardrules.cards import FRENCH
from cardrules.cards.masks import (
    NO_CARDS,
    Mask,
    Small,
    among,
    count,
    holds,
    holds_all,
    in_every_suit,
    lowest,
    ranks_held,
    together,
    without,
    without_lowest,
)
from cardrules.core import CARD_NOT_HELD, NOT_YOUR_TURN, Refusal, Violation
from cardrules.melds.masks import can_separate, is_meld, least_over, meldable, near
from cardrules.phom import _refusals as refuse
from cardrules.phom._hands import HeldCards, first_card, hand_of, with_hand
from cardrules.phom._rows import Rows, laid_on, top_of, without_top
from cardrules.phom._table import Table

# The stages of a deal. A turn is TAKING until the seat has its card, and then HOLDING.
SHOWING_U_KHAN: Final = 0
TAKING: Final = 1
HOLDING: Final = 2
OVER: Final = 3

# Compiled, a Final of this module is read without a lookup.
_MUST_LAY_EATEN: Final = refuse.MUST_LAY_EATEN
_MUST_LAY_MELDS: Final = refuse.MUST_LAY_MELDS


def kin_of(cards: Mask) -> Mask:
    """Two cards that could share a meld of three are a cạ: return all that make one with these."""
    return together(in_every_suit(ranks_held(cards, 1)), near(cards))


def is_u_khan(hand: Mask) -> bool:
    """No two cards share a rank, and no two of a suit are within two ranks."""
    return not ranks_held(hand, 2) and not holds(hand, near(hand))


def u_khan_holder(hands: HeldCards, table: Table) -> int | None:
    """The first seat from the starter that is dealt an ù khan must show it."""
    seat = table.agreed.starter
    if table.agreed.u_khan:
        for _ in range(table.agreed.players):
            if is_u_khan(hand_of(hands, seat)):
                return seat
            seat = table.seat_after(seat)
    return None


def why_not_now(seat: Small, turn: Small, stage: Small, table: Table) -> Violation:
    """Return why *seat* may not do what belongs to another turn or another stage."""
    # The starter is to act in any case, so only it may be told of its own ù khan.
    if stage == SHOWING_U_KHAN and (seat == turn or turn != table.agreed.starter):
        return refuse.U_KHAN_FIRST(turn=turn)
    if seat != turn:
        return NOT_YOUR_TURN(seat=seat, turn=turn)
    return (refuse.MUST_TAKE_FIRST if stage == TAKING else refuse.ALREADY_TAKEN)(seat=seat)


def why_no_u_khan(seat: Small, table: Table, discards: Small) -> Violation:
    """An ù khan is shown before any play, and only at a table that plays it."""
    is_possible = table.agreed.u_khan and discards == 0
    return (refuse.NO_U_KHAN if is_possible else refuse.NO_U_KHAN_NOW)(seat=seat)


def keeps_eaten(hand: Mask, eaten: Mask) -> bool:
    """At all times, each eaten card in a hand can be put in a meld of its own."""
    return can_separate(hand, among(hand, eaten))


def may_eat(hand: Mask, eaten: Mask, card: Mask) -> bool:
    """A discard may be eaten if it too can have a meld of its own."""
    return keeps_eaten(together(hand, card), together(eaten, card))


def piles_after_eat(piles: Rows, victim: Small, table: Table) -> Rows:
    """The victim loses its top card, and gets that of the seat due down first, if there is tái."""
    piles = with_hand(piles, victim, without_top(hand_of(piles, victim)))
    first = table.first_down()
    if victim == first or not table.agreed.tai:
        return piles
    moved = top_of(hand_of(piles, first))
    piles = with_hand(piles, first, without_top(hand_of(piles, first)))
    return laid_on(piles, victim, moved)


def spare_cards(hand: Mask, eaten: Mask, cards: Mask) -> Mask:
    """Of some *cards*, an eaten one stays in the hand, and so does one that it needs."""
    if not holds(hand, eaten):
        return cards
    spare = without(cards, eaten)
    in_doubt = among(spare, meldable(hand))
    while in_doubt:
        if not keeps_eaten(without(hand, lowest(in_doubt)), eaten):
            spare = without(spare, lowest(in_doubt))
        in_doubt = without_lowest(in_doubt)
    return spare


def may_say_u(hand: Mask, eaten: Mask) -> bool:
    """An ù puts the hand in new melds, with at most one card over."""
    if without_lowest(without(hand, meldable(hand))):
        return False
    return least_over(hand, among(hand, eaten)) <= 1


def owed_before_discard(hand: Mask, table: Table) -> Refusal | None:
    """On a lay-down turn a seat first lays down its eaten cards, and its melds if it must."""
    if not without_lowest(hand):
        return refuse.LAST_CARD if table.agreed.layoffs else refuse.LAST_CARD_GOES_U
    if holds(hand, table.eaten):
        return _MUST_LAY_EATEN
    if meldable(hand) and not table.agreed.hold_back:
        return _MUST_LAY_MELDS
    return None


def discardable(hand: Mask, table: Table, discards: Small) -> Mask:
    """Return the cards that may be discarded."""
    if table.is_last_round(discards) and owed_before_discard(hand, table) is not None:
        return NO_CARDS
    return spare_cards(hand, table.eaten, hand)


def may_meld(hand: Mask, eaten: Mask, meld: Mask) -> bool:
    """A meld has at most one eaten card, and leaves the others a meld each."""
    return count(among(meld, eaten)) <= 1 and keeps_eaten(without(hand, meld), eaten)


def may_lay_off(seat: Small, table: Table) -> bool:
    """A seat may lay off once it has a meld on the table."""
    return table.agreed.layoffs and table.has_melded(seat)


def has_cards_to_lay(seat: Small, hand: Mask, table: Table) -> bool:
    """Say whether a hand has a meld, or a card that fits the table and a right to lay it off."""
    return meldable(hand) != NO_CARDS or (holds(hand, table.fits) and may_lay_off(seat, table))


def why_not_eat(seat: Small, hand: Mask, table: Table, card: Mask) -> Violation | None:
    """Return why *card* may not be eaten, if it may not."""
    if may_eat(hand, table.eaten, card):
        return None
    return refuse.CANNOT_EAT(seat=seat, card=first_card(card))


def why_not_discard(
    seat: Small, hand: Mask, table: Table, discards: Small, card: Mask
) -> Violation | None:
    """Return why *card* may not be discarded, if it may not."""
    if table.is_last_round(discards) and holds(hand, card):
        owed = owed_before_discard(hand, table)
        if owed is not None:
            return owed(seat=seat)
    return _why_not_part_with(seat, hand, table, card)


def why_not_meld(
    seat: Small, hand: Mask, table: Table, discards: Small, cards: Mask
) -> Violation | None:
    """Return why *cards* may not be laid down, if they may not."""
    if not table.is_last_round(discards):
        return _too_early(seat, table)
    if not is_meld(cards):
        return refuse.NOT_A_MELD()
    if not holds_all(hand, cards):
        return CARD_NOT_HELD(seat=seat, cards=FRENCH.from_mask(without(cards, hand)))
    if may_meld(hand, table.eaten, cards):
        return None
    if count(among(cards, table.eaten)) > 1:
        return refuse.TWO_EATEN_CARDS(cards=FRENCH.from_mask(among(cards, table.eaten)))
    return refuse.STRANDS_EATEN_CARD(seat=seat, cards=FRENCH.from_mask(cards))


def why_not_lay_off(
    seat: Small, hand: Mask, table: Table, discards: Small, card: Mask, on: Mask
) -> Violation | None:
    """Return why *card* may not be laid off on the meld named by *on*, if it may not."""
    if not table.agreed.layoffs:
        return refuse.NO_LAYOFFS()
    if not table.is_last_round(discards):
        return _too_early(seat, table)
    if not may_lay_off(seat, table):
        return refuse.NO_MELD_YET(seat=seat)
    target = table.meld_with(on)
    if target is None or target.name != on:
        return refuse.NO_SUCH_MELD(card=first_card(on))
    if not holds(target.fits, card):
        return refuse.DOES_NOT_FIT(card=first_card(card), cards=FRENCH.from_mask(target.cards))
    return _why_not_part_with(seat, hand, table, card)


def _too_early(seat: Small, table: Table) -> Violation:
    return (refuse.NOT_LAYING_DOWN if table.agreed.tai else refuse.NOT_THE_FOURTH_TURN)(seat=seat)


def _why_not_part_with(seat: Small, hand: Mask, table: Table, card: Mask) -> Violation | None:
    if not holds(hand, card):
        return CARD_NOT_HELD(seat=seat, cards=FRENCH.from_mask(card))
    if spare_cards(hand, table.eaten, card):
        return None
    if holds(table.eaten, card):
        return refuse.EATEN_CARD_STAYS(card=first_card(card))
    return refuse.STRANDS_EATEN_CARD(seat=seat, cards=FRENCH.from_mask(card))
