"""Quick random numbers for searches. They are not secret, so no deal is made with them."""

from typing import Final, TypeVar, final

from cardrules.cards._seeds import Seed, digest, seed_text
from cardrules.cards.masks import Mask, Small, _counts_by_byte, bit, count, without_lowest

_T = TypeVar("_T")

# Multiply with carry. This times 2 ** 32, less 1, is a safe prime, so the period is near 2 ** 62,
# and no product passes 63 bits.
_MULTIPLIER: Final[Small] = 2083801278
_LOW_HALF: Final[Small] = 0xFFFFFFFF


class _DiceHelp:
    __slots__ = ()


@final
class Dice(_DiceHelp):
    """Unbiased numbers from a *seed*, the same on every Python, compiled or not.

    Each *purpose* gets a stream of its own from one seed.
    """

    __slots__ = ("_state",)

    def __init__(self, seed: Seed | None = None, purpose: str = "dice") -> None:
        self._state: Small = 1 + (int.from_bytes(digest(purpose, seed_text(seed), 8), "big") >> 2)

    def roll(self) -> Small:
        """Return a number below ``2 ** 32``."""
        state = (self._state & _LOW_HALF) * _MULTIPLIER + (self._state >> 32)
        self._state = state
        return state & _LOW_HALF

    def below(self, limit: Small) -> Small:
        """Return a number from 0 to ``limit - 1``."""
        if limit >> 31:
            return self.below_big(limit)
        scaled = self.roll() * limit
        while scaled & _LOW_HALF < limit and scaled & _LOW_HALF < (_LOW_HALF + 1) % limit:
            scaled = self.roll() * limit
        return scaled >> 32

    def below_big(self, limit: int) -> int:
        """Return a number from 0 to ``limit - 1``, for a *limit* of any size."""
        bits = (limit - 1).bit_length()
        while True:
            value = 0
            for _ in range((bits + 31) // 32):
                value = value << 32 | int(self.roll())
            value >>= -bits % 32
            if value < max(limit, 1):
                return value

    def fraction(self) -> float:
        """Return a number from 0 up to, but not, 1."""
        return float(self.roll()) / 4294967296.0

    def pick(self, cards: Mask) -> Mask:
        """Return one of some *cards*, each as likely as any other."""
        return _nth(cards, self.below(count(cards))) if without_lowest(cards) else cards

    def some(self, cards: Mask, number: Small) -> Mask:
        """Return so many of some *cards*, each choice as likely as any other."""
        chosen: Mask = 0
        for _ in range(number):
            chosen |= self.pick(cards & ~chosen)
        return chosen

    def shuffle(self, items: list[_T]) -> list[_T]:
        """Shuffle *items* in place, and return them."""
        for last in range(1, len(items)):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items


_BYTES: Final[Small] = 0x01010101010101
_IN_A_BYTE: Final = bytes(
    [
        ([at for at in range(8) if byte >> at & 1] + [0] * 8)[n]
        for n in range(8)
        for byte in range(256)
    ]
)


def _nth(cards: Mask, skipped: Small) -> Mask:
    """Return the card after so many *skipped*. A loop of random length would slow a playout."""
    so_far = _counts_by_byte(cards) * _BYTES & 255 * _BYTES  # in each byte and those below it
    passed = ((skipped * _BYTES | _BYTES << 7) - so_far) >> 7 & _BYTES
    start = (passed * _BYTES >> 48 & 255) << 3
    skipped -= so_far << 8 >> start & 255
    at: Small = _IN_A_BYTE[skipped << 8 | cards >> start & 255]
    return bit(start + at)
