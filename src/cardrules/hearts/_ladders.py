"""Masks in card order. In a *ladder* each suit climbs from the two to the ace."""

from typing import Final

from cardrules.cards.masks import ACES, EVERY_RANK, NO_CARDS, Mask, Small, bit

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
