"""The hands of a deal as bare masks, in one object, which is much quicker to read than five."""

from typing import Final, final

from cardrules.cards import CardSet
from cardrules.cards.masks import NO_CARDS, Mask, Small


@final
class Hands:
    """The cards dealt to each of two to five seats."""

    __slots__ = ("_fifth", "_first", "_fourth", "_second", "_third")

    def __init__(self, hands: tuple[CardSet, ...]) -> None:
        self._first: Final[Mask] = hands[0].mask
        self._second: Final[Mask] = hands[1].mask
        self._third: Final[Mask] = hands[2].mask if len(hands) > 2 else NO_CARDS
        self._fourth: Final[Mask] = hands[3].mask if len(hands) > 3 else NO_CARDS
        self._fifth: Final[Mask] = hands[4].mask if len(hands) > 4 else NO_CARDS

    def of(self, seat: Small) -> Mask:
        """Return the cards dealt to *seat*."""
        if seat < 2:
            return self._second if seat else self._first
        return self._third if seat == 2 else self._fourth if seat == 3 else self._fifth
