"""Shuffling, cutting and dealing."""

from collections.abc import Iterable, Sequence
from typing import Final, SupportsIndex

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules._memo import Memo
from cardrules._native import i64
from cardrules.cards._cards import FRENCH, Card, CardSet, Pack
from cardrules.cards._seeds import Seed, Stream, seed_text

_IN_ORDER: Final = Memo(tuple, 64)


def shuffle(
    cards: Iterable[Card], seed: Seed | None, deal_number: SupportsIndex = 1
) -> tuple[Card, ...]:
    """Return *cards* in the order that *seed* gives them for one deal, top card first."""
    stream = Stream(seed_text(seed), f"deal {integer('deal_number', deal_number, 1)}")
    pile: list[Card] = list(_IN_ORDER.of(cards) if isinstance(cards, CardSet) else cards)
    return tuple(stream.shuffle(pile))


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
    shares: list[list[int]] = _SHARES.of((wanted, at_a_time))
    return tuple([_received(pack, pile, places) for places in shares]), pile[needed:]


def _shares(way: tuple[tuple[int, ...], int]) -> list[list[int]]:
    """Return the places in the pile of each hand's cards, given the sizes and the packet."""
    sizes, packet = way
    shares: list[list[int]] = [[] for _ in sizes]
    top = 0
    while top < sum(sizes):
        for places, size in zip(shares, sizes, strict=True):
            taken = min(packet, size - len(places))
            places.extend(range(top, top + taken))
            top += taken
    return shares


_SHARES: Final = Memo(_shares, 256)


def _received(pack: Pack, pile: tuple[Card, ...], places: list[int]) -> CardSet:
    mask: i64 = 0
    for place in places:
        mask |= pile[place]._bit
    return CardSet(pack, mask)
