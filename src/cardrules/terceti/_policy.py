"""A competent player's rules of thumb. An ace is three thirds, so most of them are about aces."""

from collections.abc import Sequence
from typing import Final

from cardrules.cards import SPANISH, Dice, masks
from cardrules.cards.masks import ACES, NO_CARDS, Mask, Small, count, lowest, suits_of
from cardrules.core import Move
from cardrules.kit import _policy
from cardrules.terceti._declarations import TOP_CARDS, sure_cards, tercet_cards
from cardrules.terceti._options import ORDER
from cardrules.terceti._play import Terceti
from cardrules.terceti._scoring import ALL_CARD_POINTS, FIGURES, WHOLE_PACK, partner_of, thirds

_COURT: Final[Mask] = FIGURES & ~TOP_CARDS
_BLANKS: Final[Mask] = WHOLE_PACK & ~(FIGURES | ACES)
_FEW_LOSERS: Final[Small] = 2
_WORTH_A_TOP_CARD: Final[Small] = 2  # thirds
_ABOVE: Final = {card.index: ORDER.above(card) for card in SPANISH}
_HIGHER: Final[list[int]] = [_ABOVE.get(index, 0) for index in range(52)]


def _higher(card: Mask) -> Mask:
    return _HIGHER[masks.index_of(card)]


def _weakest(cards: Mask) -> Mask:
    rest = cards & ~TOP_CARDS or cards
    return lowest(rest & masks.in_every_suit(lowest(masks.ranks_held(rest, 1))))


def _masters(cards: Mask, against: Mask) -> Mask:
    """Return those of *cards* that none of the cards *against* them can beat."""
    masters = NO_CARDS
    while cards:
        if not against & _higher(cards):
            masters |= lowest(cards)
        cards = masks.without_lowest(cards)
    return masters


def _longest(cards: Mask, hand: Mask) -> Mask:
    """Return those of *cards* that are of the suit in which *hand* is longest."""
    best = NO_CARDS
    while cards:
        suit = suits_of(lowest(cards))
        if count(hand & suit) > count(hand & suits_of(best)):
            best = cards & suit
        cards &= ~suit
    return best


def _may_hold(table: Terceti, rival: Small, unseen: Mask) -> Mask:
    """Return the *unseen* cards that the play and the calls leave open to a *rival*."""
    cards = unseen & ~(table.voids(rival) | table.named_by(rival))
    if table.claims:
        for seat in range(4):
            if seat != rival:
                claim = table.claim(seat)
                cards &= ~sure_cards(claim)
                if table.named_by(seat):
                    cards &= ~(tercet_cards(claim) & ~table.named)
    return cards


def _lead(hand: Mask, against: Mask) -> Mask:
    """Cash masters, but keep those that lie over a rival's ace. Else lead low from length."""
    masters = _masters(hand, against)
    if count(hand & ~masters) > _FEW_LOSERS:
        masters &= ~suits_of(against & ACES)
    if masters:
        return _weakest(masters & ACES or masters)
    return _weakest(_longest(hand & ~TOP_CARDS or hand & ~ACES or hand, hand))


def _cheapest(cards: Mask, against: Mask) -> Mask:
    """Give away as little as may be: an ace last of all, and a master only if need be."""
    cheap = cards & _BLANKS or cards & _COURT or cards & ~ACES or cards
    return _weakest(cheap & ~_masters(cheap, against) or cheap)


def _follow(table: Terceti, seat: Small, cards: Mask, threats: Mask, against: Mask) -> Mask:
    """Play to a trick that a rival may yet take with one of the *threats*."""
    if table.winner == partner_of(seat) and (not threats & table.winning):
        gift = cards & ACES or cards & _COURT
        return _weakest(gift) if gift else _cheapest(cards, against)
    winners = cards & table.winning
    sure = _masters(winners, threats)
    if sure & ACES:
        return sure & ACES
    at_stake = thirds(table.gone & ~table.taken)
    if sure and (at_stake >= _WORTH_A_TOP_CARD or sure & ~TOP_CARDS):
        return _weakest(sure)
    tries = winners & ~(ACES if at_stake > _WORTH_A_TOP_CARD else TOP_CARDS)
    return _weakest(tries) if tries else _cheapest(cards, against)


def _card(table: Terceti, seat: Small, hand: Mask) -> Mask:
    cards, led = table.playable(hand), table.led
    if not masks.without_lowest(cards):
        return cards
    unseen, right = WHOLE_PACK & ~(table.gone | hand), table.after(seat)
    on_the_right = _may_hold(table, right, unseen)
    against = on_the_right | _may_hold(table, partner_of(right), unseen)
    if not led:
        return _lead(hand, against)
    threats = NO_CARDS if right == table.leader else on_the_right & led
    return _follow(table, seat, cards, threats, against)


def _distinct(cards: Mask, others: Mask) -> Mask:
    """Return *cards*, less each that is worth the same as a lower one with no *others* between."""
    kept = rest = cards
    while rest:
        card, rest = lowest(rest), masks.without_lowest(rest)
        above = _weakest((cards | others) & _higher(card))
        if thirds(above) == thirds(card):
            kept &= ~above
    return kept


class Policy(_policy.Policy):
    """Always declares and asks, cashes its aces, and gives points only to its partner."""

    def choose(self, table: Terceti, seat: Small, hand: Mask) -> Move:
        if table.awaited:
            return table.calls(seat, hand)[-1]
        return table.plays.one(_card(table, seat, hand))

    def candidates(self, table: Terceti, seat: Small, hand: Mask) -> Sequence[Move]:
        """A search counts points, so it has no say in calls, nor in a close race for the cantó.

        There the pair that puts off winning may score more, or lose.
        """
        race, declared = table.race, table.declared()
        first = race.stops_at((declared[0], 0), (ALL_CARD_POINTS, 0))
        if table.awaited or (first and race.stops_at((0, declared[1]), (0, ALL_CARD_POINTS))):
            return ()
        return table.plays.of(_distinct(table.playable(hand), WHOLE_PACK & ~table.taken & ~hand))

    def play_on(self, table: Terceti, hand: Mask, dice: Dice) -> Move:
        return self.choose(table, table.turn, hand)

    def caution(self, table: Terceti) -> float:
        return 0.5
