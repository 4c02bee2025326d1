"""Tables that turn a mask of cards into ready-made actions."""

import functools
from collections.abc import Callable
from typing import Any, Final

from cardrules._native import IS_PURE
from cardrules.cards import Card, CardSet, Pack, RankOrder, masks
from cardrules.cards.masks import EVERY_RANK, Mask, Small, _slot_of, bit, count, without_lowest
from cardrules.core import Move

_SUITS: Final = [EVERY_RANK << 13 * suit for suit in range(4)]
# Compiled, a tuple is filled in place only by a loop over a sequence of its length.
_BLANKS: Final[list[tuple[object, ...]]] = [(None,) * length for length in range(53)]


class _Shift:
    """Moves the ``cards`` of some ranks ``up`` or ``down`` their lanes, and so on for ``more``."""

    def __init__(self, cards: Mask, by: int, more: "_Shift | None") -> None:
        self.cards: Final = cards
        self.up: Final[Small] = max(by, 0)
        self.down: Final[Small] = max(-by, 0)
        self.more: Final = more


class CardActions:
    """One action for each card, which *make* makes, listed suit by suit and from low to high."""

    def __init__(self, order: RankOrder, make: Callable[[Card], object]) -> None:
        # A card's place is its bit, from the second, in a mask whose suits are in this order.
        self._pack: Final = order.pack
        self._by_card: Final[list[Any]] = [None] * 64
        self._by_place: Final[list[object]] = [None] * 64
        self._higher: Final = [0] * 64
        self.in_order: Final = bytes([card.index for card in order.sorted(order.pack)])
        moved: dict[int, int] = {}
        for card in order.pack:
            by, action = 1 + order.ranks.index(card.rank) - card.index % 13, make(card)
            self._by_card[_slot_of(card.mask)] = action
            self._by_place[_slot_of(bit(card.index + by))] = action
            self._higher[_slot_of(card.mask)] = masks.ranks_held(order.above(card), 1)
            moved[by] = moved.get(by, 0) | card.mask
        self._in_place: Final[Mask] = moved.pop(0, 0)
        shifts: _Shift | None = None
        for by, cards in moved.items():
            shifts = _Shift(cards, by, shifts)
        self._shifts: Final = shifts
        self._alone: Final[list[tuple[Any, ...]]] = [(made,) for made in self._by_card]
        self._of_a_suit: Final = functools.cache(self._listed)

    def one(self, card: Mask) -> Move:
        """Return the action for one *card*."""
        move: Move = self._by_card[_slot_of(card)]
        return move

    def higher(self, card: Mask) -> Mask:
        """Return the cards of every suit that rank above a *card*."""
        return masks.in_every_suit(self._higher[_slot_of(card)])

    def of(self, cards: Mask) -> tuple[Any, ...]:
        """Return the actions for *cards*. A table of all such lists would miss the cache."""
        if IS_PURE:  # where a table for each suit is quicker
            of, (a, b, c, d) = self._of_a_suit, _SUITS
            return of(cards & a) + of(cards & b) + of(cards & c) + of(cards & d)
        return self._listed(cards)

    def _listed(self, cards: Mask) -> tuple[Any, ...]:
        if cards and not without_lowest(cards):
            return self._alone[_slot_of(cards)]
        places, shift = 1 | cards & self._in_place, self._shifts
        while shift is not None:
            places |= (cards & shift.cards) << shift.up >> shift.down
            shift = shift.more
        actions = self._by_place
        return tuple(
            actions[_slot_of(places := without_lowest(places))] for _ in _BLANKS[count(cards)]
        )


class SetActions:
    """Actions on several cards, made when first wanted. It keeps at most *limit* of them."""

    def __init__(self, pack: Pack, make: Callable[[CardSet], object], limit: int) -> None:
        self._pack: Final = pack
        self._make: Final = make
        self._limit: Final = limit
        self._made: Final[dict[object, object]] = {}

    def of(self, cards: Mask) -> Any:
        """Return the action for some *cards*, in half the time that ``lru_cache`` would take."""
        key: object = cards << 10 | cards % 1021  # a dict goes by the lowest bits, here mostly 0
        action = self._made.get(key)
        if action is None:
            if len(self._made) >= self._limit:
                self._made.clear()
            action = self._make(self._pack.from_mask(cards))
            self._made[key] = action
        return action
