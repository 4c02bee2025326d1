"""Shuffling, cutting and dealing."""

from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules._native import i64
from cardrules.cards._cards import FRENCH, Card, CardSet
from cardrules.cards._dice import Dice, Seed, seed_text


def shuffle(
    cards: Iterable[Card], seed: Seed | None, deal_number: SupportsIndex = 1
) -> tuple[Card, ...]:
    """Return *cards* in the order that *seed* gives them for one deal, top card first."""
    dice = Dice(seed_text(seed), f"deal {integer('deal_number', deal_number, 1)}")
    return tuple(dice.shuffle(list(cards)))


def cut(cards: Sequence[Card], count: SupportsIndex) -> tuple[Card, ...]:
    """Return *cards* with the top *count* of them moved to the bottom."""
    at: int = integer("count", count, 0, len(cards))
    return tuple(cards[at:]) + tuple(cards[:at])


def deal(
    cards: Sequence[Card], sizes: Sequence[int], packet: SupportsIndex = 1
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
    hands = [CardSet(pack, 0) for _ in wanted]
    top = 0
    while top < needed:
        for seat in range(len(wanted)):
            mask: i64 = hands[seat]._mask
            for _ in range(min(at_a_time, wanted[seat])):
                mask |= pile[top]._bit
                top += 1
                wanted[seat] -= 1
            hands[seat] = CardSet(pack, mask)
    return tuple(hands), pile[top:]
