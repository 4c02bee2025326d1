"""Masks in card order, and the passes, which are listed in that order.

In a *ladder* each suit climbs from the two to the ace.
"""

from typing import Any, Final

from cardrules.cards import NO_CARDS, Small, bit
from cardrules.cards.masks import ACES, EVERY_RANK, Mask, count, index_of, lowest, without_lowest
from cardrules.core import Move
from cardrules.hearts._actions import PASSES

_BIT_LENGTHS: Final = bytes(map(int.bit_length, range(1 << 13)))


def ladder(cards: Mask) -> Mask:
    """Return some cards with each ace moved from below the two to above the king."""
    return (cards & ~ACES) >> 1 | (cards & ACES) << 12


def cards_of(rungs: Mask) -> Mask:
    """Return the cards of a ladder as an ordinary mask."""
    return (rungs & ~(ACES << 12)) << 1 | rungs >> 12 & ACES


def suit_number(number: Small) -> Mask:
    """Return the whole of the suit with this *number*, from 0."""
    return EVERY_RANK << 13 * number


def height(rungs: Mask) -> Small:
    """Return the rank of the highest of some cards: 1 for a two, up to 13 for an ace."""
    return _BIT_LENGTHS[(rungs | rungs >> 13 | rungs >> 26 | rungs >> 39) & EVERY_RANK]


def highest(rungs: Mask) -> Mask:
    """Return the highest of some cards of one suit, or nothing if there is none."""
    return rungs & ACES * bit(height(rungs) - 1) if rungs else NO_CARDS


def below(rungs: Mask, card: Mask) -> Mask:
    """Return those of some cards of one suit that are lower than a *card* of it."""
    return rungs & card - 1


def above(rungs: Mask, card: Mask) -> Mask:
    """Return those of some cards of one suit that are higher than a *card* of it."""
    return rungs & -(card << 1)


_BY_PLACES: Final[list[object]] = [None] * (52 * 52 * 52)


def pass_of(cards: Mask) -> Move:
    """Return the pass of three *cards*."""
    move: Move = PASSES.of(cards)
    return move


def every_pass(hand: Mask) -> tuple[Any, ...]:
    """Return every pass from *hand*, in the order of its cards."""
    passes: list[object] = []
    first = ladder(hand)
    while first:
        second = without_lowest(first)
        while second:
            third, two = without_lowest(second), lowest(first) | lowest(second)
            row = 52 * (52 * index_of(first) + index_of(second))
            while third:
                at = row + index_of(third)
                if _BY_PLACES[at] is None:
                    _BY_PLACES[at] = pass_of(cards_of(two | lowest(third)))
                passes.append(_BY_PLACES[at])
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
