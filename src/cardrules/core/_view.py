"""What one seat knows."""

from typing import TYPE_CHECKING, Any

import attrs

from cardrules._notebook import picture
from cardrules.cards import Card, CardSet
from cardrules.core._action import Action
from cardrules.core._events import Event
from cardrules.core._options import Rules
from cardrules.core._plain import plain_fields
from cardrules.core._results import Result
from cardrules.core._setup import Start
from cardrules.core._violations import Violation

if TYPE_CHECKING:
    from cardrules.core._state import State


@attrs.frozen(kw_only=True)
class View:
    """What one seat, or a spectator, has seen. It holds no state and no seed.

    Fields named as on :class:`State` mean the same. Each game's view adds its own.
    """

    game: str
    """The game's name."""
    seat: int | None
    """Whose view this is; ``None`` for a spectator."""
    hand: CardSet
    """The seat's own cards; empty for a spectator."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds."""
    legal_actions: tuple[Action, ...]
    """The actions open to the seat."""
    unplayable: tuple[tuple[Card, Violation], ...]
    """Each card in the hand that no legal action uses, with the reason."""
    events: tuple[Event, ...]
    """This deal's events, as the seat saw them."""
    history: tuple[tuple[int, Action], ...]
    """This deal's seats and actions, with ``??`` for cards that the seat did not see."""
    start: Start
    """The start fields as they stood when this deal began."""
    rules: Rules
    deal_number: int
    ply: int
    turn: int
    waiting: tuple[int, ...]
    is_deal_over: bool
    is_over: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    results: tuple[Result, ...]

    if TYPE_CHECKING:

        @property
        def _state_type(self) -> type["State"]: ...

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        """Return the view as JSON-safe data, with its sentences in *language*."""
        return plain_fields(self, language)

    def __str__(self) -> str:
        from cardrules.core._scene import view_scene  # built on this module

        return str(view_scene(self, "en"))

    def _repr_svg_(self) -> str:
        return picture(self)
