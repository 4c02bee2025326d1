"""What a seat's view of Sâm lốc is worked out from."""

from typing import Final, final

from cardrules import core
from cardrules.cards import FRENCH, CardSet
from cardrules.core import Payment, Step
from cardrules.samloc._facts import combination_to_beat, player_to_beat, seat_or_none, seats_out
from cardrules.samloc._history import steps_to
from cardrules.samloc._result import Combination
from cardrules.samloc._scoring import chops_owed
from cardrules.samloc._state import State, table_of


@final
class Notes(core.Notes):
    """A seat's notes, with a property for each field that a view of Sâm lốc adds."""

    __slots__ = ("_last_payments", "_last_streaks", "_table", "shown_hands")

    def __init__(self, state: State, seat: int | None) -> None:
        super().__init__(state, seat)
        table = table_of(state)
        self._table: Final = table
        self.shown_hands: Final[tuple[CardSet, ...]] = state.hands if table.is_over else ()
        self._last_payments: Final[tuple[Payment, ...]] = state.payments if table.is_over else ()
        self._last_streaks: Final[tuple[int, ...]] = state.cong_streaks if table.is_over else ()

    def steps_seen(self, state: core.State) -> list[Step] | None:
        return None

    def steps_recalled(self) -> list[Step]:
        return steps_to(self._table)

    def shown(self) -> bytes:
        agreed = self._table.agreed
        opened: int = 2 * (agreed.leader + 1) + int(agreed.is_opening)
        seen = opened.to_bytes(1, "big")
        for hand in self.shown_hands:
            seen += hand.mask.to_bytes(7, "big")
        return seen

    @property
    def opening(self) -> bool:
        return self._table.agreed.is_opening

    @property
    def leader(self) -> int | None:
        return seat_or_none(self._table.agreed.leader)

    @property
    def is_calling(self) -> bool:
        return self._table.asking is not None

    @property
    def sam_caller(self) -> int | None:
        return seat_or_none(self._table.caller)

    @property
    def to_beat(self) -> Combination | None:
        return combination_to_beat(self._table)

    @property
    def last_player(self) -> int | None:
        return player_to_beat(self._table)

    @property
    def out_of_round(self) -> tuple[int, ...]:
        return seats_out(self._table)

    @property
    def played(self) -> CardSet:
        return FRENCH.from_mask(self._table.gone)

    @property
    def cong_streaks(self) -> tuple[int, ...]:
        return self._last_streaks or self.start.cong_streaks

    @property
    def payments(self) -> tuple[Payment, ...]:
        return self._last_payments if self._table.is_over else chops_owed(self._table).payments()
