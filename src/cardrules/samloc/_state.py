"""A position in Sâm lốc."""

from collections.abc import Hashable
from typing import Final, final

from cardrules import core
from cardrules.cards import FRENCH, CardSet
from cardrules.cards.masks import Mask, Small, without
from cardrules.core import (
    Payment,
    Setup,
    Violation,
    dealt_key,
    move_of,
    results_of,
    setup_of,
)
from cardrules.kit import next_seat
from cardrules.samloc._actions import INSTANT_WIN, NO_SAM, SAM, Action
from cardrules.samloc._facts import (
    combination_to_beat,
    player_to_beat,
    seat_or_none,
    seats_out,
)
from cardrules.samloc._hands import Hands
from cardrules.samloc._history import history_key
from cardrules.samloc._opening import NOBODY, agreed_on, leader_by_right, next_start, streaks_after
from cardrules.samloc._options import Rules, Start
from cardrules.samloc._play import Table, first_table
from cardrules.samloc._result import Combination, Result
from cardrules.samloc._scoring import Account, chops_owed, ending_of, is_cong, pay_round, settle
from cardrules.samloc._view import View

_CALLS: Final[tuple[Action, ...]] = (NO_SAM, SAM)


@final
class State(core.State):
    """A position in Sâm lốc."""

    __slots__ = ("_at_fault", "_dealt", "_table")

    def __init__(
        self,
        before: core.State | Setup,
        seat: Small,
        action: core.Action | None,
        dealt: Hands,
        table: Table,
        at_fault: Small,
    ) -> None:
        super().__init__(before, seat, action, table.turn, table.is_over)
        self._dealt: Final = dealt
        self._table: Final = table
        self._at_fault: Final = at_fault  # while the deal goes on, only at risk of paying

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._table.agreed.rules

    @property
    def results(self) -> tuple[Result, ...]:
        """One result for each deal finished since the start."""
        return results_of(self)

    @property
    def opening(self) -> bool:
        """Whether this is an opening deal, which the holder of the lowest card leads."""
        return self._table.agreed.is_opening

    @property
    def leader(self) -> int | None:
        """The seat that leads this deal unless sâm is called; ``None`` with an instant win."""
        return seat_or_none(self._table.agreed.leader)

    @property
    def is_calling(self) -> bool:
        """Whether seats may still call sâm."""
        return self._table.asking is not None

    @property
    def sam_caller(self) -> int | None:
        """The seat that called sâm, if one did."""
        return seat_or_none(self._table.caller)

    @property
    def to_beat(self) -> Combination | None:
        """The play on the table; ``None`` when a round is about to be led."""
        return combination_to_beat(self._table)

    @property
    def last_player(self) -> int | None:
        """The seat that made the play on the table."""
        return player_to_beat(self._table)

    @property
    def out_of_round(self) -> tuple[int, ...]:
        """The seats that have passed in this round."""
        return seats_out(self._table)

    @property
    def played(self) -> CardSet:
        """Every card played in this deal."""
        return FRENCH.from_mask(self._table.gone)

    @property
    def cong_streaks(self) -> tuple[int, ...]:
        """For each seat, how many finished deals running it has been cóng."""
        streaks: tuple[int, ...] = setup_of(self).start.cong_streaks
        return streaks_after(streaks, self._cong()) if self._table.is_over else streaks

    @property
    def payments(self) -> tuple[Payment, ...]:
        """This deal's payments so far: a round's chops are owed once it ends."""
        return (self._account() if self._table.is_over else chops_owed(self._table)).payments()

    def hook_hand(self, seat: int) -> CardSet:
        return CardSet(FRENCH, cards_held(self, seat))

    def hook_waiting(self) -> tuple[int, ...]:
        asking = self._table.asking
        return (self.turn,) if asking is None else asking.waiting

    def hook_may_be_silent(self) -> bool:
        return self._table.may_be_silent()

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        table = self._table
        if table.asking is not None:
            return _CALLS if table.asking.awaits(seat) else ()
        if table.agreed.instant_winner != NOBODY:
            return (INSTANT_WIN,) if seat == table.turn else ()
        return table.choices(seat, cards_held(self, seat))

    def hook_apply(self, seat: int, action: core.Action) -> core.State | Violation | None:
        after = self._table.after(seat, action, cards_held(self, seat))
        if not isinstance(after, Table):
            return after
        return State(self, seat, action, self._dealt, after, self._fault_after(seat, action, after))

    def hook_points(self) -> tuple[int, ...]:
        return tuple(self._account().points)

    def hook_result(self) -> Result:
        account = self._account()
        points = tuple(account.points)
        return Result(
            self.deal_number,
            points,
            points,
            payments=account.payments(),
            ending=ending_of(self._table),
            winner=self.turn,
            cong=self._cong(),
            at_fault=seat_or_none(self._at_fault),
        )

    def hook_next_start(self) -> Start:
        start, had_sam = setup_of(self).start, self._table.caller != NOBODY
        return next_start(self.rules, start, self.scores, self.turn, had_sam, self._cong())

    def hook_key(self) -> Hashable:
        table = self._table
        if table.latest is None:
            leader = table.agreed.leader if table.caller == NOBODY else NOBODY
            waiting = () if table.asking is None else table.asking.waiting
            return table.caller, leader, table.owes_lowest_card(), waiting
        debts = tuple(chops_owed(table).points)
        if table.to_beat is None:
            return table.caller, debts, self._at_fault
        combo, running = table.to_beat.combo, Account(table.agreed.players)
        pay_round(running, table.to_beat, table.agreed.rules)
        play = (combo.kind, combo.size, table.agreed.climbing.height(combo), table.to_beat.seat)
        return table.caller, debts, self._at_fault, play, table.out, running.payments()

    def hook_info_key(self, seat: int | None) -> bytes | None:
        return None if self._table.is_over else history_key(self._table) + dealt_key(self, seat)

    def hook_position(self) -> Hashable:
        # All that matters of a streak is whether this deal can take it to two or more.
        can_lead = self.rules.cong_leads and self._table.caller == NOBODY
        streaks = enumerate(self.cong_streaks)
        at_stake = [can_lead and run > 0 and is_cong(cards_held(self, s)) for s, run in streaks]
        return self.hook_key(), tuple(at_stake)

    def hook_view_type(self) -> type[View]:
        return View

    def _account(self) -> Account:
        hands = [int(cards_held(self, seat)) for seat in range(self._table.agreed.players)]
        return settle(self._table, hands, self._at_fault)

    def _cong(self) -> tuple[int, ...]:
        """Return the seats that pay, in the finished deal, for having played no card."""
        if ending_of(self._table) != "out":
            return ()
        return tuple(
            [seat for seat in range(self._table.agreed.players) if is_cong(cards_held(self, seat))]
        )

    def _fault_after(self, seat: Small, action: core.Action, after: Table) -> Small:
        """A seat pays for all if its fault is followed at once by the next seat going out."""
        if not after.is_over:
            table = self._table
            if table.is_on_duty(seat) and table.is_a_fault(
                seat, cards_held(self, seat), move_of(action)
            ):
                return seat
            return NOBODY
        is_next = seat == next_seat(self._at_fault, after.agreed.players)
        return self._at_fault if is_next and ending_of(after) == "out" else NOBODY


def table_of(state: State) -> Table:
    """Return what every seat sees of a state."""
    return state._table


def cards_held(state: State, seat: Small) -> Mask:
    """Return the hand of *seat*."""
    return without(state._dealt.of(seat), state._table.gone)


def cards_dealt(state: State, seat: Small) -> Mask:
    """Return the cards that *seat* was dealt."""
    return state._dealt.of(seat)


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    rules, hands = setup.rules, setup.hands
    agreed = agreed_on(rules, leader_by_right(rules, setup.start, setup.fields), hands)
    return State(setup, 0, None, Hands(hands), first_table(agreed), NOBODY)
