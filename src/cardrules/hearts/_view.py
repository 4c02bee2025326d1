"""What a seat knows in Hearts."""

from typing import TYPE_CHECKING

import attrs

from cardrules import core
from cardrules.cards import Card, CardSet, Suit
from cardrules.hearts._actions import Action
from cardrules.hearts._options import Direction, Rules, Start
from cardrules.hearts._result import Result
from cardrules.tricks import Trick

if TYPE_CHECKING:
    from cardrules.hearts._state import State


@attrs.frozen(kw_only=True, eq=False)
class View(core.View):
    """A view of Hearts. It has the public fields of :class:`State` as well."""

    passed: CardSet
    """The cards that the seat passed."""
    received: CardSet
    """The cards that the seat was passed, once it has them."""
    legal_actions: tuple[Action, ...]
    rules: Rules
    start: Start
    results: tuple[Result, ...]
    direction: Direction
    after_pass: bool
    is_passing: bool
    leader: int | None
    trick: tuple[Card, ...]
    tricks: tuple[Trick, ...]
    points_taken: tuple[int, ...]
    hearts_broken: bool
    voids: tuple[tuple[Suit, ...], ...]

    if TYPE_CHECKING:

        @property
        def _state_type(self) -> type["State"]: ...
