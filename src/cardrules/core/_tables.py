"""Tables that turn a mask of cards into ready-made actions."""

from collections.abc import Callable
from typing import Any, Final, final

from cardrules._native import i64
from cardrules.cards._bits import LANE, bit
from cardrules.cards._cards import Card, CardSet, Pack
from cardrules.cards._order import RankOrder
from cardrules.core._action import Action

_LANE_2: Final = 1 << 26
_LANE_3: Final = 1 << 39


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
        actions: tuple[object, ...] | None = None
        while cards:
            if cards >= _LANE_2:
                suit: i64 = 3 if cards >= _LANE_3 else 2
            else:
                suit = 1 if cards > LANE else 0
            first = 13 * suit
            ranks = cards >> first
            more = self._by_lane[suit << 13 | ranks]
            if more is None:
                more = self._list_lane(suit, ranks)
            actions = more if actions is None else more + actions
            cards ^= ranks << first
        return () if actions is None else actions

    def _list_lane(self, suit: i64, ranks: i64) -> tuple[object, ...]:
        actions = tuple([self._by_card[13 * suit + r] for r in self._ranks if ranks & bit(r)])
        self._by_lane[suit << 13 | ranks] = actions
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
