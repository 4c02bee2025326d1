"""Seeds, and the cryptographic stream that deals from them, the same on every Python."""

from hashlib import shake_256
from os import urandom
from typing import Final, SupportsIndex, TypeAlias, TypeVar

from cardrules._checks import integer
from cardrules._errors import CardRulesError, wrong_type
from cardrules._native import i64

_T = TypeVar("_T")
LONGEST_SEED: Final = 1000
_BLOCK: Final = 128

Seed: TypeAlias = SupportsIndex | str
"""An integer or text. 7 and "7" are one seed."""


def seed_text(seed: object) -> str:
    """Return a seed as text, so that 7 and "7" are one seed. ``None`` draws 128 fresh bits."""
    if seed is None:
        return urandom(16).hex()
    if isinstance(seed, str):
        text = str.__str__(seed)
    elif hasattr(seed, "__index__"):
        number: int = integer("seed", seed)
        text = str(number) if number.bit_length() <= 4 * LONGEST_SEED else "9" * 2 * LONGEST_SEED
    else:
        raise wrong_type("seed", "an integer or text", seed)
    if len(text) > LONGEST_SEED:
        raise CardRulesError(f"a seed may have at most {LONGEST_SEED} characters")
    return text


def match_seed(seed: object) -> str:
    """Return the text of a seed that is to deal cards. An unset variable gives a blank one."""
    text = seed_text(seed)
    if not text.strip():
        raise CardRulesError(
            "the seed is blank, which would deal the same cards at every table; "
            "leave it out for a random one"
        )
    return text


def digest(purpose: str, seed: str, size: int) -> bytes:
    """Return *size* bytes that nobody can tell without the *seed*."""
    return shake_256(f"cardrules/{purpose}/{seed}".encode("utf-8", "surrogatepass")).digest(size)


def derived_seed(seed: str, purpose: str) -> str:
    """Return another seed, which tells nothing of *seed*."""
    return digest(purpose, seed, 16).hex()


class Stream:
    """A stream of unbiased numbers for one *purpose*.

    Block ``k`` of its bytes, from 0, is the first 128 bytes of SHAKE-256 of the UTF-8 text
    ``cardrules/{purpose}/{k}/{seed}``.
    """

    def __init__(self, seed: str, purpose: str) -> None:
        self._seed: Final = seed
        self._purpose: Final = purpose
        self._block = b""
        self._blocks_read = 0
        self._at: i64 = _BLOCK

    def _byte(self) -> i64:
        if self._at == _BLOCK:
            self._read_block()
        self._at += 1
        return self._block[self._at - 1]

    def _read_block(self) -> None:
        self._block = digest(f"{self._purpose}/{self._blocks_read}", self._seed, _BLOCK)
        self._blocks_read += 1
        self._at = 0

    def below(self, limit: i64) -> i64:
        """Return a number from 0 to ``limit - 1``, for a *limit* up to 2 ** 48.

        It reads as few bytes as can hold ``limit - 1``, big-endian, and reads again when
        they fall past the last whole multiple of *limit*.
        """
        while True:
            value: i64 = 0
            span: i64 = 1
            while span < limit:
                value = value << 8 | self._byte()
                span <<= 8
            result = value % limit
            if value - result + limit <= span:
                return result

    def shuffle(self, items: list[_T]) -> list[_T]:
        """Shuffle *items* in place, by Fisher and Yates from the last one down, and return them."""
        last: i64 = len(items) - 1
        while last > 0:
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
            last -= 1
        return items
