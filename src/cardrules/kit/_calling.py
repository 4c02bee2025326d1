"""Calling rounds, in which several seats are each asked one thing."""

from typing import Final, final

from cardrules.cards.masks import Mask, Small, bit
from cardrules.core._illegal import Violation
from cardrules.core._refusals import ALREADY_ANSWERED, NOT_ASKED
from cardrules.core._state import seats_from

_FIRST_SEAT: Final[Small] = 0


def next_seat(seat: Small, players: Small) -> Small:
    """Return the seat that plays after *seat*."""
    return seat + 1 if seat + 1 < players else _FIRST_SEAT


@final
class CallingRound:
    """Seats that answer once each, in any order. Begin with :func:`calling_round`."""

    __slots__ = ("_asked", "_first", "_pending", "_players")

    def __init__(self, players: Small, first: Small, asked: Mask, pending: Mask) -> None:
        self._players: Final = players
        self._first: Final = first
        self._asked: Final = asked
        self._pending: Final = pending

    @property
    def turn(self) -> int:
        """The first seat yet to answer, in the round's order."""
        seat = self._first
        while not self._pending & bit(seat):
            seat = next_seat(seat, self._players)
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


def asking_one(players: int, seat: int) -> CallingRound:
    """Return a round in which only *seat* is asked."""
    return CallingRound(players, seat, bit(seat), bit(seat))
