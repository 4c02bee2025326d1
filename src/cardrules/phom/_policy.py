"""A competent player's rules of thumb for Phỏm, and the best way to lay down."""

from collections.abc import Sequence
from typing import Any, Final

from cardrules.cards import Dice
from cardrules.cards.masks import ACES, NO_CARDS, Mask, Small, count, lowest, ranks_held
from cardrules.core import Move, Secrets, make
from cardrules.kit import _policy
from cardrules.melds.masks import best_melds, is_meld, meldable
from cardrules.phom._actions import DRAW, EAT, GO_U, GO_U_KHAN, MELDS
from cardrules.phom._hands import may_say_u
from cardrules.phom._play import DISCARDS, Phom
from cardrules.phom._reading import Discards, Reading, should_eat
from cardrules.phom._scoring import RANKS, card_count

_MOST_CANDIDATES: Final = 5
_WORTH_WEIGHING: Final = 120  # how far a discard may trail the best


class Policy(_policy.Policy):
    """Eat what adds to the melds, keep live cạ, and throw high cards that are hard to eat."""

    _reading: Reading | None = None

    def choose(self, table: Phom, seat: Small, hand: Mask) -> Move:
        if table.offered:
            return EAT if should_eat(hand, table.eaten(seat), table.offered) else DRAW
        move: Move = _planned(table, hand) or DISCARDS.one(Discards(table, hand).best(NO_CARDS))
        return move

    def candidates(self, table: Phom, seat: Small, hand: Mask) -> Sequence[Any]:
        """Weigh how to take a card and what to discard. The laying down is worked out exactly."""
        if table.offered:
            return table.moves(seat, hand)
        cards, discards = NO_CARDS, Discards(table, hand)
        for _ in range(_MOST_CANDIDATES if _planned(table, hand) is None else 0):
            card = discards.best(cards)
            if card and discards.regret(card) < _WORTH_WEIGHING:
                cards |= card
        return DISCARDS.of(cards)

    def play_on(self, table: Phom, hand: Mask, dice: Dice) -> Move:
        """Lay down the best melds and then whatever fits, which is far quicker than planning."""
        if table.offered or not table.has_cards_to_lay(hand):
            return self.choose(table, table.turn, hand)
        eaten, melded = table.eaten(table.turn), meldable(hand)
        if may_say_u(hand, eaten):
            return GO_U
        if melded and not (is_meld(melded) and count(eaten) <= 1):
            best = best_melds(hand, eaten, RANKS)
            assert best is not None
            melded = best[1][0]
        move: Move = MELDS.of(melded) if melded else table.ways_to_lay(hand)[0]
        return move

    def caution(self, table: Phom) -> float:
        """In the first two rounds, luck swamps the little by which one choice beats another."""
        return 1.5 if table.in_piles < 2 * table.players else 0.5

    def _imagine(self, table: Phom, seat: Small, sample: Secrets, dice: Dice) -> Secrets:
        if self._reading is None:
            self._reading = Reading(table, seat, sample)
        return self._reading.next_sample(dice)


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
