"""How a game ranks the cards of a suit."""

from collections.abc import Iterable
from functools import cached_property
from typing import final

import attrs

from cardrules._errors import CardRulesError
from cardrules.cards._cards import Card, Cards, Pack
from cardrules.cards.masks import Mask


def _listed(ranks: Iterable[int]) -> tuple[int, ...]:
    return tuple(ranks)


@final
@attrs.frozen(repr=False)
class RankOrder:
    """The ranks of a pack from low to high, by printed number (the ace is 1).

    With the ace high, that is ``RankOrder(FRENCH, [*range(2, 14), 1])``.
    """

    pack: Pack
    """The pack that is ranked."""
    ranks: tuple[int, ...] = attrs.field(converter=_listed)
    """The ranks, lowest first."""

    def __attrs_post_init__(self) -> None:
        if sorted(self.ranks) != list(self.pack._faces.rank_symbols):
            raise CardRulesError(f"a rank order must name each rank of {self.pack!r} once")

    def strength(self, card: Card | str) -> int:
        """Return how many ranks lie below the card's."""
        return self.ranks.index(self.pack.card(card).rank)

    def sorted(self, cards: Cards) -> tuple[Card, ...]:
        """Return the cards suit by suit in pack order, each suit from low to high."""
        return tuple(sorted(self.pack.sequence(cards), key=self._places.__getitem__))

    def above(self, card: Card) -> Mask:
        """Return the mask of the cards of the same suit that rank higher."""
        lane = sum(1 << rank - 1 for rank in self.ranks[self.ranks.index(card.rank) + 1 :])
        return lane << card.index // 13 * 13

    @cached_property
    def _places(self) -> dict[Card, int]:
        return {card: card.index // 13 * 13 + self.strength(card) for card in self.pack}

    def __repr__(self) -> str:
        return f"RankOrder({self.pack!r}, {self.ranks!r})"
