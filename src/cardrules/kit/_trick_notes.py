"""A seat's notes in a trick game."""

from typing import Final

from cardrules._native import mypyc_attr
from cardrules.cards import Card, Suit
from cardrules.cards.masks import Mask, Small, count, without
from cardrules.core._notes import Notes
from cardrules.kit._trick_log import current_trick, finished_tricks, void_suits
from cardrules.kit._trick_state import TrickState, won_by
from cardrules.tricks._trick import Trick


@mypyc_attr(allow_interpreted_subclasses=True)
class TrickNotes(Notes):
    """Notes with the view's fields ``leader``, ``trick``, ``tricks`` and ``voids``.

    ``gone`` is every card played, and ``leading`` the seat that leads the current trick.
    """

    __slots__ = ("_taken", "_voids", "_won", "gone", "leading")

    def __init__(self, state: TrickState, seat: int | None) -> None:
        super().__init__(state, seat)
        self.gone: Final = state._gone
        self.leading: Final = state._leader
        self._taken: Final = state._taken
        self._voids: Final = state._voids
        self._won: Final = state._won

    def cards_won(self, seat: Small) -> Mask:
        """Return the cards in the tricks that *seat* has won."""
        return won_by(self._won, self._taken, seat)

    @property
    def leader(self) -> int | None:
        return int(self.leading)

    @property
    def trick(self) -> tuple[Card, ...]:
        return current_trick(self._steps, count(without(self.gone, self._taken)))

    @property
    def tricks(self) -> tuple[Trick, ...]:
        return finished_tricks(self._steps, self.players, self.leading)

    @property
    def voids(self) -> tuple[tuple[Suit, ...], ...]:
        return void_suits(self._voids, self._hand.pack, self.players)
