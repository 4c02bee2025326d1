"""What a seat knows in Terceti."""

from typing import TYPE_CHECKING, Literal

import attrs

from cardrules.cards import Card, CardSet, Suit
from cardrules.core import _view
from cardrules.terceti._actions import Action
from cardrules.terceti._options import Rules, Start
from cardrules.terceti._result import Declaration, Result
from cardrules.tricks import Trick

Calling = Literal["early", "declare", "ask"]

if TYPE_CHECKING:
    from cardrules.terceti._state import State


@attrs.frozen(kw_only=True)
class View(_view.View):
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

    if TYPE_CHECKING:

        @property
        def _state_type(self) -> type["State"]: ...
