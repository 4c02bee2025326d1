"""Tables that turn a mask of cards into ready-made actions."""

from collections.abc import Callable
from typing import Any, Final, final

from cardrules._native import i64
from cardrules.cards._bits import bit
from cardrules.cards._cards import Card, CardSet, Pack
from cardrules.cards._order import RankOrder
from cardrules.core._action import Action


class RepeatedCard(Exception):
    """The text of an action names the card ``args[0]`` twice."""


def distinct(cards: tuple[Card, ...]) -> i64:
    """Return the mask of the cards of an action."""
    mask: i64 = 0
    for card in cards:
        if mask & card._bit:
            raise RepeatedCard(card)
        mask |= card._bit
    return mask


@final
class _Entry:
    """Holds an action. Compiled, a list of these is read without a search of its base classes."""

    __slots__ = ("action",)

    def __init__(self, action: Any) -> None:
        self.action: Final[Action] = action


@final
class CardActions:
    """One action for each card, listed suit by suit and from low to high."""

    __slots__ = ("_by_card", "_by_lane", "_ranks")

    def __init__(self, order: RankOrder, make: Callable[[Card], object]) -> None:
        self._ranks: Final = [rank - 1 for rank in order.ranks]
        self._by_card: Final = [_Entry(Action())] * 52
        for card in order._pack:
            self._by_card[card._index] = _Entry(make(card))
        self._by_lane: Final[list[tuple[object, ...] | None]] = [None] * (4 << 13)

    def at(self, index: i64) -> Action:
        """Return the action for the card with this index."""
        return self._by_card[index].action

    def of(self, cards: i64) -> tuple[Any, ...]:
        """Return the actions for *cards*."""
        # The key is the highest suit held, above its 13 bits of ranks; the rest is listed first.
        if cards >= 1 << 39:
            key, rest = 3 << 13 | cards >> 39, cards & (1 << 39) - 1
        elif cards >= 1 << 26:
            key, rest = 2 << 13 | cards >> 26, cards & (1 << 26) - 1
        elif cards >= 1 << 13:
            key, rest = 1 << 13 | cards >> 13, cards & (1 << 13) - 1
        else:
            key, rest = cards, 0
        actions = self._by_lane[key]
        if actions is None:
            actions = self._list_lane(13 * (key >> 13), key)
            self._by_lane[key] = actions
        return self.of(rest) + actions if rest else actions

    def _list_lane(self, first: i64, ranks: i64) -> tuple[object, ...]:
        return tuple([self.at(first + rank) for rank in self._ranks if ranks & bit(rank)])


@final
class SetActions:
    """Actions on several cards, made when first wanted. It keeps at most *limit* of them."""

    __slots__ = ("_limit", "_made", "_make", "_pack")

    def __init__(self, pack: Pack, make: Callable[[CardSet], object], limit: int) -> None:
        self._pack: Final = pack
        self._make: Final = make
        self._limit: Final = limit
        self._made: Final[dict[int, object]] = {}

    def read(self, text: str) -> Any:
        """Return the action for the cards that *text* names."""
        return self.of(distinct(self._pack.sequence(text)))

    def of(self, cards: int) -> Any:
        """Return the action for the mask *cards*."""
        action = self._made.get(cards)
        if action is None:
            if len(self._made) >= self._limit:
                self._made.clear()
            action = self._make(CardSet(self._pack, cards))
            self._made[cards] = action
        return action
