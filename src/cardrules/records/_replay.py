"""Plays recorded actions through a game's rules, supplying the passes left out."""

from typing import Any, Final, final

from cardrules.core._action import PASS, Action, Hidden
from cardrules.core._illegal import Violation
from cardrules.core._moving import refusal
from cardrules.core._position import state_after
from cardrules.core._state import State
from cardrules.core._turns import why_not_by
from cardrules.records._faults import DEAL_UNFINISHED, Fault, broken

_PASS: Final[Action] = PASS


@final
class Replay:
    """How far the steps of a deal go.

    ``state`` is the last good one, and ``reach`` counts the steps taken. A list of *seats* is
    given the seat of each. A refusal sets ``violation``, with ``seat`` if it is of the next
    step. A face-down card sets ``is_cut_short``.
    """

    def __init__(
        self, start: State, steps: list[Any], must_end: bool, seats: list[int] | None = None
    ) -> None:
        self.state = start
        self.reach = 0
        self.seats: Final = seats
        self.violation: Violation | None = None
        self.seat: int | None = None
        self.is_cut_short = False
        for step in steps:
            pair: tuple[Any, ...] = step  # typed more closely, compiled code would copy it
            if not self._take_turn(pair[0], pair[1]) and not self._take(pair[0], pair[1]):
                return
        if must_end:
            self._finish()

    def fault(self) -> Fault | None:
        """Return the refusal that the replay met, if any."""
        if self.violation is None:
            return None
        return broken(self.violation, None if self.seat is None else self.reach, self.seat)

    def _take_turn(self, given: int | None, action: Action) -> bool:
        """Take the usual step: a legal one by the seat whose turn it is."""
        state = self.state
        seat = state._table.turn
        if state._table.is_over or (given is not None and given != seat):
            return False
        if refusal(state._table, seat, state._hand, action) is not None:
            return False
        self._go_on(state_after(state, seat, action), seat)
        return True

    def _go_on(self, after: State, seat: int) -> None:
        self.state = after
        self.reach += 1
        if self.seats is not None:
            self.seats.append(seat)

    def _take(self, given: int | None, action: Action) -> bool:
        state = self.state
        while True:
            seat = state.turn if given is None else given
            move = state._table._resolve(action)
            outcome = why_not_by(state, seat, move)
            if outcome is None:
                self.violation = self.seat = None
                self._go_on(state_after(state, seat, move), seat)
                return True
            if isinstance(action, Hidden) and not state.is_deal_over:
                self.is_cut_short = True
                return False
            # A refusal that looked at the cards says more than any that a later moment gives.
            if self.violation is None or self.violation._refusal.rests_on == "table":
                self.violation, self.seat = outcome, seat
            silent = _after_silence(state)
            # A call with no seat is turn's: once its cards refuse it, no later seat is tried.
            if silent is None or (given is None and outcome._refusal.rests_on != "table"):
                return False
            state = silent

    def _finish(self) -> None:
        state: State | None = self.state
        while state is not None and not state.is_deal_over:
            self.violation = DEAL_UNFINISHED(turn=state.turn)
            state = _after_silence(state)
        if state is not None:
            self.state, self.violation = state, None


def _after_silence(state: State) -> State | None:
    table = state._table
    if table.is_over or not table._may_be_silent():
        return None
    after: State = state_after(state, table.turn, _PASS)
    return after
