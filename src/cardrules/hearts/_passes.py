"""The ways to pass three cards, each made once and kept by its number."""

from typing import Any, Final

from cardrules.cards.masks import Mask, Small, count, index_of, lowest, without_lowest
from cardrules.core import Move
from cardrules.hearts._actions import PASSES
from cardrules.hearts._ladders import above, cards_of, ladder

_BY_NUMBER: Final[list[object]] = [None] * 22100


def _ahead_of_first(place: Small) -> Small:
    later = 51 - place
    return later * (later - 1) * (later - 2) // 6


def _ahead_of_second(place: Small) -> Small:
    later = 51 - place
    return later * (later - 1) >> 1


def _numbered(number: Small, rungs: Mask) -> Any:
    action = _BY_NUMBER[number]
    if action is None:
        action = _BY_NUMBER[number] = PASSES.of(cards_of(rungs))
    return action


def pass_of(cards: Mask) -> Move:
    """Return the pass of three *cards*."""
    first = ladder(cards)
    second = without_lowest(first)
    number = _ahead_of_first(index_of(first)) + _ahead_of_second(index_of(second))
    move: Move = _numbered(number + 51 - index_of(without_lowest(second)), first)
    return move


def every_pass(hand: Mask) -> tuple[Any, ...]:
    """Return every pass from *hand*, in the order of its cards."""
    passes: list[object] = []
    first = ladder(hand)
    while first:
        second, ahead = without_lowest(first), _ahead_of_first(index_of(first))
        while second:
            third, two = without_lowest(second), lowest(first) | lowest(second)
            number = ahead + _ahead_of_second(index_of(second)) + 51
            while third:
                passes.append(_numbered(number - index_of(third), two | lowest(third)))
                third = without_lowest(third)
            second = without_lowest(second)
        first = without_lowest(first)
    return tuple(passes)


def next_to_pass(hand: Mask, picked: Mask) -> Mask:
    """Return the cards that can come next in a pass, taken in order, that begins with *picked*."""
    later, last = ladder(hand), ladder(picked)
    while without_lowest(last):
        last = without_lowest(last)
    if last:
        later = above(later, last)
    rest, to_follow = later, 2 - count(picked)
    while count(rest) > to_follow:
        rest = without_lowest(rest)
    return cards_of(later & ~rest)
