"""Tables that turn a mask of cards into ready-made actions."""

from collections.abc import Callable
from typing import Any, Final, final

from cardrules._native import i64
from cardrules.cards._bits import LANE
from cardrules.cards._cards import Card, CardSet, Pack
from cardrules.cards._order import RankOrder


@final
class CardActions:
    """One action for each card, listed suit by suit and from low to high."""

    __slots__ = ("_by_card", "_by_lane", "_order")

    def __init__(self, order: RankOrder, make: Callable[[Card], object]) -> None:
        self._order: Final = order
        self._by_card: Final[list[object]] = [None] * 52
        for card in order._pack:
            self._by_card[card._index] = make(card)
        self._by_lane: Final[list[tuple[object, ...] | None]] = [None] * (4 << 13)

    def at(self, index: i64) -> Any:
        """Return the action for the card with this index."""
        return self._by_card[index]

    def of(self, cards: i64) -> tuple[Any, ...]:
        """Return the actions for *cards*."""
        actions: tuple[object, ...] | None = None
        suit: i64 = 0
        while cards:
            lane = cards & LANE
            if lane:
                more = self._by_lane[suit << 13 | lane]
                if more is None:
                    more = self._list_lane(suit, lane)
                actions = more if actions is None else actions + more
            cards >>= 13
            suit += 1
        return () if actions is None else actions

    def _list_lane(self, suit: i64, lane: i64) -> tuple[object, ...]:
        cards = self._order.sorted(CardSet(self._order._pack, lane << (13 * suit)))
        actions = tuple([self._by_card[card._index] for card in cards])
        self._by_lane[suit << 13 | lane] = actions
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
