"""A position in Sâm lốc, and what a seat knows of it."""

from typing import cast

from cardrules.cards import FRENCH, CardSet
from cardrules.core import Payment, _state, _view
from cardrules.core._sight import result_of
from cardrules.samloc._actions import Action
from cardrules.samloc._combinations import combination_of
from cardrules.samloc._options import Rules, Start
from cardrules.samloc._play import SamLoc
from cardrules.samloc._result import Combination, Result
from cardrules.samloc._scoring import NOBODY, chops_owed


def _seat_or_none(seat: int) -> int | None:
    return None if seat == NOBODY else seat


class Fields(_state.Fields):
    """What everyone knows in Sâm lốc."""

    __slots__ = ()
    _table: SamLoc
    rules: Rules
    results: tuple[Result, ...]

    @property
    def opening(self) -> bool:
        """Whether this is an opening deal, which the holder of the lowest card leads."""
        return self._table.is_opening

    @property
    def leader(self) -> int | None:
        """The seat that leads this deal unless sâm is called, if that is known."""
        return _seat_or_none(self._table.leader)

    @property
    def is_calling(self) -> bool:
        """Whether seats may still call sâm."""
        return self._table.awaited != 0

    @property
    def sam_caller(self) -> int | None:
        """The seat that called sâm, if one did."""
        return _seat_or_none(self._table.caller)

    @property
    def to_beat(self) -> Combination | None:
        """The play on the table; ``None`` when a round is about to be led."""
        play = self._table.to_beat
        return None if play is None else combination_of(play)

    @property
    def last_player(self) -> int | None:
        """The seat that made the play on the table."""
        return _seat_or_none(self._table.last_player)

    @property
    def out_of_round(self) -> tuple[int, ...]:
        """The seats that have passed in this round."""
        return tuple(filter(self._table.is_out, range(self._table.players)))

    @property
    def played(self) -> CardSet:
        """Every card played in this deal."""
        return FRENCH.from_mask(self._table.gone)

    @property
    def cong_streaks(self) -> tuple[int, ...]:
        """For each seat, how many finished deals running it has been cóng."""
        return self._table.streaks()

    @property
    def payments(self) -> tuple[Payment, ...]:
        """This deal's payments so far: a round's chops are owed once it ends."""
        if self.is_deal_over:
            return cast("Result", result_of(self)).payments
        return chops_owed(self._table.rounds, self.rules, True).payments()


class State(Fields, _state.State):
    """A position in Sâm lốc."""

    __slots__ = ()
    _action: Action
    _view: "View"


class View(Fields, _view.ShowsHands):
    """A view of Sâm lốc. It has the public fields of :class:`State` as well."""

    __slots__ = ()
    _state: State
    legal_actions: tuple[Action, ...]
    start: Start
