"""The points that a deal of Hearts might end with, found by trying ways to share its cards."""

import itertools
from collections.abc import Iterator, Sequence

from cardrules.cards import FRENCH
from cardrules.cards.masks import count, lowest
from cardrules.hearts._options import Rules
from cardrules.hearts._scoring import HEARTS, JACK, QUEEN, deal_points, jack_bonus, penalty

_PLAIN_TRICK = FRENCH.card("AC").mask
"""Stands in a pile for any trick that scores nothing."""


def could_end_with(
    points: Sequence[int | None], piles: list[int], rules: Rules, moons: Sequence[str]
) -> bool:
    """Say whether the *piles* won so far might grow to score these *points*, where given."""
    return any(
        all(wanted in (None, scored) for wanted, scored in zip(points, ending, strict=True))
        for partial in _with_queen_and_jack(piles)
        for whole in _with_hearts(partial, points, rules)
        for ending in _scores(whole, points, rules, moons)
    )


def _with_queen_and_jack(piles: list[int]) -> Iterator[list[int]]:
    cards = [card for card in (QUEEN, JACK) if not any(pile & card != 0 for pile in piles)]
    for takers in itertools.product(range(len(piles)), repeat=len(cards)):
        grown = list(piles)
        for card, taker in zip(cards, takers, strict=True):
            grown[taker] = grown[taker] | card
        yield grown


def _with_hearts(
    piles: list[int], points: Sequence[int | None], rules: Rules
) -> Iterator[list[int]]:
    """Give each seat no more hearts, or those that its points call for, and one seat the rest."""
    spare = HEARTS
    for pile in piles:
        spare = spare & ~pile
    shares, most = [], int(count(spare))  # points may be too large for a native integer
    for pile, wanted in zip(piles, points, strict=True):
        short = 0 if wanted is None else wanted - penalty(pile) - jack_bonus(pile, rules)
        shares.append((short, 0) if 0 < short <= most else (0,))
    for numbers in itertools.product(*shares):
        if sum(numbers) <= most:
            grown, rest = list(piles), spare
            for seat, number in enumerate(numbers):
                for _ in range(number):
                    grown[seat], rest = grown[seat] | lowest(rest), rest & ~lowest(rest)
            for taker in range(len(piles) if rest else 1):
                yield [pile | rest if seat == taker else pile for seat, pile in enumerate(grown)]


def _scores(
    piles: list[int], points: Sequence[int | None], rules: Rules, moons: Sequence[str]
) -> Iterator[tuple[int, ...]]:
    """A seat with no card that counts took no trick, or only tricks that score nothing."""
    tricked = [
        p or (0 if n == rules.no_tricks != 0 else _PLAIN_TRICK)
        for p, n in zip(piles, points, strict=True)
    ]
    for moon in moons:
        yield deal_points(piles, rules, moon)
        yield deal_points(tricked, rules, moon)
        yield deal_points([pile or _PLAIN_TRICK for pile in piles], rules, moon)
