"""Lists the ways to pass three cards."""

from typing import Any, Final

from cardrules.cards import FRENCH
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, count, holds
from cardrules.hearts._actions import PASSES
from cardrules.hearts._options import ORDER

_IN_ORDER: Final = bytes([card.index for card in ORDER.sorted(FRENCH)])
_BY_NUMBER: Final[list[object]] = [None] * 22100


def every_pass(hand: Mask) -> tuple[Any, ...]:
    """Return every pass from *hand*, in the order of its cards."""
    places = bytes([place for place in range(52) if holds(hand, bit(_IN_ORDER[place]))])
    size: Small = len(places)
    passes: list[object] = []
    for first in range(size):
        for second in range(first + 1, size):
            for third in range(second + 1, size):
                passes.append(_pass_of(places[first], places[second], places[third]))
    return tuple(passes)


def _pass_of(low: Small, middle: Small, high: Small) -> object:
    # Counted down from the top, passes that differ in their last card lie side by side.
    a, b, c = 51 - high, 51 - middle, 51 - low
    number = a + (b * (b - 1) >> 1) + c * (c - 1) * (c - 2) // 6
    action = _BY_NUMBER[number]
    if action is None:
        action = PASSES.of(bit(_IN_ORDER[low]) | bit(_IN_ORDER[middle]) | bit(_IN_ORDER[high]))
        _BY_NUMBER[number] = action
    return action


def next_to_pass(hand: Mask, picked: Mask) -> Mask:
    """Return the cards that can come next in a pass, taken in order, that begins with *picked*."""
    later, to_follow = NO_CARDS, 2 - count(picked)
    for place in range(51, -1, -1):
        card = bit(_IN_ORDER[place])
        if holds(picked, card):
            break
        if holds(hand, card):
            later |= NO_CARDS if to_follow > 0 else card
            to_follow -= 1
    return later
