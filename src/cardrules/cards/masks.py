"""Cards as the bits of an integer, and the named operations that rules are written in.

A mask has four lanes of 13 bits, one a suit in pack order, with the ace in the lowest bit.
Cards, sets of cards and packs give theirs as ``mask``, and ``pack.from_mask`` goes back.

>>> from cardrules.cards import FRENCH, Suit
>>> from cardrules.cards.masks import count, if_able, without
>>> hand, hearts = FRENCH.cards("2C 9H KH").mask, FRENCH.suit_mask(Suit.HEARTS)
>>> print(FRENCH.from_mask(if_able(hand, hearts)), count(without(hand, hearts)))
9H KH 1
"""

from typing import Final, TypeAlias

from cardrules._native import IS_PURE, i64

__all__ = [
    "ACES",
    "EVERY_RANK",
    "NO_CARDS",
    "Mask",
    "Small",
    "among",
    "bit",
    "count",
    "holds",
    "holds_all",
    "if_able",
    "in_every_suit",
    "index_of",
    "lowest",
    "of_rank",
    "ranks_held",
    "suits_of",
    "together",
    "without",
    "without_lowest",
]

Mask: TypeAlias = i64
"""A set of cards, ranks or seats. It is an ``int``, which compiled code keeps in 64 bits."""

Small: TypeAlias = i64
"""A seat, an index or a count. Compiled, it overflows in silence, so it is never a score."""

NO_CARDS: Final[Mask] = 0
"""The empty mask."""

EVERY_RANK: Final[Mask] = 0x1FFF
"""One whole lane: the cards of the first suit, or a set of all the ranks."""

ACES: Final[Mask] = 1 | 1 << 13 | 1 << 26 | 1 << 39
"""The lowest bit of every lane."""

# A de Bruijn sequence: shifted left by each of 64 places, it has different bits from 58 to 63.
_SEQUENCE: Final[Mask] = 0x03F79D71B4CB0A89
_WINDOWS: Final = [(int(_SEQUENCE) << index) >> 58 & 63 for index in range(64)]
_INDEXES: Final = bytes([_WINDOWS.index(window) for window in range(64)])


def holds(hand: Mask, cards: Mask) -> bool:
    """Say whether *hand* has any of *cards*."""
    return hand & cards != 0


def holds_all(hand: Mask, cards: Mask) -> bool:
    """Say whether *hand* has every one of *cards*."""
    return cards & ~hand == 0


def among(hand: Mask, cards: Mask) -> Mask:
    """Return the cards of *hand* that are among *cards*."""
    return hand & cards


def without(hand: Mask, cards: Mask) -> Mask:
    """Return *hand* less any of *cards*."""
    return hand & ~cards


def together(some: Mask, more: Mask) -> Mask:
    """Return the cards that are in either."""
    return some | more


def if_able(hand: Mask, wanted: Mask) -> Mask:
    """Return the *wanted* cards of a hand, or the whole hand if it has none."""
    return hand & wanted or hand


def count(cards: Mask) -> Small:
    """Return the number of cards."""
    if IS_PURE:
        return int.bit_count(cards)
    return _counts_by_byte(cards) * 0x01010101010101 >> 48 & 0xFF


def _counts_by_byte(cards: Mask) -> Small:
    twos = cards - (cards >> 1 & 0x5555555555555)  # each two bits hold their own sum
    fours = (twos & 0x3333333333333) + (twos >> 2 & 0x3333333333333)
    return fours + (fours >> 4) & 0x0F0F0F0F0F0F0F


def lowest(cards: Mask) -> Mask:
    """Return the first of *cards* in pack order, or nothing if there is none."""
    return cards & -cards


def without_lowest(cards: Mask) -> Mask:
    """Return *cards* less the first in pack order. A loop over cards takes this step."""
    return cards & cards - 1


def index_of(cards: Mask) -> Small:
    """Return the index of the lowest bit of a mask that is not empty."""
    return int.bit_length(cards ^ cards - 1) - 1 if IS_PURE else _INDEXES[_slot_of(cards)]


def _slot_of(cards: Mask) -> Small:
    """Return a number below 64 that only the same lowest bit gives, sooner than its index."""
    return (cards & -cards) * _SEQUENCE >> 58 & 63


def bit(index: Small) -> Mask:
    """Return the mask of the one card, rank or seat with this *index*."""
    one: Mask = 1
    return one << index


def of_rank(rank: Small) -> Mask:
    """Return the four cards of *rank*, the ace being 1."""
    return ACES << (rank - 1)


def in_every_suit(ranks: Mask) -> Mask:
    """Return all the cards of some *ranks*, given as one lane."""
    return ranks * ACES


def suits_of(cards: Mask) -> Mask:
    """Return the whole of each suit that *cards* have any of."""
    below_kings = in_every_suit(EVERY_RANK >> 1)
    return ((((cards & below_kings) + below_kings) | cards) >> 12 & ACES) * EVERY_RANK


def ranks_held(cards: Mask, times: Small) -> Mask:
    """Return, as one lane, the ranks of which there are at least *times* among *cards*."""
    a = cards & EVERY_RANK
    b = cards >> 13 & EVERY_RANK
    c = cards >> 26 & EVERY_RANK
    d = cards >> 39
    if times == 1:
        return a | b | c | d
    if times == 2:
        return (a & b) | (c & d) | ((a | b) & (c | d))
    if times == 3:
        return (a & b & (c | d)) | (c & d & (a | b))
    return a & b & c & d
