"""What a seat knows in Phỏm."""

from typing import TYPE_CHECKING

import attrs

from cardrules import core
from cardrules.cards import Card, CardSet
from cardrules.core import Payment
from cardrules.phom._actions import Action
from cardrules.phom._options import Rules, Start
from cardrules.phom._result import Result, TableMeld

if TYPE_CHECKING:
    from cardrules.phom._state import State


@attrs.frozen(kw_only=True, eq=False)
class View(core.View):
    """A view of Phỏm. It has the public fields of :class:`State` as well."""

    shown_hands: tuple[CardSet, ...]
    """Every seat's hand once the deal is over; until then, empty."""
    legal_actions: tuple[Action, ...]
    rules: Rules
    start: Start
    results: tuple[Result, ...]
    starter: int
    first_down: int
    is_lay_down_turn: bool
    stock_size: int
    offered: Card | None
    piles: tuple[tuple[Card, ...], ...]
    eaten: tuple[CardSet, ...]
    melds: tuple[TableMeld, ...]
    payments: tuple[Payment, ...]

    if TYPE_CHECKING:

        @property
        def _state_type(self) -> type["State"]: ...
