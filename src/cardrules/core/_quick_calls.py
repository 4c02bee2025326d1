"""The compiled build's ``apply`` and ``legal_actions``, which keep their help at little cost."""

from typing import Any, Final, final

from cardrules.core._move import Prepared
from cardrules.core._moves import actions_open, after_turn, checked_state, state_after
from cardrules.core._protocols import Turn
from cardrules.core._state import State

_TURN: Final[object] = Turn.TURN


def _state(given: Any) -> State:
    """Compiled, an assignment checks its type, so ``isinstance`` would check it twice."""
    try:
        state: State = given
    except TypeError:
        pass
    else:
        return state
    return checked_state(given)


class QuickCall:
    """Looks like the function that is *described*. A subclass calls it."""

    def __init__(self, described: Any) -> None:
        self._described: Final = described

    def __getattr__(self, name: str) -> Any:
        return getattr(self._described, name)

    def __get__(self, instance: object, owner: object) -> object:
        return self  # by which ``inspect`` takes it for a routine

    def __reduce__(self) -> Any:
        return self._described.__reduce__()

    def __repr__(self) -> str:
        return repr(self._described)


@final
class Apply(QuickCall):
    """Calls :func:`apply`. It keeps the class of the last action, to check the next in one step."""

    _kind: object = None

    def __call__(self, state: Any, action: Any, seat: Any = _TURN) -> Any:
        position, kind = _state(state), type(action)
        if kind is self._kind and seat is _TURN:
            return after_turn(position, action)
        if isinstance(action, Prepared):
            self._kind = kind
        return state_after(position, action, seat)


@final
class LegalActions(QuickCall):
    """Calls :func:`legal_actions`."""

    def __call__(self, state: Any, seat: Any = _TURN) -> Any:
        return actions_open(_state(state), seat)
