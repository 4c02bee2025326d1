"""What a seat knows in Sâm lốc."""

from typing import TYPE_CHECKING

import attrs

from cardrules import core
from cardrules.cards import CardSet
from cardrules.core import Payment
from cardrules.samloc._actions import Action
from cardrules.samloc._options import Rules, Start
from cardrules.samloc._result import Combination, Result

if TYPE_CHECKING:
    from cardrules.samloc._state import State


@attrs.frozen(kw_only=True, eq=False)
class View(core.View):
    """A view of Sâm lốc. It has the public fields of :class:`State` as well."""

    shown_hands: tuple[CardSet, ...]
    """Every seat's hand once the deal is over; until then, empty."""
    legal_actions: tuple[Action, ...]
    rules: Rules
    start: Start
    results: tuple[Result, ...]
    opening: bool
    leader: int | None
    is_calling: bool
    sam_caller: int | None
    to_beat: Combination | None
    last_player: int | None
    out_of_round: tuple[int, ...]
    played: CardSet
    cong_streaks: tuple[int, ...]
    payments: tuple[Payment, ...]

    if TYPE_CHECKING:

        @property
        def _state_type(self) -> type["State"]: ...
