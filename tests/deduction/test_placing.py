import collections
import itertools
import random

import pytest

from cardrules.cards import Dice
from cardrules.deduction._sampling import Placing


def every_way(cards, sizes, allowed):
    for places in itertools.product(range(len(sizes)), repeat=len(cards)):
        held = [0] * len(sizes)
        for card, place in zip(cards, places, strict=True):
            held[place] |= card
        if all(
            h.bit_count() == n and not h & ~a for h, n, a in zip(held, sizes, allowed, strict=True)
        ):
            yield tuple(held)


@pytest.mark.parametrize("seed", range(25))
def test_it_counts_the_ways_and_draws_each_alike(seed):
    rng, dice = random.Random(seed), Dice(seed)
    cards = [1 << index for index in rng.sample(range(52), 6)]
    sizes = rng.choice([[2, 2, 2], [1, 2, 3], [0, 3, 3], [1, 1, 1, 3]])
    allowed = [sum(card for card in cards if rng.random() < 0.7) for _ in sizes]
    ways, placing = set(every_way(cards, sizes, allowed)), Placing(sum(cards), sizes, allowed)
    assert placing.ways == len(ways)
    drawn = collections.Counter(tuple(placing.draw(dice)) for _ in range(60 * len(ways)))
    assert set(drawn) == ways
    assert all(28 < count < 96 for count in drawn.values())


@pytest.mark.parametrize("sizes", [[1, 1], [2, 2], [4, -1], [10**30, 3 - 10**30], []])
def test_there_is_no_way_to_fill_places_of_impossible_sizes(sizes):
    assert Placing(0b111, sizes, [7, 7]).ways == 0


def test_there_are_at_most_ten_places():
    assert Placing(0b11, [0] * 8 + [1, 1], [3] * 10).ways == 2
    with pytest.raises(ValueError, match="there may be 10 places, not 11"):
        Placing(0b11, [0] * 9 + [1, 1], [3] * 11)
