"""What a seat knows in Terceti."""

from typing import TYPE_CHECKING

import attrs

from cardrules import core
from cardrules.cards import Card, CardSet, Suit
from cardrules.terceti._actions import Action
from cardrules.terceti._calls import Calling
from cardrules.terceti._options import Rules, Start
from cardrules.terceti._result import Declaration, Result
from cardrules.tricks import Trick

if TYPE_CHECKING:
    from cardrules.terceti._state import State


@attrs.frozen(kw_only=True, eq=False)
class View(core.View):
    """A view of Terceti. It has the public fields of :class:`State` as well."""

    legal_actions: tuple[Action, ...]
    rules: Rules
    start: Start
    results: tuple[Result, ...]
    cantons_won: tuple[int, ...]
    dealer: int
    opener: int
    calling: Calling | None
    questioned: int | None
    cercar: Suit | None
    leader: int
    trick: tuple[Card, ...]
    last_tricks: tuple[Trick | None, ...]
    thirds: tuple[int, ...]
    declarations: tuple[tuple[Declaration, ...], ...]
    missing_cards: tuple[CardSet, ...]
    voids: tuple[tuple[Suit, ...], ...]

    if TYPE_CHECKING:

        @property
        def _state_type(self) -> type["State"]: ...
