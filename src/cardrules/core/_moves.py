"""The functions that play every game."""

from typing import Any, Final, TypeVar, overload

from cardrules._checks import integer
from cardrules._errors import NotationError, wrong_type
from cardrules.core import _refusals as refuse
from cardrules.core._action import Action
from cardrules.core._actions import DEAL, Deal, Hidden, Repeated
from cardrules.core._match import deal_after
from cardrules.core._state import State
from cardrules.core._typing import HasActions, SeatOrTurn, Turn
from cardrules.core._violations import IllegalAction, Violation

_S = TypeVar("_S", bound=State)
_A = TypeVar("_A")

_TURN: Final[object] = Turn.TURN
_TEXT: Final[object] = str
_VIOLATION: Final[object] = Violation
_ONLY_DEAL: Final[tuple[Any, ...]] = (DEAL,)


@overload
def legal_actions(state: HasActions[_A]) -> tuple[_A, ...]: ...
@overload
def legal_actions(state: HasActions[_A], seat: SeatOrTurn) -> tuple[_A, ...]: ...
def legal_actions(state: State, seat: Any = Turn.TURN) -> tuple[Any, ...]:  # type: ignore[misc]
    """Return the actions open to *seat*, by default ``state.turn``.

    Each game's page gives their order, which never changes. ``None`` is a spectator, who
    has no action.
    """
    try:
        if seat is _TURN and not state._is_deal_over:
            return state.hook_legal(state._turn)
    except AttributeError:
        pass  # uncompiled, nothing has checked the state's type yet
    position = checked_state(state)
    if seat is None:
        return ()
    actor = position.turn if seat is _TURN else checked_seat(position, seat)
    if position._is_deal_over:
        return () if position.is_over else _ONLY_DEAL
    return position.hook_legal(actor)


@overload
def apply(state: _S, action: Action | str) -> _S: ...
@overload
def apply(state: _S, action: Action | str, seat: SeatOrTurn) -> _S: ...
def apply(state: State, action: Any, seat: Any = Turn.TURN) -> Any:
    """Return the state after *seat*, by default ``state.turn``, takes an action or its text.

    An illegal action raises :class:`IllegalAction`, and unreadable text
    :class:`NotationError`.
    """
    try:
        if seat is _TURN and type(action) is not _TEXT and not state._is_deal_over:
            after: Any = state.hook_apply(state._turn, action)
            if after is not None and type(after) is not _VIOLATION:
                return after
    except (AttributeError, TypeError):
        pass  # the long way checks each type, and meets any other fault again
    outcome = _outcome(checked_state(state), action, seat)
    if isinstance(outcome, State):
        return outcome
    raise IllegalAction(outcome)


def why_illegal(
    state: State, action: Action | str, seat: SeatOrTurn = Turn.TURN
) -> Violation | None:
    """Return the violation that :func:`apply` would raise with, or ``None`` if it would not."""
    outcome = _outcome(checked_state(state), action, seat)
    return None if isinstance(outcome, State) else outcome


def checked_state(state: object) -> State:
    """Return *state* if it is one."""
    if not isinstance(state, State):
        raise wrong_type("state", "a game's state", state)
    return state


def checked_seat(state: State, seat: object) -> int:
    """Return *seat* if the table has it."""
    players = len(state._setup.hands)
    if type(seat) is int and 0 <= seat < players:
        return seat
    return integer("seat", seat, 0, players - 1)


def _outcome(state: State, given: object, seat: object) -> State | Violation:
    action = _read(state, given) if isinstance(given, str) else given
    if not isinstance(action, Action):
        raise wrong_type("action", "an action or its text", action)
    if seat is _TURN:
        return attempt(state, state._turn, action)
    if seat is None:
        return refuse.SPECTATOR()
    return attempt_by(state, seat if type(seat) is int else integer("seat", seat), action)


def _read(state: State, text: str) -> Action:
    action = state._setup.game.read_action(text)
    if isinstance(action, Hidden):
        raise NotationError("an unknown card (??) is allowed only in a record")
    return state.hook_resolve(action)


def attempt_by(state: State, seat: int, action: Action) -> State | Violation:
    """Return the next state or the rule broken, for a seat that may not exist."""
    players = len(state._setup.hands)
    if not 0 <= seat < players:
        return refuse.NO_SUCH_SEAT(last=players - 1)
    return attempt(state, seat, action)


def attempt(state: State, seat: int, action: Action) -> State | Violation:
    """Return the next state or the rule broken."""
    if state._is_deal_over:
        if state.is_over:
            return refuse.MATCH_OVER()
        return deal_after(state, None, {}) if isinstance(action, Deal) else refuse.DEAL_OVER()
    outcome = state.hook_apply(seat, action)
    if outcome is not None:
        return outcome
    if isinstance(action, Deal):
        return refuse.DEAL_NOT_OVER()
    if isinstance(action, Repeated):
        return refuse.CARD_REPEATED(cards=action.twice.pack.cards([action.twice]))
    return refuse.UNKNOWN_ACTION(game=state._setup.game.title)
