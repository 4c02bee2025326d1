"""All that a seed decides: the stream that shuffles and deals, and the dice of searches."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2s, shake_256
from os import urandom
from typing import Final, SupportsIndex, TypeAlias, TypeVar, final

from cardrules._checks import integer
from cardrules._errors import CardRulesError, wrong_type
from cardrules._native import IS_PURE, i64
from cardrules.cards._cards import FRENCH, Card, CardSet
from cardrules.cards.masks import Mask, Small, _counts_by_byte, bit, count, without_lowest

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


def shuffle(
    cards: Iterable[Card], seed: Seed | None, deal_number: SupportsIndex = 1
) -> tuple[Card, ...]:
    """Return *cards* in the order that *seed* gives them for one deal, top card first."""
    stream = Stream(seed_text(seed), f"deal {integer('deal_number', deal_number, 1)}")
    return tuple(stream.shuffle(list(cards)))


def draw_lot(seed: Seed, purpose: str, limit: SupportsIndex) -> int:
    """Return a number below *limit* that a *seed* always gives for one *purpose*."""
    return Stream(seed_text(seed), purpose).below(integer("limit", limit, 1, 1 << 48))


def cut(cards: Sequence[Card], count: SupportsIndex) -> tuple[Card, ...]:
    """Return *cards* with the top *count* of them moved to the bottom."""
    at: int = integer("count", count, 0, len(cards))
    return tuple(cards[at:]) + tuple(cards[:at])


def deal(
    cards: Sequence[Card], sizes: Iterable[SupportsIndex], packet: SupportsIndex = 1
) -> tuple[tuple[CardSet, ...], tuple[Card, ...]]:
    """Deal hands of these *sizes* from the top, and return them with the cards left over.

    The cards go round from the first hand, *packet* at a time, passing over full hands.
    """
    pile = tuple(cards)
    wanted = tuple([integer("each of sizes", size, 0) for size in sizes])
    at_a_time, needed = integer("packet", packet, 1), sum(wanted)
    if needed > len(pile):
        raise CardRulesError(f"cannot deal {needed} cards from {len(pile)}")
    pack = pile[0]._pack if pile else FRENCH
    hands = [0] * len(wanted)
    for card, taker in zip(pile, takers_of(wanted, at_a_time), strict=False):
        hands[taker] |= int(card._bit)
    return tuple([CardSet(pack, hand) for hand in hands]), pile[needed:]


@lru_cache(256)
def takers_of(sizes: tuple[int, ...], packet: int) -> list[int]:
    """Return the hand that takes each card from the top, for some sizes of hand and of packet."""
    takers: list[int] = []
    for had in range(0, max(sizes, default=0), packet):
        for hand, size in enumerate(sizes):
            takers += [hand] * min(packet, size - had)
    return takers


def shuffled_indexes(cards: Mask, seed: str, deal_number: int, kept: Mask) -> list[int]:
    """Return the indexes of *cards* as :func:`shuffle` orders them, with only those *kept*."""
    pile: list[int] = Stream(seed, f"deal {deal_number}").shuffle(list(_indexes(cards)))
    return pile if kept == cards else [index for index in pile if kept & bit(index)]


_indexes: Final = lru_cache(64)(lambda cards: [at for at in range(52) if cards >> at & 1])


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
        text = f"{purpose}/{seed_text(seed)}".encode("utf-8", "surrogatepass")
        self._state: Small = 1 + (int.from_bytes(blake2s(text).digest()[:8], "big") >> 2)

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
    if IS_PURE:
        for _ in range(skipped):
            cards &= cards - 1
        return cards & -cards
    so_far = _counts_by_byte(cards) * _BYTES & 255 * _BYTES  # in each byte and those below it
    passed = ((skipped * _BYTES | _BYTES << 7) - so_far) >> 7 & _BYTES
    start = (passed * _BYTES >> 48 & 255) << 3
    skipped -= so_far << 8 >> start & 255
    at: Small = _IN_A_BYTE[skipped << 8 | cards >> start & 255]
    return bit(start + at)
