"""Which points a deal of Terceti could have scored, by what is known of it."""

import itertools
from collections.abc import Iterator, Sequence

import attrs

from cardrules.terceti._declarations import DECLARABLE
from cardrules.terceti._scoring import ALL_CARD_POINTS, MOST_POINTS, Pair, Race, added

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
        cards.allows(made) and race.could_end(told, made) and _counted(race, told, made) == scored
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


def _counted(race: Race, declared: Pair, cards: Pair) -> Pair:
    if not race.counts_cards(declared):
        return declared
    return added(declared, cards) if race.counts_declarations(cards) else cards
