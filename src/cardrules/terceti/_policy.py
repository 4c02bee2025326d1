"""A competent player's rules of thumb. An ace is three thirds, so most of them are about aces."""

from collections.abc import Sequence
from typing import Final, final

from cardrules import core, kit
from cardrules.cards import SPANISH, Dice
from cardrules.cards.masks import (
    ACES,
    NO_CARDS,
    Mask,
    Small,
    among,
    count,
    holds,
    if_able,
    in_every_suit,
    index_of,
    lowest,
    ranks_held,
    suits_of,
    together,
    without,
    without_lowest,
)
from cardrules.kit import (
    by_thumb,
    cards_gone,
    cards_held,
    cards_playable,
    cards_taken,
    cards_winning,
    next_seat,
    seat_leading,
    seat_winning,
    suit_led,
    suits_void,
)
from cardrules.terceti._actions import PLAYS
from cardrules.terceti._declarations import TOP_CARDS, sure_cards, tercet_cards
from cardrules.terceti._options import ORDER
from cardrules.terceti._scoring import (
    ALL_CARD_POINTS,
    FIGURES,
    WHOLE_PACK,
    partner_of,
    thirds,
)
from cardrules.terceti._state import State, phase

_COURT: Final[Mask] = without(FIGURES, TOP_CARDS)
_BLANKS: Final[Mask] = without(WHOLE_PACK, together(FIGURES, ACES))
_FEW_LOSERS: Final[Small] = 2
_WORTH_A_TOP_CARD: Final[Small] = 2  # thirds
_ABOVE: Final = {card.index: ORDER.above(card) for card in SPANISH}
_HIGHER: Final[list[int]] = [_ABOVE.get(index, 0) for index in range(52)]


def _higher(card: Mask) -> Mask:
    return _HIGHER[index_of(card)]


def _weakest(cards: Mask) -> Mask:
    rest = without(cards, TOP_CARDS) or cards
    return lowest(among(rest, in_every_suit(lowest(ranks_held(rest, 1)))))


def _masters(cards: Mask, against: Mask) -> Mask:
    """Return those of *cards* that none of the cards *against* them can beat."""
    masters = NO_CARDS
    while cards:
        if not holds(against, _higher(cards)):
            masters = together(masters, lowest(cards))
        cards = without_lowest(cards)
    return masters


def _longest(cards: Mask, hand: Mask) -> Mask:
    """Return those of *cards* that are of the suit in which *hand* is longest."""
    best = NO_CARDS
    while cards:
        suit = suits_of(lowest(cards))
        if count(among(hand, suit)) > count(among(hand, suits_of(best))):
            best = among(cards, suit)
        cards = without(cards, suit)
    return best


def _may_hold(state: State, rival: Small, unseen: Mask) -> Mask:
    """Return the *unseen* cards that the play and the calls leave open to a *rival*."""
    told = phase(state).told
    cards = without(unseen, together(suits_void(state, rival), told.named_by(rival)))
    if told.claims:
        for seat in range(4):
            if seat != rival:
                claim = told.claim(seat)
                cards = without(cards, sure_cards(claim))
                if told.named_by(seat):
                    cards = without(cards, without(tercet_cards(claim), told.named))
    return cards


def _lead(hand: Mask, against: Mask) -> Mask:
    """Cash masters, but keep those that lie over a rival's ace. Else lead low from length."""
    masters = _masters(hand, against)
    if count(without(hand, masters)) > _FEW_LOSERS:
        masters = without(masters, suits_of(among(against, ACES)))
    if masters:
        return _weakest(if_able(masters, ACES))
    return _weakest(_longest(without(hand, TOP_CARDS) or without(hand, ACES) or hand, hand))


def _cheapest(cards: Mask, against: Mask) -> Mask:
    """Give away as little as may be: an ace last of all, and a master only if need be."""
    cheap = among(cards, _BLANKS) or among(cards, _COURT) or without(cards, ACES) or cards
    return _weakest(without(cheap, _masters(cheap, against)) or cheap)


def _follow(state: State, seat: Small, threats: Mask, against: Mask) -> Mask:
    """Play to a trick that a rival may yet take with one of the *threats*."""
    cards, winning = cards_playable(state), cards_winning(state)
    if seat_winning(state) == partner_of(seat) and not holds(threats, winning):
        gift = among(cards, ACES) or among(cards, _COURT)
        return _weakest(gift) if gift else _cheapest(cards, against)
    winners = among(cards, winning)
    sure = _masters(winners, threats)
    if holds(sure, ACES):
        return among(sure, ACES)
    at_stake = thirds(without(cards_gone(state), cards_taken(state)))
    if sure and (at_stake >= _WORTH_A_TOP_CARD or without(sure, TOP_CARDS)):
        return _weakest(sure)
    tries = without(winners, ACES if at_stake > _WORTH_A_TOP_CARD else TOP_CARDS)
    return _weakest(tries) if tries else _cheapest(cards, against)


def _card(state: State, seat: Small) -> Mask:
    cards, hand, led = cards_playable(state), cards_held(state, seat), suit_led(state)
    if not without_lowest(cards):
        return cards
    unseen, right = without(WHOLE_PACK, together(cards_gone(state), hand)), next_seat(seat, 4)
    on_the_right = _may_hold(state, right, unseen)
    against = together(on_the_right, _may_hold(state, partner_of(right), unseen))
    if not led:
        return _lead(hand, against)
    threats = NO_CARDS if right == seat_leading(state) else among(on_the_right, led)
    return _follow(state, seat, threats, against)


def _distinct(cards: Mask, others: Mask) -> Mask:
    """Return *cards*, less each that is worth the same as a lower one with no *others* between."""
    kept = rest = cards
    while rest:
        card, rest = lowest(rest), without_lowest(rest)
        above = _weakest(among(together(cards, others), _higher(card)))
        if thirds(above) == thirds(card):
            kept = without(kept, above)
    return kept


@final
class Policy(kit.Policy):
    """Always declares and asks, cashes its aces, and gives points only to its partner."""

    __slots__ = ()

    def choose(self, state: State, seat: int) -> core.Action:
        if not cards_playable(state):
            return state.hook_legal(seat)[-1]
        action: core.Action = PLAYS.one(_card(state, seat))
        return action

    def candidates(self, state: State, seat: int) -> Sequence[core.Action]:
        """A search counts points, so it has no say in calls, nor in a close race for the cantó.

        There the pair that puts off winning may score more, or lose.
        """
        race, declared = phase(state).race, phase(state).told.points
        first = race.stops_at((declared[0], 0), (ALL_CARD_POINTS, 0))
        if first and race.stops_at((0, declared[1]), (0, ALL_CARD_POINTS)):
            return ()
        others = without(WHOLE_PACK, together(cards_taken(state), cards_held(state, seat)))
        return PLAYS.of(_distinct(cards_playable(state), others))

    def play_on(self, state: State, dice: Dice) -> core.State:
        return by_thumb(self, state)

    def caution(self, state: State) -> float:
        return 0.5
