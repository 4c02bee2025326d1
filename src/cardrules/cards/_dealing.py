"""Shuffling, cutting and dealing."""

from collections.abc import Iterable, Sequence
from typing import Final, SupportsIndex

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules._memo import Memo
from cardrules.cards._cards import FRENCH, Card, CardSet
from cardrules.cards._seeds import Seed, Stream, seed_text
from cardrules.cards.masks import Mask, bit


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
    for card, taker in zip(pile, places_dealt(wanted, at_a_time), strict=False):
        hands[taker] |= int(card._bit)
    return tuple([CardSet(pack, hand) for hand in hands]), pile[needed:]


def places_dealt(sizes: tuple[int, ...], packet: int) -> list[int]:
    """Return the hand that takes each card from the top, for these *sizes* of hand."""
    takers: list[int] = _TAKERS.of((sizes, packet))
    return takers


def _takers(way: tuple[tuple[int, ...], int]) -> list[int]:
    sizes, packet = way
    takers: list[int] = []
    for had in range(0, max(sizes, default=0), packet):
        for hand, size in enumerate(sizes):
            takers += [hand] * min(packet, size - had)
    return takers


_TAKERS: Final = Memo(_takers, 256)


def shuffled_indexes(cards: Mask, seed: str, deal_number: int, kept: Mask) -> bytes:
    """Return the indexes of *cards* as :func:`shuffle` orders them, with only those *kept*."""
    pile: list[int] = Stream(seed, f"deal {deal_number}").shuffle(list(_INDEXES.of(cards)))
    return bytes(pile if kept == cards else [index for index in pile if kept & bit(index)])


_INDEXES: Final = Memo(lambda cards: [index for index in range(52) if cards >> index & 1], 64)
