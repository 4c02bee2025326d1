"""A position in Sâm lốc, and how each action changes it."""

from collections.abc import Hashable
from typing import Final, cast, final

from cardrules._native import i64, mypyc_attr
from cardrules.cards._bits import bit, count
from cardrules.cards._cards import FRENCH, CardSet
from cardrules.core import _action, _state
from cardrules.core._actions import PASS, Pass
from cardrules.core._calling import CallingRound, calling_round
from cardrules.core._refusals import CALLS_FIRST, CARD_NOT_HELD, NOT_YOUR_TURN
from cardrules.core._results import Payment, net
from cardrules.core._setup import Setup
from cardrules.core._violations import Violation
from cardrules.samloc import _refusals as refuse
from cardrules.samloc._actions import INSTANT_WIN, SAM, Action, InstantWin, Play, Sam
from cardrules.samloc._combinations import FOUR_PAIRS, SINGLE, Combo
from cardrules.samloc._hands import Hands
from cardrules.samloc._options import Rules, Start
from cardrules.samloc._plays import Plays
from cardrules.samloc._result import Combination, Ending, Result
from cardrules.samloc._scoring import bills, each_pays, is_cong
from cardrules.samloc._view import View

_NOBODY: Final = -1
_PASS_TYPE: Final[object] = Pass
_PLAY_TYPE: Final[object] = Play
_CALLS: Final[tuple[Action, ...]] = (PASS, SAM)


@final
@mypyc_attr(acyclic=True)
class State(_state.State):
    """A position in Sâm lốc."""

    __slots__ = ("_caller", "_calling", "_gone", "_hands", "_out", "_player", "_table")

    def __init__(
        self,
        before: _state.State | Setup,
        seat: i64,
        action: _action.Action | None,
        turn: i64,
        is_deal_over: bool,
        hands: Hands,
        calling: CallingRound | None,
        caller: i64,
        gone: i64,
        table: Combo | None,
        player: i64,
        out: i64,
    ) -> None:
        super().__init__(before, seat, action, turn, is_deal_over)
        self._hands: Final = hands
        self._calling: Final = calling
        self._caller: Final = caller
        self._gone: Final = gone
        self._table: Final = table
        self._player: Final = player  # who made the play on the table
        self._out: Final = out  # a bit for each seat that is out of the round

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return cast("Rules", self._setup.rules)

    @property
    def results(self) -> tuple[Result, ...]:
        """One result for each deal finished since the start."""
        return self._results()

    @property
    def leader(self) -> int | None:
        """The seat that leads this deal unless sâm is called; ``None`` with an instant win."""
        return self._hands.leader if self._hands.instant_winner is None else None

    @property
    def is_calling(self) -> bool:
        """Whether seats may still call sâm."""
        return self._calling is not None

    @property
    def sam_caller(self) -> int | None:
        """The seat that called sâm, if one did."""
        return None if self._caller == _NOBODY else int(self._caller)

    @property
    def to_beat(self) -> Combination | None:
        """The play on the table; ``None`` when a round is about to be led."""
        return None if self._table is None else self._table.public()

    @property
    def last_player(self) -> int | None:
        """The seat that made the play on the table."""
        return None if self._table is None else int(self._player)

    @property
    def out_of_round(self) -> tuple[int, ...]:
        """The seats that have passed in this round."""
        return tuple([seat for seat in range(len(self._hands.dealt)) if self._is_out(seat)])

    @property
    def played(self) -> CardSet:
        """Every card played in this deal."""
        return CardSet(FRENCH, self._gone)

    @property
    def cong_streaks(self) -> tuple[int, ...]:
        """For each seat, how many finished deals running it has been cóng."""
        streaks = cast("Start", self._setup.start).cong_streaks
        if not self._is_deal_over:
            return streaks
        cong = self.hook_result().cong
        return tuple([streak + 1 if seat in cong else 0 for seat, streak in enumerate(streaks)])

    @property
    def payments(self) -> tuple[Payment, ...]:
        """This deal's payments so far: a round's chops are owed once it ends."""
        if self._is_deal_over:
            return self.hook_result().payments
        return tuple([payment for payment in self._chops()[0] if payment.amount])

    def _hand(self, seat: int) -> i64:
        return self._hands.dealt[seat]._mask & ~self._gone

    def _is_out(self, seat: int) -> bool:
        return self._out & bit(seat) != 0

    def _is_opening(self) -> bool:
        return not self._gone and self._caller == _NOBODY

    def _may_play_any(self, seat: int) -> bool:
        return seat == self._turn and not self._is_out(seat)

    def _may_chop_freely(self, seat: int) -> bool:
        return self._table is not None and seat != self._player

    def hook_hand(self, seat: int) -> CardSet:
        return CardSet(FRENCH, self._hand(seat))

    def hook_waiting(self) -> tuple[int, ...]:
        return (self.turn,) if self._calling is None else self._calling.waiting

    def hook_may_be_silent(self) -> bool:
        return self._calling is not None or self._is_out(self._turn)

    def hook_legal(self, seat: int) -> tuple[Action, ...]:
        hands, table = self._hands, self._table
        if hands.instant_winner is not None:
            return (INSTANT_WIN,) if seat == self._turn else ()
        if self._calling is not None:
            return _CALLS if self._calling.awaits(seat) else ()
        may_pass = table is not None and seat == self._turn
        plays = Plays(hands, self._hand(seat), table, self._is_opening(), may_pass)
        if self._may_play_any(seat):
            plays.add_all()
        elif self._may_chop_freely(seat):
            plays.add_pair_runs(4)
        return plays.listed()

    def hook_apply(self, seat: int, action: _action.Action) -> _state.State | Violation | None:
        kind: object = type(action)
        if kind is _PASS_TYPE:
            return self._instant_win_first() or self._pass(seat, action)
        if kind is _PLAY_TYPE:
            return self._instant_win_first() or self._play(seat, action)
        if kind is Sam:
            return self._instant_win_first() or self._call_sam(seat, action)
        if kind is InstantWin:
            if seat != self._hands.instant_winner:
                return refuse.NO_INSTANT_WIN(seat=seat)
            return self._before_play(seat, action, seat, None, _NOBODY, True)
        return None

    def _instant_win_first(self) -> Violation | None:
        winner = self._hands.instant_winner
        return None if winner is None else refuse.INSTANT_WIN_FIRST(turn=winner)

    def _before_play(
        self,
        seat: int,
        action: _action.Action,
        turn: int,
        calling: CallingRound | None,
        caller: int,
        is_over: bool,
    ) -> _state.State:
        hands = self._hands
        return State(self, seat, action, turn, is_over, hands, calling, caller, 0, None, _NOBODY, 0)

    def _call_sam(self, seat: int, action: _action.Action) -> _state.State | Violation:
        if self._calling is None:
            return refuse.TOO_LATE_FOR_SAM()
        return self._calling.refusal(seat) or self._before_play(
            seat, action, seat, None, seat, False
        )

    def _pass(self, seat: int, action: _action.Action) -> _state.State | Violation:
        if self._calling is not None:
            calling = self._calling.answered(seat)
            turn = self._hands.leader if calling is None else calling.turn
            violation = self._calling.refusal(seat)
            return violation or self._before_play(seat, action, turn, calling, _NOBODY, False)
        if seat != self._turn:
            return self._out_of_turn(seat)
        if self._table is None:
            return refuse.LEADER_MUST_PLAY(seat=seat)
        out = self._out | bit(seat)
        return self._asking_on(seat, action, self._gone, self._table, self._player, out)

    def _out_of_turn(self, seat: int) -> Violation:
        if self._is_out(seat):
            return refuse.OUT_OF_ROUND(seat=seat)
        return NOT_YOUR_TURN(seat=seat, turn=self.turn)

    def _play(self, seat: int, action: _action.Action) -> _state.State | Violation:
        if self._calling is not None:
            return CALLS_FIRST()
        hands, table = self._hands, self._table
        combo = hands.climbing.allowed(action._ready)
        is_four_pairs = combo is not None and combo.kind == FOUR_PAIRS
        if not (self._may_play_any(seat) or (is_four_pairs and self._may_chop_freely(seat))):
            return self._out_of_turn(seat)
        if combo is None:
            return refuse.NOT_A_COMBINATION()
        hand, cards = self._hand(seat), combo.cards
        if cards & ~hand:
            return CARD_NOT_HELD(seat=seat, cards=CardSet(FRENCH, cards & ~hand))
        if table is not None and not hands.climbing.beats(combo, table):
            return _why_not_beaten(combo, table)
        rule = hands.bars(hand, cards, self._is_opening())
        if rule is not None:
            return (
                rule(seat=seat)
                if rule is refuse.LEAVES_ONLY_TWOS
                else rule(card=hands.opening_card)
            )
        gone, caller = self._gone | cards, self._caller
        if cards == hand or (caller != _NOBODY and caller != seat):
            return State(self, seat, action, seat, True, hands, None, caller, gone, combo, seat, 0)
        return self._asking_on(seat, action, gone, combo, seat, self._out)

    def _asking_on(
        self, seat: int, action: _action.Action, gone: i64, table: Combo, player: i64, out: i64
    ) -> _state.State:
        """Return the state in which the next seat is asked, or else *player* leads."""
        hands, caller = self._hands, self._caller
        asks_all = hands.climbing.pair_runs and table.invites_four_pairs()
        turn: i64 = seat
        while True:
            turn = turn + 1 if turn + 1 < hands.players else i64(0)
            if turn == player:
                return State(
                    self, seat, action, turn, False, hands, None, caller, gone, None, _NOBODY, 0
                )
            if not out & bit(turn) or (asks_all and count(self._hand(turn)) >= 8):
                return State(
                    self, seat, action, turn, False, hands, None, caller, gone, table, player, out
                )

    def _last_play(self) -> Combo | None:
        """Return the combination of the last action, if that was a play."""
        action = self._action
        if action is None or type(action) is not _PLAY_TYPE:
            return None
        combo: Combo = action._ready
        return combo

    def _has_just_chopped(self) -> bool:
        """Say whether the last action was a quad or a run of pairs that beat another play."""
        combo = self._last_play()
        return combo is not None and combo.is_chop() and self._before()._table is not None

    def _before(self) -> "State":
        return cast("State", self._previous)

    def _chops(self) -> tuple[list[Payment], Payment | None]:
        """Return the chops owed for rounds that have ended, and for the one in progress."""
        settled: list[Payment] = []
        running: Payment | None = None
        for step in self._path():
            state = cast("State", step)
            if state._has_just_chopped():
                beaten = state._before()._player
                owed = self.rules.chop_stake + (0 if running is None else running.amount)
                running = Payment(beaten, state._actor, owed, "chop")
            if running is not None and (state._table is None or state._is_deal_over):
                settled.append(running)
                running = None
        return settled, running

    def _is_a_fault(self) -> bool:
        """Say whether the last action broke the duty of báo 1."""
        if not self._gone or not self.rules.last_card_duty or self._caller != _NOBODY:
            return False
        before, seat = self._before(), self._actor
        single = self._last_play() or before._table
        if single is None or single.kind != SINGLE:
            return False
        if count(self._hand((seat + 1) % self._hands.players)) != 1:
            return False
        higher = Plays(self._hands, before._hand(seat), single, False, False)
        if before._may_play_any(seat):
            higher.add_all()
        return any([len(play.cards) == 1 for play in higher.listed()])

    def hook_result(self) -> Result:
        rules, winner, before = self.rules, self.turn, self._before()
        cong: tuple[int, ...] = ()
        at_fault: int | None = None
        ending: Ending
        if self._hands.instant_winner is not None:
            ending, owed = (
                "instant_win",
                each_pays(winner, rules.instant_win_stake, "instant_win", rules),
            )
        elif self._caller == winner:
            ending, owed = "sam_won", each_pays(winner, rules.sam_stake, "sam", rules)
        elif self._caller != _NOBODY:
            stake = rules.sam_stake * (rules.players - 1)
            ending, owed = "sam_lost", [Payment(self._caller, winner, stake, "sam_lost")]
        else:
            hands = self.hands
            if (before._actor + 1) % rules.players == winner and before._is_a_fault():
                at_fault = before._actor
            cong = tuple([seat for seat, hand in enumerate(hands) if is_cong(hand)])
            ending, owed = "out", self._chops()[0] + bills(hands, winner, at_fault, rules)
        payments = tuple([payment for payment in owed if payment.amount])
        points = net(payments, rules.players)
        return Result(self.deal_number, points, points, payments, ending, winner, cong, at_fault)

    def hook_points(self) -> tuple[int, ...]:
        return self.hook_result().points

    def hook_next_start(self) -> Start:
        reopens = self._caller != _NOBODY and self.rules.reopen_after_sam
        leader = None if reopens else self.turn
        return Start(self.scores, self.deal_number + 1, leader, self.cong_streaks)

    def hook_position(self) -> Hashable:
        hands, table = self._hands, self._table
        opening = (hands.leader, hands.opening_card, self.waiting) if self._is_opening() else None
        play = None
        if table is not None:
            top = table.top if self.rules.suits_rank else table.top >> 2
            play = (table.kind, table.size, top, self._player, self._out)
        settled, running = self._chops()
        debts = (net(settled, len(hands.dealt)), running, self._is_a_fault() and self._actor + 1)
        # All that matters of a streak is whether this deal can take it to two or more.
        streaks = zip(self.hands, self.cong_streaks, strict=True)
        can_lead = self.rules.cong_leads and self._caller == _NOBODY
        streaks_at_stake = tuple([can_lead and run > 0 and is_cong(hand) for hand, run in streaks])
        return self.is_calling, self._caller, opening, play, debts, streaks_at_stake

    def hook_view_type(self) -> type[View]:
        return View


def _why_not_beaten(play: Combo, table: Combo) -> Violation:
    cards = table.public().cards
    if play.kind != table.kind:
        return refuse.WRONG_KIND(kind=play.public(), cards=cards)
    if play.size != table.size:
        return refuse.WRONG_LENGTH(length=table.size)
    return refuse.TOO_LOW(cards=cards)


def begin(setup: Setup) -> State:
    """Return the first state of a deal."""
    hands = Hands(setup.hands, setup.rules, setup.start)
    turn, calling = hands.instant_winner, None
    if turn is None:
        turn, calling = hands.leader, calling_round(hands.players, hands.leader)
    return State(setup, 0, None, turn, False, hands, calling, _NOBODY, 0, None, _NOBODY, 0)
