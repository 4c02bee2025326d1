"""What a hand of Phỏm may do, whatever the table. *eaten* is the eaten cards in the hand."""

from cardrules.cards import FRENCH, Card
from cardrules.cards.masks import Mask, Small, count, in_every_suit, index_of, lowest, ranks_held
from cardrules.core import CARD_NOT_HELD, Violation
from cardrules.melds.masks import can_separate, is_meld, least_over, meldable, near
from cardrules.phom import _refusals as refuse


def first_card(cards: Mask) -> Card:
    """Return the first of *cards* in pack order."""
    return FRENCH.at(index_of(cards))


def kin_of(cards: Mask) -> Mask:
    """Two cards that could share a meld of three are a cạ: return all that make one with these."""
    return in_every_suit(ranks_held(cards, 1)) | near(cards)


def is_u_khan(hand: Mask) -> bool:
    """No two cards share a rank, and no two of a suit are within two ranks."""
    return not ranks_held(hand, 2) and not hand & near(hand)


def keeps_eaten(hand: Mask, eaten: Mask) -> bool:
    """At all times, each eaten card in a hand can be put in a meld of its own."""
    return can_separate(hand, hand & eaten)


def may_eat(hand: Mask, eaten: Mask, card: Mask) -> bool:
    """A discard may be eaten if it too can have a meld of its own."""
    return keeps_eaten(hand | card, eaten | card)


def spare_cards(hand: Mask, eaten: Mask, cards: Mask) -> Mask:
    """Of some *cards*, an eaten one stays in the hand, and so does one that it needs."""
    if not eaten:
        return cards
    spare = cards & ~eaten
    in_doubt = spare & meldable(hand)
    while in_doubt:
        card = lowest(in_doubt)
        if not keeps_eaten(hand & ~card, eaten):
            spare &= ~card
        in_doubt &= ~card
    return spare


def why_not_part_with(seat: Small, hand: Mask, eaten: Mask, card: Mask) -> Violation | None:
    """Return why *card* is not one that the hand can spare."""
    if not hand & card:
        return CARD_NOT_HELD(seat=seat, cards=FRENCH.from_mask(card))
    if spare_cards(hand, eaten, card):
        return None
    if eaten & card:
        return refuse.EATEN_CARD_STAYS(card=first_card(card))
    return refuse.STRANDS_EATEN_CARD(seat=seat, cards=FRENCH.from_mask(card))


def why_not_hold(seat: Small, hand: Mask, eaten: Mask, has_shed_melds: bool) -> str | None:
    """Return why a seat cannot have a *hand* that a caller gives it."""
    if eaten & ~hand or not keeps_eaten(hand, eaten):
        return f"seat {seat} must hold what it ate, each with a meld: {FRENCH.from_mask(eaten)}"
    if has_shed_melds and meldable(hand):
        return f"seat {seat} has laid down, so it cannot still hold a meld"
    return None


def may_meld(hand: Mask, eaten: Mask, meld: Mask) -> bool:
    """A meld has at most one eaten card, and leaves the others a meld each."""
    return count(meld & eaten) <= 1 and keeps_eaten(hand & ~meld, eaten)


def why_not_meld(seat: Small, hand: Mask, eaten: Mask, cards: Mask) -> Violation | None:
    """Return why some *cards* are not a meld that the hand may lay down."""
    if not is_meld(cards):
        return refuse.NOT_A_MELD()
    if cards & ~hand:
        return CARD_NOT_HELD(seat=seat, cards=FRENCH.from_mask(cards & ~hand))
    if may_meld(hand, eaten, cards):
        return None
    if count(cards & eaten) > 1:
        return refuse.TWO_EATEN_CARDS(cards=FRENCH.from_mask(cards & eaten))
    return refuse.STRANDS_EATEN_CARD(seat=seat, cards=FRENCH.from_mask(cards))


def may_say_u(hand: Mask, eaten: Mask) -> bool:
    """An ù puts the hand in new melds, with at most one card over."""
    return count(hand & ~meldable(hand)) <= 1 and least_over(hand, eaten) <= 1
