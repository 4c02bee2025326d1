"""Draws a layout with every possible one exactly as likely, by counting them."""

import functools
import math

from cardrules.cards._dice import Dice
from cardrules.core._layout import Layout

_Room = tuple[int, ...]


def _bits(mask: int) -> list[int]:
    return [1 << index for index in range(mask.bit_length()) if mask >> index & 1]


class _Counter:
    """Counts the ways to fill places that may hold the cards in the masks *allowed*."""

    def __init__(self, allowed: tuple[int, ...]) -> None:
        everywhere = functools.reduce(int.__and__, allowed)
        anywhere = functools.reduce(int.__or__, allowed)
        self.free = _bits(everywhere)
        self.bound = sorted(
            (
                ([place for place, mask in enumerate(allowed) if mask & card], card)
                for card in _bits(anywhere & ~everywhere)
            ),
            key=lambda entry: (len(entry[0]), entry),
        )
        self._ways: dict[_Room, int] = {}

    def ways(self, placed: int, room: _Room) -> int:
        """Count the ways to go on, with the first *placed* of the bound cards placed."""
        if room not in self._ways:
            if placed == len(self.bound):
                ways = math.factorial(sum(room)) // math.prod(map(math.factorial, room))
            else:
                ways = sum(self.ways(placed + 1, less) for _, less in self.moves(placed, room))
            self._ways[room] = ways
        return self._ways[room]

    def moves(self, placed: int, room: _Room) -> list[tuple[int, _Room]]:
        """Return each place for the next bound card, with the room that it would leave."""
        return [
            (place, (*room[:place], room[place] - 1, *room[place + 1 :]))
            for place in self.bound[placed][0]
            if room[place]
        ]

    def draw(self, room: _Room, dice: Dice) -> list[list[int]]:
        """Return the cards of each place."""
        cards: list[list[int]] = [[] for _ in room]
        for placed, (_, card) in enumerate(self.bound):
            lot = dice.below_big(self.ways(placed, room))
            moves = self.moves(placed, room)
            while lot >= (ways := self.ways(placed + 1, moves[-1][1])):
                lot -= ways
                moves.pop()
            place, room = moves[-1]
            cards[place].append(card)
        free = dice.shuffle(list(self.free))
        for place, size in enumerate(room):
            cards[place] += [free.pop() for _ in range(size)]
        return cards


_counter = functools.lru_cache(maxsize=4)(_Counter)


def draw_uniformly(layout: Layout, dice: Dice) -> list[int]:
    """Return the cards of each place in a uniformly random layout."""
    possible = layout.possible()
    seen = movable = 0
    for cards in possible:
        movable |= seen & cards
        seen |= cards
    holds = [cards & ~movable for cards in layout.holds]
    # Places open to the same cards are counted as one, and split at random afterwards.
    alike: dict[int, list[int]] = {}
    for place, cards in enumerate(possible):
        if cards & movable:
            alike.setdefault(cards & movable, []).append(place)
    if alike:
        gaps = [(cards & movable).bit_count() for cards in layout.holds]
        room = tuple(sum(gaps[place] for place in places) for places in alike.values())
        drawn = _counter(tuple(alike)).draw(room, dice)
        for places, pile in zip(alike.values(), drawn, strict=True):
            dice.shuffle(pile)
            for place in places:
                holds[place] |= sum(pile.pop() for _ in range(gaps[place]))
    return holds
