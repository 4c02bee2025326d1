"""Which points a deal of Terceti could have scored, by what is known of it."""

import itertools
from collections.abc import Iterator, Sequence

import attrs

from cardrules.terceti._scoring import (
    ALL_CARD_POINTS,
    MOST_POINTS,
    Pair,
    Race,
    added,
    only_for,
    share,
)

_AGAINST = {
    0: [0, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 19, 21],
    3: [3, 4, 6, 7, 8, 9, 10, 11, 12, 18],
    4: [4, 6, 7, 8],
    6: [6, 7, 9],
}
DECLARABLE = frozenset(both for x, ys in _AGAINST.items() for y in ys for both in ((x, y), (y, x)))
"""Every two totals that the pairs can declare against each other in one deal."""

_MOST_FOR_A_TRICK = 4
_CARD_POINTS = [(a, b) for a in range(ALL_CARD_POINTS + 1) for b in range(ALL_CARD_POINTS + 1 - a)]


@attrs.frozen
class Between:
    """The ``least`` and the ``most`` that each pair may have made."""

    least: Pair = (0, 0)
    most: Pair = (MOST_POINTS, MOST_POINTS)

    def allows(self, points: Pair) -> bool:
        """Say whether both pairs' *points* lie within bounds."""
        return all(self.least[pair] <= points[pair] <= self.most[pair] for pair in range(2))


def could_score(
    race: Race, points: Sequence[int | None], declared: Between, cards: Between
) -> bool:
    """Say whether a deal could score *points*, where ``None`` may be any."""
    stated = [set(points[pair::2]) - {None} for pair in range(2)]
    if any(len(numbers) > 1 for numbers in stated):
        return False
    first, second = [[n for n in range(MOST_POINTS + 1) if known <= {n}] for known in stated]
    return any(
        cards.allows(made) and _could_end(race, told, made) and race.counted(told, made) == scored
        for scored in itertools.product(first, second)
        for told in filter(declared.allows, DECLARABLE)
        for made in _card_points_for(scored, told)
    )


def _card_points_for(scored: Pair, declared: Pair) -> Iterator[Pair]:
    """Yield the card points that make a score with declarations, without them, or uncounted."""
    yield scored[0] - declared[0], scored[1] - declared[1]
    yield scored
    if scored == declared:
        yield from _CARD_POINTS


def _could_end(race: Race, declared: Pair, cards: Pair) -> bool:
    """Say whether a deal might end with these points made, having stopped no sooner."""
    if sum(cards) == ALL_CARD_POINTS:
        most = _MOST_FOR_A_TRICK + 1
    elif sum(cards) < ALL_CARD_POINTS and race.stops_at(declared, cards):
        most = _MOST_FOR_A_TRICK
    else:
        return False
    earlier = (added(cards, only_for(pair, -min(most, share(cards, pair)))) for pair in range(2))
    return any(before == (0, 0) or not race.stops_at(declared, before) for before in earlier)
