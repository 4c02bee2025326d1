"""Shuffling, cutting and dealing."""

from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules._native import i64
from cardrules.cards._cards import FRENCH, Card, CardSet, Pack
from cardrules.cards._seeds import Seed, Stream, seed_text


def shuffle(
    cards: Iterable[Card], seed: Seed | None, deal_number: SupportsIndex = 1
) -> tuple[Card, ...]:
    """Return *cards* in the order that *seed* gives them for one deal, top card first."""
    stream = Stream(seed_text(seed), f"deal {integer('deal_number', deal_number, 1)}")
    return tuple(stream.shuffle(cards._list() if isinstance(cards, CardSet) else list(cards)))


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
    wanted: list[int] = [integer("each of sizes", size, 0) for size in sizes]
    at_a_time = integer("packet", packet, 1)
    needed = sum(wanted)
    if needed > len(pile):
        raise CardRulesError(f"cannot deal {needed} cards from {len(pile)}")
    pack = pile[0]._pack if pile else FRENCH
    receivers = [0] * needed
    top = 0
    while top < needed:
        for seat in range(len(wanted)):
            for _ in range(min(at_a_time, wanted[seat])):
                receivers[top] = seat
                top += 1
                wanted[seat] -= 1
    return tuple([_received(pack, pile, receivers, s) for s in range(len(wanted))]), pile[top:]


def _received(pack: Pack, pile: tuple[Card, ...], receivers: list[int], seat: int) -> CardSet:
    mask: i64 = 0
    for at in range(len(receivers)):
        if receivers[at] == seat:
            mask |= pile[at]._bit
    return CardSet(pack, mask)
