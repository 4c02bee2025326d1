"""How a game ranks the cards of a suit."""

from collections.abc import Iterable
from typing import Final, final

from cardrules._errors import CardRulesError
from cardrules.cards._cards import Card, Cards, Pack
from cardrules.cards.masks import Mask


class _RankOrderHelp:
    __slots__ = ()


@final
class RankOrder(_RankOrderHelp):
    """The ranks of a pack from low to high, by printed number (the ace is 1).

    With the ace high, that is ``RankOrder(FRENCH, [*range(2, 14), 1])``.
    """

    __slots__ = ("_pack", "_ranks", "_strengths")

    def __init__(self, pack: Pack, ranks: Iterable[int]) -> None:
        order = tuple(ranks)
        if sorted(order) != list(pack._faces.rank_symbols):
            raise CardRulesError(f"a rank order must name each rank of {pack!r} once")
        self._pack: Final = pack
        self._ranks: Final = order
        lane = [order.index(rank) if rank in order else 0 for rank in range(1, 14)]
        self._strengths: Final = bytes(lane * 4)

    @property
    def pack(self) -> Pack:
        """The pack that is ranked."""
        return self._pack

    @property
    def ranks(self) -> tuple[int, ...]:
        """The ranks, lowest first."""
        return self._ranks

    def strength(self, card: Card | str) -> int:
        """Return how many ranks lie below the card's."""
        return self._strengths[self._pack.card(card)._index]

    def sorted(self, cards: Cards) -> tuple[Card, ...]:
        """Return the cards suit by suit in pack order, each suit from low to high."""
        return tuple(sorted(self._pack.sequence(cards), key=self._place))

    def above(self, card: Card) -> Mask:
        """Return the mask of the cards of the same suit that rank higher."""
        lane = sum([1 << rank - 1 for rank in self._ranks[self._strengths[card._index] + 1 :]])
        return lane << card._index // 13 * 13

    def _place(self, card: Card) -> int:
        return card._index // 13 * 13 + self._strengths[card._index]

    def __hash__(self) -> int:
        return hash(self._ranks)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RankOrder):
            return NotImplemented
        return self._ranks == other._ranks

    def __repr__(self) -> str:
        return f"RankOrder({self._pack!r}, {self._ranks!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return RankOrder, (self._pack, self._ranks)
