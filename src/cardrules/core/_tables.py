"""Tables that turn a mask of cards into ready-made actions."""

from collections.abc import Callable
from typing import Any, Final, final

from cardrules._native import i64
from cardrules.cards._bits import LANE, bit
from cardrules.cards._cards import Card, CardSet, Pack
from cardrules.cards._order import RankOrder
from cardrules.core._action import Action

_NONE: Final[tuple[object, ...]] = tuple([])


@final
class CardActions:
    """One action for each card, listed suit by suit and from low to high."""

    __slots__ = ("_by_card", "_by_lane", "_ranks")

    def __init__(self, order: RankOrder, make: Callable[[Card], object]) -> None:
        self._ranks: Final = [rank - 1 for rank in order.ranks]
        self._by_card: Final[list[Any]] = [None] * 52
        for card in order._pack:
            self._by_card[card._index] = make(card)
        self._by_lane: Final[list[tuple[object, ...] | None]] = [None] * (4 << 13)

    def at(self, index: i64) -> Action:
        """Return the action for the card with this index."""
        action: Action = self._by_card[index]
        return action

    def of(self, cards: i64) -> tuple[Any, ...]:
        """Return the actions for *cards*."""
        actions = self._lane(cards & LANE) if cards & LANE else _NONE
        if cards > LANE:
            if lane := cards >> 13 & LANE:
                actions += self._lane(1 << 13 | lane)
            if lane := cards >> 26 & LANE:
                actions += self._lane(2 << 13 | lane)
            if lane := cards >> 39:
                actions += self._lane(3 << 13 | lane)
        return actions

    def _lane(self, key: i64) -> tuple[object, ...]:
        """Return the actions for the ranks in the low 13 bits of *key*, in the suit above them."""
        actions = self._by_lane[key]
        if actions is None:
            first = (key >> 13) * 13
            actions = tuple([self._by_card[first + r] for r in self._ranks if key & bit(r)])
            self._by_lane[key] = actions
        return actions


@final
class SetActions:
    """Actions on several cards, made when first wanted. It keeps at most *limit* of them."""

    __slots__ = ("_limit", "_made", "_make", "_pack")

    def __init__(self, pack: Pack, make: Callable[[CardSet], object], limit: int) -> None:
        self._pack: Final = pack
        self._make: Final = make
        self._limit: Final = limit
        self._made: Final[dict[int, object]] = {}

    def of(self, cards: int) -> Any:
        """Return the action for the mask *cards*."""
        action = self._made.get(cards)
        if action is None:
            if len(self._made) >= self._limit:
                self._made.clear()
            action = self._make(CardSet(self._pack, cards))
            self._made[cards] = action
        return action
