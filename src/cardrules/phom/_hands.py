"""A mask for each seat, in a form that compiled code keeps inside a state."""

from typing import Final

from cardrules.cards import FRENCH, Card, CardSet
from cardrules.cards.masks import Mask, Small, index_of, together

HeldCards = tuple[Mask, Mask, Mask, Mask]

_PACK: Final = FRENCH


def hand_of(hands: HeldCards, seat: Small) -> Mask:
    """Return the hand of *seat*. Compiled, such a tuple takes only literal indexes."""
    if seat < 2:
        return hands[1] if seat else hands[0]
    return hands[2] if seat == 2 else hands[3]


def with_hand(hands: HeldCards, seat: Small, hand: Mask) -> HeldCards:
    """Return the hands with that of *seat* replaced."""
    a, b, c, d = hands
    if seat < 2:
        return (a, hand, c, d) if seat else (hand, b, c, d)
    return (a, b, hand, d) if seat == 2 else (a, b, c, hand)


def with_more(hands: HeldCards, seat: Small, cards: Mask) -> HeldCards:
    """Return the hands with some *cards* added to that of *seat*."""
    return with_hand(hands, seat, together(hand_of(hands, seat), cards))


def as_set(cards: Mask) -> CardSet:
    """Return a mask as a set of cards."""
    return _PACK.from_mask(cards)


def first_card(cards: Mask) -> Card:
    """Return the first of *cards* in pack order."""
    return _PACK.at(index_of(cards))
