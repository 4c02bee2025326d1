"""Tables that turn a mask of cards into ready-made actions."""

from collections.abc import Callable
from typing import Any, Final, final

from cardrules._memo import Memo
from cardrules.cards import Card, CardSet, Pack, RankOrder
from cardrules.cards.masks import EVERY_RANK, Mask, Small, bit, index_of, without, without_lowest
from cardrules.core._notation import distinct


@final
class CardActions:
    """One action for each card, which *make* makes, listed suit by suit and from low to high."""

    __slots__ = ("_by_card", "_by_lane", "_low_half", "_moves", "_pack", "_ranks")

    def __init__(self, order: RankOrder, make: Callable[[Card], object]) -> None:
        self._pack: Final = order.pack
        self._ranks: Final = [rank - 1 for rank in order.ranks]
        self._low_half: Final[Mask] = sum([1 << rank for rank in self._ranks[:7]])
        self._by_card: Final[list[Any]] = [None] * 52
        for card in order.pack:
            self._by_card[card.index] = make(card)
        self._moves: Final[list[Any]] = [getattr(made, "_move", None) for made in self._by_card]
        self._by_lane: Final[list[tuple[object, ...] | None]] = [None] * (4 << 13)

    def read(self, text: str) -> Any:
        """Return the action for the card that *text* names."""
        return self._by_card[self._pack.card(text).index]

    def one(self, card: Mask) -> Any:
        """Return the action for one *card*."""
        return self._by_card[index_of(card)]

    def of(self, cards: Mask) -> tuple[Any, ...]:
        """Return the actions for *cards*."""
        suit: Small = 0  # the highest held
        if cards >= 1 << 13:
            suit += 1
        if cards >= 1 << 26:
            suit += 1
        if cards >= 1 << 39:
            suit += 1
        ranks = cards >> 13 * suit & EVERY_RANK
        if without_lowest(without_lowest(without_lowest(without_lowest(ranks)))):
            # Long suits are listed in halves, so that the lists are few enough to stay in cache.
            ranks = without(ranks, self._low_half) or ranks
        rest = without(cards, ranks << 13 * suit)
        actions = self._by_lane[suit << 13 | ranks]
        if actions is None:
            actions = self._list_lane(suit, ranks)
        return self.of(rest) + actions if rest else actions

    def _list_lane(self, suit: Small, ranks: Mask) -> tuple[object, ...]:
        actions = tuple([self._by_card[13 * suit + r] for r in self._ranks if ranks & bit(r)])
        self._by_lane[suit << 13 | ranks] = actions
        return actions


@final
class SetActions:
    """Actions on several cards, made when first wanted. It keeps at most *limit* of them."""

    __slots__ = ("_made", "_make", "_pack")

    def __init__(self, pack: Pack, make: Callable[[CardSet], object], limit: int) -> None:
        self._pack: Final = pack
        self._make: Final = make
        self._made: Final = Memo(self._make_anew, limit)

    def read(self, text: str) -> Any:
        """Return the action for the cards that *text* names."""
        return self.of(distinct(self._pack.sequence(text)))

    def of(self, cards: int) -> Any:
        """Return the action for the mask *cards*."""
        # A dict goes by an int's lowest bits, which in a mask are one suit's and mostly 0.
        mask: Mask = cards
        return self._made.of(mask << 10 | mask % 1021)

    def _make_anew(self, key: int) -> object:
        return self._make(self._pack.from_mask(key >> 10))
