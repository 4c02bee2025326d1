"""The functions that play every game, and tell a seat what it knows."""

from typing import Any, Protocol, SupportsIndex, TypeAlias, TypeVar

from cardrules._checks import integer
from cardrules._errors import CardRulesError, quoted, wrong_type
from cardrules.core import _turns
from cardrules.core._action import Action
from cardrules.core._events import Event, Missed
from cardrules.core._illegal import Violation
from cardrules.core._registry import find_game
from cardrules.core._rules import Turn
from cardrules.core._sight import view_key, view_of
from cardrules.core._state import State
from cardrules.core._turns import actions_open, checked_seat, checked_state, take
from cardrules.core._view import View, deal_events

_S = TypeVar("_S", bound=State)
_T_co = TypeVar("_T_co", covariant=True)

SeatOrTurn: TypeAlias = SupportsIndex | Turn | None


class HasActions(Protocol[_T_co]):
    """A state, seen by the type of its actions."""

    @property
    def _action(self) -> _T_co: ...


class HasView(Protocol[_T_co]):
    """A state, seen by the type of its view."""

    @property
    def _view(self) -> _T_co: ...


class HasState(Protocol[_T_co]):
    """A view, seen by the type of its state."""

    @property
    def _state(self) -> _T_co: ...


def legal_actions(state: HasActions[_T_co], seat: SeatOrTurn = Turn.TURN) -> tuple[_T_co, ...]:
    """Return the actions open to *seat*, by default ``state.turn``.

    Each game's page gives their order, which never changes. ``None`` is a spectator, who
    has no action.
    """
    return actions_open(state, seat)


def apply(state: _S, action: Action | str, seat: SeatOrTurn = Turn.TURN) -> _S:
    """Return the state after *seat*, by default ``state.turn``, takes an action or its text.

    An illegal action raises :class:`IllegalAction`, and unreadable text
    :class:`NotationError`.
    """
    return take(state, action, seat)  # type: ignore[no-any-return]


def why_illegal(
    state: State | View, action: Action | str, seat: SeatOrTurn = Turn.TURN
) -> Violation | None:
    """Return the violation that :func:`apply` would raise with, or ``None`` if it would not.

    Given a view, it answers for the view's own seat.
    """
    if not isinstance(state, View):
        return _turns.why_not_by(checked_state(state), seat, _turns.read_move(state, action))
    if seat is not Turn.TURN and seat != state.seat:
        raise CardRulesError(f"a view answers only for its own seat, not for {quoted(seat)}")
    return state._why_not(action)


def read_action(game: str, text: str) -> Action:
    """Return the action that *text* names in the game of this name. It needs no state."""
    if not isinstance(text, str):
        raise wrong_type("text", "an action's text", text)
    action: Action = _turns.face_up(find_game(game).notation.read_action(text))
    return action


def view(state: HasView[_T_co], seat: SupportsIndex | None) -> _T_co:
    """Return what *seat* knows. ``None`` is a spectator."""
    sight = checked_state(state)
    return view_of(sight, checked_seat(sight, seat))  # type: ignore[no-any-return]


def events(
    state: State, seat: SupportsIndex | None, since: SupportsIndex | None = None
) -> tuple[Event, ...]:
    """Return what *seat* saw happen after ply *since*, in whichever deals that was.

    Without *since*, return this deal's events, as a view has them. If the state lacks a deal
    that is asked for, the first event is :class:`Missed`.
    """
    if since is None:
        return view(state, seat).events
    ends: list[Any] = [checked_state(state)]
    after = integer("since", since)
    while (first_ply := ends[-1]._table._terms.first_ply) > after and ends[-1]._setup.earlier:
        ends.append(ends[-1]._setup.earlier)
    told = tuple(event for end in reversed(ends) for event in deal_events(view(end, seat), after))
    return (Missed(first_ply - 1), *told) if first_ply - 1 > max(after, -1) else told


def info_key(state: State, seat: SupportsIndex | None) -> bytes:
    """Return bytes that are equal exactly when *seat* has seen the same in this deal.

    The rules and the start fields count as seen. Earlier deals do not.
    """
    return view_key(view(state, seat))
