"""Card points, and the count that wins a cantó. Pair 0 is seats 0 and 2."""

from typing import Final, final

from cardrules._native import i64
from cardrules.cards._bits import ACES, count
from cardrules.cards._cards import SPANISH
from cardrules.terceti._declarations import MOST_DECLARED
from cardrules.terceti._options import Rules

_FIGURES: Final = 0b111000000110 * ACES  # the 2, 3, sota, cavall and rei

WHOLE_PACK: Final[i64] = SPANISH._mask
_ALL_CARD_POINTS: Final = 11
NOBODY: Final = -1

Pair = tuple[int, int]
"""One number for each pair."""


def thirds(cards: i64) -> i64:
    """Return the thirds of a point in some cards: three an ace, one a figure."""
    return 3 * count(cards & ACES) + count(cards & _FIGURES)


def plus(totals: Pair, seat: int, amount: int) -> Pair:
    """Return *totals* with *amount* added for the pair of *seat*."""
    return (totals[0], totals[1] + amount) if seat % 2 else (totals[0] + amount, totals[1])


def by_seat(totals: Pair) -> tuple[int, ...]:
    """Return one entry a seat."""
    return totals[0], totals[1], totals[0], totals[1]


def card_points(first_pair: i64, taken: i64) -> Pair:
    """Return each pair's thirds, rounded down, when pair 0 has *first_pair* of the *taken*."""
    return thirds(first_pair) // 3, thirds(taken & ~first_pair) // 3


def last_trick_point(taken: i64, winner: int) -> Pair:
    """Return the point for the tenth trick, once it is won."""
    return plus((0, 0), winner, 1 if taken == WHOLE_PACK else 0)


def added(some: Pair, more: Pair) -> Pair:
    """Return the sum of two pairs of numbers."""
    return some[0] + more[0], some[1] + more[1]


@final
class Count:
    """The race to the target in one deal."""

    __slots__ = ("_ma", "_play_out", "declarations_first", "needed")

    def __init__(self, rules: Rules, scores: tuple[int, ...], ma: int) -> None:
        self.needed: Final[Pair] = rules.target - scores[0], rules.target - scores[1]
        self.declarations_first: Final = rules.counting == "declarations_first"
        self._play_out: Final = rules.play_out
        self._ma: Final = ma

    def has_early_round(self) -> bool:
        """Say whether one hand's declarations could win the cantó before any play."""
        is_near = min(self.needed[0], self.needed[1]) <= MOST_DECLARED
        return is_near and self.declarations_first and not self._play_out

    def is_in_reach(self, declared: Pair) -> bool:
        """Say whether this deal's card points could take either pair to the target."""
        return self._winner(added(declared, (_ALL_CARD_POINTS, _ALL_CARD_POINTS))) != NOBODY

    def test(self, declared: Pair, cards: Pair, is_played_out: bool) -> tuple[int, bool, bool]:
        """Return the pair that wins the cantó, and whether declarations and cards count."""
        if self._play_out and not is_played_out:
            return NOBODY, True, True
        winner = self._winner(declared if self.declarations_first else cards)
        if winner != NOBODY:
            return winner, self.declarations_first, not self.declarations_first
        if self.declarations_first or is_played_out:
            winner = self._winner(added(declared, cards))
        return winner, True, True

    def _winner(self, points: Pair) -> int:
        if points[0] >= self.needed[0]:
            return self._ma % 2 if points[1] >= self.needed[1] else 0
        return 1 if points[1] >= self.needed[1] else NOBODY
