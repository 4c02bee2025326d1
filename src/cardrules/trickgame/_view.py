"""What a seat knows in a trick game."""

from typing import TYPE_CHECKING

import attrs

from cardrules import core
from cardrules.cards import Card, Suit
from cardrules.tricks import Trick

if TYPE_CHECKING:
    from cardrules.trickgame._state import State


@attrs.frozen(kw_only=True, eq=False)
class View(core.View):
    """A view of a :class:`TrickGame`. Its own fields mean what they do on :class:`State`."""

    trump: Suit | None
    bids: tuple[int | None, ...]
    leader: int
    trick: tuple[Card, ...]
    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, ...]
    voids: tuple[tuple[Suit, ...], ...]

    if TYPE_CHECKING:

        @property
        def _state_type(self) -> type["State"]: ...
