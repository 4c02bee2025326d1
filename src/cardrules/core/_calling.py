"""Calling rounds, in which several seats are each asked one thing."""

from typing import Final, final

from cardrules._native import i64, mypyc_attr
from cardrules.cards._bits import bit
from cardrules.core._refusals import ALREADY_ANSWERED, NOT_ASKED
from cardrules.core._violations import Violation


def seats_from(first: int, players: int) -> tuple[int, ...]:
    """Return every seat, in playing order from *first*."""
    return tuple([(first + step) % players for step in range(players)])


@final
@mypyc_attr(acyclic=True)
class CallingRound:
    """Seats that answer once each, in any order. Begin with :func:`calling_round`."""

    __slots__ = ("_asked", "_first", "_pending", "_players")

    def __init__(self, players: i64, first: i64, asked: i64, pending: i64) -> None:
        self._players: Final = players
        self._first: Final = first
        self._asked: Final = asked
        self._pending: Final = pending

    @property
    def turn(self) -> int:
        """The first seat yet to answer, in the round's order."""
        seat = self._first
        while not self._pending & bit(seat):
            seat = seat + 1 if seat + 1 < self._players else i64(0)
        return seat

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats yet to answer, in the round's order."""
        return tuple([s for s in seats_from(self._first, self._players) if self.awaits(s)])

    def awaits(self, seat: int) -> bool:
        """Say whether *seat* has yet to answer."""
        return self._pending & bit(seat) != 0

    def refusal(self, seat: int) -> Violation | None:
        """Return why *seat* may not answer, if it may not."""
        if self.awaits(seat):
            return None
        return (ALREADY_ANSWERED if self._asked & bit(seat) else NOT_ASKED)(seat=seat)

    def answered(self, seat: int) -> "CallingRound | None":
        """Return the round after *seat* answers, or ``None`` if it was the last to."""
        pending = self._pending & ~bit(seat)
        return CallingRound(self._players, self._first, self._asked, pending) if pending else None


def calling_round(players: int, first: int, leave_out: int | None = None) -> CallingRound:
    """Return a round of every seat but *leave_out*, ordered from *first*."""
    asked = bit(players) - 1
    if leave_out is not None:
        asked &= ~bit(leave_out)
    return CallingRound(players, first % players, asked, asked)
