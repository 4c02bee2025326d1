"""The compiled build's ``apply`` and ``legal_actions``, which keep their help at little cost."""

from typing import Any, Final, final

from cardrules.core._moves import actions_open, checked_state, state_after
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
    """Calls :func:`apply`."""

    def __call__(self, state: Any, action: Any, seat: Any = _TURN) -> Any:
        return state_after(_state(state), action, seat)


@final
class LegalActions(QuickCall):
    """Calls :func:`legal_actions`."""

    def __call__(self, state: Any, seat: Any = _TURN) -> Any:
        return actions_open(_state(state), seat)
