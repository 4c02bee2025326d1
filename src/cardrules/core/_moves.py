"""The functions that play every game."""

from typing import Any, Final, TypeVar, overload

from cardrules._checks import integer
from cardrules._errors import CardRulesError, NotationError, quoted, wrong_type
from cardrules.cards import Dice
from cardrules.core import _refusals as refuse
from cardrules.core._action import DEAL, Action, Deal, Hidden, Repeated
from cardrules.core._illegal import IllegalAction, Violation
from cardrules.core._match import deal_after
from cardrules.core._move import Prepared
from cardrules.core._protocols import HasActions, SeatOrTurn, Turn
from cardrules.core._registry import find_game
from cardrules.core._state import State
from cardrules.core._view import View

_S = TypeVar("_S", bound=State)
_A = TypeVar("_A")

_TURN: Final[object] = Turn.TURN
_ONLY_DEAL: Final[tuple[Any, ...]] = (DEAL,)


@overload
def legal_actions(state: HasActions[_A]) -> tuple[_A, ...]: ...
@overload
def legal_actions(state: HasActions[_A], seat: SeatOrTurn) -> tuple[_A, ...]: ...
def legal_actions(state: object, seat: object = Turn.TURN) -> tuple[Any, ...]:
    """Return the actions open to *seat*, by default ``state.turn``.

    Each game's page gives their order, which never changes. ``None`` is a spectator, who
    has no action.
    """
    return actions_open(checked_state(state), seat)


def actions_open(position: State, seat: object) -> tuple[Any, ...]:
    """Do the work of :func:`legal_actions`."""
    if seat is _TURN and not position._is_deal_over:
        return position.hook_legal(position._turn)
    return _actions_of(position, seat)


def _actions_of(position: State, seat: object) -> tuple[Any, ...]:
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
def apply(state: object, action: Any, seat: object = Turn.TURN) -> Any:
    """Return the state after *seat*, by default ``state.turn``, takes an action or its text.

    An illegal action raises :class:`IllegalAction`, and unreadable text
    :class:`NotationError`.
    """
    return state_after(checked_state(state), action, seat)


def state_after(position: State, action: Any, seat: object) -> Any:
    """Do the work of :func:`apply`."""
    given: object = action
    if seat is _TURN and isinstance(given, Prepared):
        return after_turn(position, action)
    return _unless_refused(_outcome(position, action, seat))


def after_turn(position: State, action: Action) -> Any:
    """Return the state after ``turn`` takes an *action*, or raise."""
    outcome: object = attempt(position, position._turn, action)
    kind: object = type(outcome)
    return outcome if kind is type(position) else _unless_refused(outcome)


def _unless_refused(outcome: Any) -> Any:
    given: object = outcome
    if isinstance(given, State) or not isinstance(given, Violation):
        return outcome
    raise IllegalAction(given)


def why_illegal(
    state: State | View, action: Action | str, seat: SeatOrTurn = Turn.TURN
) -> Violation | None:
    """Return the violation that :func:`apply` would raise with, or ``None`` if it would not.

    Given a view, it answers for the view's own seat.
    """
    if isinstance(state, View):
        if seat is not _TURN and seat != state.seat:
            raise CardRulesError(f"a view answers only for its own seat, not for {quoted(seat)}")
        state, seat = stand_in(state), state.seat
    outcome = _outcome(checked_state(state), action, seat)
    return None if isinstance(outcome, State) else outcome


def stand_in(view: View) -> Any:
    """Return a state that gives this view, made from the view alone, and always the same one."""
    return find_game(view.game).sampling(view).draw(Dice("", "stand-in"), "")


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
    return state.hook_resolve(face_up(state._setup.game.notation.read_action(text)))


def face_up(action: Action) -> Action:
    """Return *action* unless it has an unknown card."""
    if isinstance(action, Hidden):
        raise NotationError("an unknown card (??) is allowed only in a record")
    return action


def attempt_by(state: State, seat: int, action: Action) -> State | Violation:
    """Return the next state or the rule broken, for a seat that may not exist."""
    players = len(state._setup.hands)
    if not 0 <= seat < players:
        return refuse.NO_SUCH_SEAT(last=players - 1)
    return attempt(state, seat, action)


def attempt(state: State, seat: int, action: Action) -> State | Violation:
    """Return the next state or the rule broken."""
    outcome = None if state._is_deal_over else state.hook_apply(seat, action)
    return _outside_play(state, action) if outcome is None else outcome


def _outside_play(state: State, action: Action) -> State | Violation:
    """Return what comes of an action that the game's own rules have no word on."""
    if state._is_deal_over:
        if state.is_over:
            return refuse.MATCH_OVER()
        return deal_after(state, None, {}) if isinstance(action, Deal) else refuse.DEAL_OVER()
    if isinstance(action, Deal):
        return refuse.DEAL_NOT_OVER()
    if isinstance(action, Repeated):
        return refuse.CARD_REPEATED(cards=action.twice.pack.cards([action.twice]))
    return refuse.UNKNOWN_ACTION(game=state._setup.game.title)
