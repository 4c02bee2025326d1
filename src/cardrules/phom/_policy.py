"""A competent player's rules of thumb for Phỏm, and the best way to lay down."""

from collections.abc import Sequence
from typing import Any, Final

from cardrules.cards import Dice
from cardrules.cards.masks import ACES, NO_CARDS, Mask, Small, count, lowest, ranks_held
from cardrules.core import Move, make
from cardrules.kit import _policy
from cardrules.melds.masks import best_melds, completers, is_meld, meldable, pairs_for
from cardrules.phom._actions import DRAW, EAT, GO_U, GO_U_KHAN
from cardrules.phom._hands import may_eat, may_say_u
from cardrules.phom._play import DISCARDS, PACK, Phom
from cardrules.phom._scoring import card_count, eat_stake, is_chot

_BURDENS: Final = [index % 13 + 5 for index in range(52)]
"""A loose card counts its rank, and a little more for standing in the way of an ù."""

# What weighs on a discard, in tenths of a rank.
_RANK: Final = 10
_OUT: Final = 60  # each unseen card that would make a meld of the loose cards kept
_OUT_A_TURN: Final = 10  # more, for each turn in which it may come
_OUT_WHEN_MOM: Final = 60  # more, while the hand has no meld
_PAIR: Final = 3  # each unseen pair that could eat the card
_PAIR_A_POINT: Final = 5  # more, for each point that the eat would cost
_DEAREST_EAT: Final = 20

_MOST_CANDIDATES: Final = 5


class Policy(_policy.Policy):
    """Eat what adds to the melds, keep live cạ, and throw high cards that are hard to eat."""

    def choose(self, table: Phom, seat: Small, hand: Mask) -> Move:
        if table.offered:
            return EAT if _should_eat(hand, table.eaten(seat), table.offered) else DRAW
        return _planned(table, hand) or DISCARDS.one(_best_discard(table, hand, NO_CARDS))

    def candidates(self, table: Phom, seat: Small, hand: Mask) -> Sequence[Any]:
        """Weigh how to take a card and what to discard. The laying down is worked out exactly."""
        if table.offered:
            return table.moves(seat, hand)
        cards = NO_CARDS
        if _planned(table, hand) is None:
            for _ in range(_MOST_CANDIDATES):
                cards |= _best_discard(table, hand, cards)
        return DISCARDS.of(cards)

    def play_on(self, table: Phom, hand: Mask, dice: Dice) -> Move:
        return self.choose(table, table.turn, hand)

    def caution(self, table: Phom) -> float:
        """In the first two rounds, luck swamps the little by which one choice beats another."""
        return 3.0 if table.in_piles < 2 * table.players else 1.0


def loose_cards(hand: Mask, eaten: Mask) -> Mask:
    """Return the cards that the hand's best melds leave over."""
    melded = meldable(hand)
    if melded and not (is_meld(melded) and count(eaten) <= 1):
        best = best_melds(hand, eaten, _BURDENS)
        melded = NO_CARDS if best is None else sum(best[1])
    return hand & ~melded


def _should_eat(hand: Mask, eaten: Mask, card: Mask) -> bool:
    """Eat unless the meld for the card would only be made by breaking up another."""
    if not may_eat(hand, eaten, card):
        return False
    after = loose_cards(hand | card, eaten | card)
    return count(after) <= count(loose_cards(hand, eaten))


def _planned(table: Phom, hand: Mask) -> Move | None:
    """Return the next step in going ù or laying down, or ``None`` if only a discard remains."""
    if table.must_show(table.turn, hand):
        return GO_U_KHAN
    line = best_line(table, hand, {}) if table.has_cards_to_lay(hand) else None
    if may_say_u(hand, table.eaten(table.turn)):
        is_tron = line is not None and line.left == _LEFT_BY_U_TRON
        if not is_tron or table.rules.u_tron_stake <= table.rules.u_stake:
            return GO_U
    move: Move | None = None if line is None else line.action
    return None if move is None or move.verb == "discard" else move


def _best_discard(table: Phom, hand: Mask, passed_over: Mask) -> Mask:
    """Return the loose card that is best thrown, if any is left besides those *passed_over*."""
    loose, live = loose_cards(hand, table.eaten(table.turn)), PACK & ~hand & ~table.gone
    for_an_out = _worth_of_an_out(table, is_mom=loose == hand)
    for_a_pair = _cost_of_a_pair(table, table.in_piles + 1)
    best, best_worth = NO_CARDS, 0
    cards = loose & ~passed_over
    while cards:
        card = lowest(cards)
        worth = _RANK * card_count(card) - for_a_pair * pairs_for(card, live)
        worth += for_an_out * count(completers(loose & ~card) & live)
        if not best or worth > best_worth:
            best, best_worth = card, worth
        cards &= ~card
    return best


def _worth_of_an_out(table: Phom, is_mom: bool) -> Small:
    turns_left = 3 - table.in_piles // table.players
    if turns_left == 0:
        return 0
    return _OUT + _OUT_A_TURN * turns_left + _OUT_WHEN_MOM * int(is_mom)


def _cost_of_a_pair(table: Phom, in_piles: Small) -> Small:
    rules, last_round = table.rules, 3 * table.players
    if in_piles == 4 * table.players:
        return 0  # the last discard cannot be eaten
    stake = eat_stake(rules, 0, is_chot(in_piles - last_round, rules))
    return _PAIR + _PAIR_A_POINT * min(stake, _DEAREST_EAT)


# The best way through a lay-down turn.

_LEFT_BY_U_TRON: Final = -2
_LEFT_BY_U: Final = -1
_STUCK: Final = 1000


class Line:
    """An ``action`` and the ``rest`` of a turn, after which the hand counts ``left``."""

    def __init__(self, left: Small, action: Any, rest: "Line | None") -> None:
        self.left: Final = left
        self.action: Final = action
        self.rest: Final = rest
        self.length: Final[Small] = 1 if rest is None else rest.length + 1

    def beats(self, other: "Line") -> bool:
        """Say whether it leaves less than *other*, or as much in fewer actions."""
        return self.left < other.left or (self.left == other.left and self.length < other.length)

    def actions(self) -> tuple[Any, ...]:
        """Return all its actions."""
        return (self.action,) if self.rest is None else (self.action, *self.rest.actions())


_NO_LINE: Final = Line(_STUCK, None, None)


def best_line(table: Phom, hand: Mask, known: dict[object, Line]) -> Line:
    """Return the first of the lines of ``turn`` that leave least, and are shortest.

    The lines from each position reached are kept in *known*, which begins empty.
    """
    best = _NO_LINE
    if may_say_u(hand, table.eaten(table.turn)):
        best = _u_line(table, hand, GO_U)
        if best.left == _LEFT_BY_U_TRON or not table.may_be_tron(table.turn):
            return best
    ways = table.ways_to_lay(hand)
    for way in ways:
        move: Move = way
        after, kept = table._copy(), hand & ~move.mask
        make(after, table.turn, move)
        if after.is_over:
            line = _u_line(after, kept, move)
        else:
            is_forced = len(ways) == 1
            rest = best_line(after, kept, known) if is_forced else _remembered(after, kept, known)
            line = Line(rest.left, move, rest)
        if line.beats(best):
            best = line
    if table.owed_first(hand) is None:
        card = _dearest(hand)
        line = Line(card_count(hand & ~card), DISCARDS.one(card), None)
        if line.beats(best):
            best = line
    return best


def _remembered(table: Phom, hand: Mask, known: dict[object, Line]) -> Line:
    position = frozenset([meld.cards for meld in table.melds]), table.laid_off
    line = known.get(position)
    if line is None:
        line = known[position] = best_line(table, hand, known)
    return line


def _u_line(table: Phom, hand: Mask, action: object) -> Line:
    return Line(_LEFT_BY_U_TRON if table.kind_of_u(hand) == "u_tron" else _LEFT_BY_U, action, None)


def _dearest(cards: Mask) -> Mask:
    """Return the first of those *cards* that count most."""
    ranks = ranks_held(cards, 1)
    while ranks != lowest(ranks):
        ranks &= ~lowest(ranks)
    return lowest(cards & ranks * ACES)
