"""Card masks: four lanes of 13 bits, one lane a suit, with the ace in the lowest bit."""

from typing import Final

from cardrules._native import i64

LANE: Final = 0x1FFF
"""Every rank of the first suit."""

ACES: Final = 1 | 1 << 13 | 1 << 26 | 1 << 39
"""The lowest bit of every lane. A lane times this is those ranks in every suit."""

_LANE_COUNTS: Final = bytes(map(int.bit_count, range(LANE + 1)))
# The 52 powers of two all leave different remainders by 67.
_REMAINDERS: Final = [pow(2, index, 67) for index in range(52)]
_INDEXES: Final = bytes([_REMAINDERS.index(r) if r in _REMAINDERS else 0 for r in range(67)])


def count(mask: i64) -> i64:
    """Return the number of cards in *mask*."""
    counts = _LANE_COUNTS
    total: i64 = counts[mask & LANE]
    total += counts[mask >> 13 & LANE]
    total += counts[mask >> 26 & LANE]
    total += counts[mask >> 39]
    return total


def lowest(mask: i64) -> i64:
    """Return the index of the lowest bit of *mask*, which must not be empty."""
    return _INDEXES[(mask & -mask) % 67]


def nth(mask: i64, n: i64) -> i64:
    """Return the index of the bit of *mask* that has *n* bits below it."""
    while n:
        mask &= mask - 1
        n -= 1
    return lowest(mask)


def bit(index: i64) -> i64:
    """Return the mask with only bit *index* set."""
    one: i64 = 1
    return one << index


def of_rank(rank: i64) -> i64:
    """Return the mask of the four cards of *rank*, the ace being 1."""
    return ACES << (rank - 1)


def ranks_held(mask: i64, times: i64) -> i64:
    """Return, as one lane, the ranks of which *mask* holds at least *times* cards."""
    a = mask & LANE
    b = mask >> 13 & LANE
    c = mask >> 26 & LANE
    d = mask >> 39
    if times == 1:
        return a | b | c | d
    if times == 2:
        return (a & b) | (c & d) | ((a | b) & (c | d))
    if times == 3:
        return (a & b & (c | d)) | (c & d & (a | b))
    return a & b & c & d
