"""The moves that the kit's own parts read."""

from typing import Final, final

from cardrules.cards import Card, RankOrder
from cardrules.cards.masks import Small, suits_of
from cardrules.core._move import Move


@final
class Passing(Move):
    """The move of :class:`Pass`."""

    __slots__ = ()


@final
class RankedCard(Move):
    """The move of playing a ``card`` to a trick: its ``suit``, and the ``higher`` cards of it.

    *kind* is the class of the action, by which a game knows its own plays from another's.
    ``has_call`` marks a play with which something is said. ``number`` counts the cards from 1.
    """

    __slots__ = ("card", "has_call", "higher", "kind", "number", "suit")

    def __init__(self, kind: object, card: Card, order: RankOrder, has_call: bool = False) -> None:
        super().__init__(card.mask)
        self.kind: Final = kind
        self.card: Final = card
        self.number: Final[Small] = card.index + 1
        self.suit: Final = suits_of(card.mask)
        self.higher: Final = order.above(card)
        self.has_call: Final = has_call
