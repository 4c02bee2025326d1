"""The rule book of Sâm lốc: the calls, who is asked, and what may be played."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Final, NamedTuple

from cardrules.cards import FRENCH
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, index_of
from cardrules.core import CARD_NOT_HELD, NOT_YOUR_TURN, PASS, Move, Table, Terms, Violation, owner
from cardrules.core._refusals import ALREADY_ANSWERED, CALLS_FIRST
from cardrules.core._secrets import Secrets
from cardrules.core._table import seats_from
from cardrules.samloc import _combinations as kinds, _refusals as refuse, _scoring as scoring
from cardrules.samloc._actions import INSTANT_WIN, NO_SAM, SAM
from cardrules.samloc._combinations import TWOS, Climbing, kind_of, powers, weakest
from cardrules.samloc._listing import ONLY_PASS, answers, free_chops, leads, pass_or_single, play_of
from cardrules.samloc._options import Rules, Start
from cardrules.samloc._result import Result
from cardrules.samloc._scoring import NOBODY, Chop, Finish, Round, chops_owed

if TYPE_CHECKING:
    from cardrules.samloc._state import Position

_CALLS: Final[tuple[Move, ...]] = (NO_SAM, SAM)


class Duty(NamedTuple):
    """Before a seat with one card, a ``seat`` played a ``single``, or passed on it."""

    seat: int
    single: Move


class SamLoc(Table):
    """The table of Sâm lốc. Once the deal is over, ``turn`` is its winner.

    A deal has a ``leader`` or an ``instant_winner``, and ``awaited`` may yet call sâm. The play
    ``to_beat`` is that of ``last_player``, and the seats ``out`` have passed in this round.
    ``chops`` are this round's, and ``rounds`` those of the rounds that have ended.
    """

    def __init__(self, terms: Terms, last: "SamLoc | None") -> None:
        super().__init__(terms, last)
        if last is None:
            self.climbing: Climbing = Climbing(terms.rules)
            self.is_opening: bool = self.by_right() is None
            self.leader: Small = NOBODY
            self.instant_winner: Small = NOBODY
            self.caller: Small = NOBODY
            self.to_beat: Move | None = None
            self.last_player: Small = NOBODY
            self.out: Mask = 0
            self.chops: Round = ()
            self.rounds: tuple[Round, ...] = ()
            self.duty: Duty | None = None
        else:
            self.climbing, self.is_opening = last.climbing, last.is_opening
            self.leader, self.instant_winner = last.leader, last.instant_winner
            self.caller, self.to_beat = last.caller, last.to_beat
            self.last_player, self.out = last.last_player, last.out
            self.chops, self.rounds, self.duty = last.chops, last.rounds, last.duty

    def _copy(self) -> "SamLoc":
        return SamLoc(self._terms, self)

    @property
    def rules(self) -> Rules:
        rules: Rules = self._terms.rules
        return rules

    # How a deal opens.

    def begin(self) -> None:
        self.must_look = True

    def by_right(self) -> int | None:
        """Return the seat that leads whatever it holds, or ``None`` in an opening deal."""
        return scoring.leader_by_right(self.rules, self.start, self._terms.fields)

    def look(self, secrets: Secrets) -> tuple[int, int]:
        """Announce the leader, or else who wins as dealt. The lowest card leads an opening deal."""
        leader = self.by_right()
        if leader is None:
            leader = owner(secrets._dealt, weakest(secrets._dealt[0]))
        if not self.rules.instant_wins:
            return leader, NOBODY
        best, winner = kinds.NO_WIN, NOBODY
        for seat in seats_from(leader, self.players):  # of equal wins, the first from the leader
            kind = kinds.instant_win(secrets.dealt(seat), self.climbing)
            if kind > best:
                best, winner = kind, seat
        return leader if winner == NOBODY else NOBODY, winner

    def hear(self, told: tuple[int, int]) -> None:
        """An instant win is shown at once. Else each seat, from the leader, may call sâm."""
        self.leader, self.instant_winner = told
        if self.instant_winner == NOBODY:
            self.ask(bit(self.players) - 1, self.leader)
        else:
            self.turn = self.instant_winner

    def _set_up(self, position: "Position") -> None:
        """A position lies after the first play. Its last chops go on if they made the play."""
        last, leader, to_beat = position.last_player, self.by_right(), position.to_beat.mask
        self.turn, self.gone = position.turn, position.played.mask
        self.leader = NOBODY if leader is None else leader
        self.caller = NOBODY if position.sam_caller is None else position.sam_caller
        self.out = sum([1 << seat for seat in position.out_of_round])
        self.rounds = tuple([scoring.chops_in(chain) for chain in position.chops])
        if last is not None:
            play = play_of(to_beat)
            self.to_beat, self.last_player = play, last
            if self.after(last) == self.turn:
                self.duty = self.duty_of(last, play)
            if self.rounds and kinds.is_chop(play):
                latest = self.rounds[-1][-1]
                if latest.seat == last and latest.cards in (0, to_beat):
                    self.rounds, self.chops = self.rounds[:-1], self.rounds[-1]
        if position.passed_on and self.rules.duty_on_pass:
            before = (position.turn - 1) % self.rules.players
            self.duty = self.duty_of(before, play_of(position.passed_on.mask))

    def _why_not_hand(self, seat: Small, hand: Mask) -> str | None:
        return None if self.climbing.may_leave(hand) else str(refuse.LEAVES_ONLY_TWOS(seat=seat))

    # What may be played.

    def is_out(self, seat: Small) -> bool:
        """Say whether *seat* has passed in this round."""
        return self.out & bit(seat) != 0

    def may_play_any(self, seat: Small) -> bool:
        """The seat whose turn it is may play, unless it is out of the round."""
        return seat == self.turn and not self.is_out(seat)

    def may_chop_freely(self, seat: Small) -> bool:
        """Four pairs may beat another seat's play at once, out of turn or after a pass."""
        return self.to_beat is not None and seat != self.last_player and self.climbing.pair_runs

    def is_fresh(self) -> bool:
        """Say whether the first play is yet to come. In a position it never is."""
        return not self.gone and self._terms.position is None

    def owes_lowest_card(self) -> bool:
        """An opening deal's first play must contain the lowest card, unless sâm was called."""
        is_first = self.is_fresh() and self.caller == NOBODY
        return is_first and self.is_opening and self.rules.opening_card

    def card_owed(self, hand: Mask) -> Mask:
        """Return the card that the play must contain, if any. The leader has the lowest dealt."""
        return weakest(hand) if self.owes_lowest_card() else NO_CARDS

    def plays(self, seat: Small, hand: Mask) -> list[Move]:
        """Return the legal plays of *seat*, once the calls are over."""
        climbing, to_beat, owed = self.climbing, self.to_beat, self.card_owed(hand)
        if self.may_play_any(seat):
            found = leads(climbing, hand) if to_beat is None else answers(climbing, hand, to_beat)
        elif to_beat is not None and self.may_chop_freely(seat):
            found = free_chops(climbing, hand, to_beat)
        else:
            return []
        if not owed and climbing.may_leave(hand & TWOS):
            return found
        plays: list[Move] = found
        return [p for p in plays if not owed & ~p.mask and climbing.may_leave(hand & ~p.mask)]

    def moves(self, seat: Small, hand: Mask) -> tuple[Move, ...]:
        if self.awaited:
            return _CALLS if self.awaited & bit(seat) else ()
        if self.instant_winner != NOBODY:
            return (INSTANT_WIN,) if seat == self.turn else ()
        to_beat = self.to_beat
        if to_beat is None or seat != self.turn:
            return tuple(self.plays(seat, hand))
        # Only a seat in the round is asked about a single that cannot be chopped.
        is_plain_single = kind_of(to_beat) == kinds.SINGLE and not kinds.invites_four_pairs(to_beat)
        if is_plain_single and self.climbing.may_leave(hand & TWOS):
            return pass_or_single(hand, self.climbing.top_to_beat(kinds.SINGLE, to_beat))
        plays = self.plays(seat, hand)
        return ONLY_PASS + tuple(plays) if plays else ONLY_PASS

    def _may_be_silent(self) -> bool:
        """A record need not say that a seat declined to call, or to play four pairs."""
        return self.awaited != 0 or self.is_out(self.turn)

    def _resolve(self, move: Move) -> Move:
        return NO_SAM if move is PASS and self.awaited else move

    # Why not something else.

    def why_not(self, seat: Small, hand: Mask, move: Move) -> Violation | None:
        if move.verb == "pass":
            return self.why_not_call(seat) if self.awaited else self.why_not_pass(seat)
        if move.verb == "play":
            return CALLS_FIRST() if self.awaited else self.why_not_play(seat, hand, move)
        if move.verb == "sam":
            return self.why_not_call(seat)
        return None if seat == self.instant_winner else refuse.NO_INSTANT_WIN(seat=seat)

    def why_not_call(self, seat: Small) -> Violation | None:
        """Each seat answers once, before play begins."""
        if self.awaited:
            return None if self.awaited & bit(seat) else ALREADY_ANSWERED(seat=seat)
        return refuse.TOO_LATE_FOR_SAM() if self.instant_winner == NOBODY else self.not_now(seat)

    def why_not_pass(self, seat: Small) -> Violation | None:
        """Only the seat that is asked may pass, and a leader must play."""
        if self.instant_winner != NOBODY or seat != self.turn:
            return self.not_now(seat)
        return refuse.LEADER_MUST_PLAY(seat=seat) if self.to_beat is None else None

    def why_not_play(self, seat: Small, hand: Mask, play: Move) -> Violation | None:
        """A seat leads any combination that it holds, or beats the play on the table."""
        climbing, to_beat, owed = self.climbing, self.to_beat, self.card_owed(hand)
        is_free = kind_of(play) == kinds.FOUR_PAIRS and self.may_chop_freely(seat)
        if self.instant_winner != NOBODY or not (is_free or self.may_play_any(seat)):
            return self.not_now(seat)
        if not climbing.allows(play):
            return refuse.NOT_A_COMBINATION()
        if play.mask & ~hand:
            return CARD_NOT_HELD(seat=seat, cards=FRENCH.from_mask(play.mask & ~hand))
        if to_beat is not None and not climbing.beats(play, to_beat):
            return _why_not_beaten(play, to_beat)
        if owed & ~play.mask:
            return refuse.OPENING_CARD_MISSING(card=FRENCH.at(index_of(owed)))
        return None if climbing.may_leave(hand & ~play.mask) else refuse.LEAVES_ONLY_TWOS(seat=seat)

    def not_now(self, seat: Small) -> Violation:
        """Return why it is not for *seat* to act."""
        if self.instant_winner != NOBODY:
            return refuse.INSTANT_WIN_FIRST(turn=self.turn)
        if self.is_out(seat):
            return refuse.OUT_OF_ROUND(seat=seat)
        return NOT_YOUR_TURN(seat=seat, turn=self.turn)

    # How the table changes.

    def play(self, seat: Small, move: Move) -> None:
        if move.mask:
            self.put_down(seat, move)
        elif self.to_beat is not None:
            self.pass_on(seat, self.to_beat)
        elif self.instant_winner != NOBODY:
            self.is_over = True
        elif move.verb == "sam":  # the first call ends the round, and takes the lead
            self.awaited, self.caller, self.turn = 0, seat, seat
        else:
            self.answered(seat)
            if not self.awaited:
                self.turn = self.leader

    def pass_on(self, seat: Small, play: Move) -> None:
        """A seat that passes is out of the round."""
        duty = self.duty_of(seat, play)
        self.duty = duty if duty and self.rules.duty_on_pass and not self.is_out(seat) else None
        self.out |= bit(seat)
        self.ask_after(seat, play)

    def put_down(self, seat: Small, play: Move) -> None:
        """The deal ends when a seat goes out, or beats the sâm caller. Else the next is asked."""
        if self.to_beat is not None and kinds.is_chop(play):
            self.chops += (Chop(self.last_player, seat, kinds.is_twos(self.to_beat, 2), play.mask),)
        self.to_beat, self.last_player = play, seat
        if not self.climbing.pass_lasts:  # each play puts every seat back in the round
            self.out = 0
        if self.hand_size(seat) and (self.caller == NOBODY or self.caller == seat):
            self.duty = self.duty_of(seat, play)
            self.ask_after(seat, play)
            return
        has_lost = not self.hand_size(seat) and self.climbing.loses_with(play.mask)
        self.is_over, self.out, self.turn = True, 0, self.after(seat) if has_lost else seat
        if self.duty is not None and (self.after(self.duty.seat) != seat or has_lost):
            self.duty = None

    def ask_after(self, seat: Small, play: Move) -> None:
        """Ask the next seat in the round, or one that could hold four pairs to beat the *play*.

        When nobody is left to ask, its player leads a new round.
        """
        asks_all = self.climbing.pair_runs and kinds.invites_four_pairs(play)
        self.turn = self.after(seat)
        while self.turn != self.last_player:
            if not self.is_out(self.turn) or (asks_all and self.hand_size(self.turn) >= 8):
                return
            self.turn = self.after(self.turn)
        self.to_beat, self.last_player, self.out = None, NOBODY, 0
        if self.chops:
            self.rounds, self.chops = self.rounds + (self.chops,), ()

    def duty_of(self, seat: Small, play: Move) -> Duty | None:
        """Báo 1: note a single played or passed on while the next seat holds one card."""
        if self.hand_size(self.after(seat)) != 1 or kind_of(play) != kinds.SINGLE:
            return None
        return Duty(seat, play) if self.rules.last_card_duty and self.caller == NOBODY else None

    # The end of the deal.

    def at_fault(self, secrets: Secrets) -> Small:
        """Return the seat on duty if it kept a higher single. It pays if the next goes out now.

        The ban on keeping only 2s excuses nobody: where it bars a single, a 2 would do.
        """
        if self.duty is None:
            return NOBODY
        seat: Small = self.duty.seat
        needed = self.climbing.top_to_beat(kinds.SINGLE, self.duty.single)
        return seat if powers(self.hand(seat, secrets)) >> needed else NOBODY

    def finish(self, secrets: Secrets | None = None) -> Finish:
        """Return the last facts of the finished deal: with no *secrets*, only the public ones."""
        finish = Finish(self.rules, self.turn, self.last_player, self.caller)
        finish.rounds = self.rounds + (self.chops,) if self.chops else self.rounds
        if secrets is not None:
            finish.hands, finish.at_fault = self._hands(secrets), self.at_fault(secrets)
        return finish

    def unplayed(self) -> list[int]:
        """Return the seats that have played no card."""
        return [seat for seat in range(self.players) if self.hand_size(seat) == 10]

    def streaks(self) -> tuple[int, ...]:
        """Return the runs of cóng. Only a deal that is played to its end changes them."""
        before: tuple[int, ...] = self.start.cong_streaks
        if not self.is_over or self._is_stopped():
            return before
        cong = self.unplayed() if self.finish().ending() == "out" else []
        return scoring.streaks_after(before, cong)

    def points(self, secrets: Secrets) -> list[int]:
        return self.finish(secrets).account().points

    def _result(self, secrets: Secrets, points: tuple[int, ...]) -> Result:
        if self._is_stopped():
            return scoring.stopped_result(self.start.deal_number, points)
        return self.finish(secrets).result(self.start.deal_number)

    def _next_start(self, scores: tuple[int, ...]) -> Start:
        """The deal after a stopped one is an opening deal."""
        had_sam = self.caller != NOBODY
        leader = None if self._is_stopped() else scoring.next_leader(self.rules, self.turn, had_sam)
        return Start(scores, self.start.deal_number + 1, leader, self.streaks())

    def _key(self, secrets: Secrets) -> Hashable:
        if self.is_fresh():
            leader = self.leader if self.caller == NOBODY else NOBODY
            return self.caller, leader, self.owes_lowest_card(), self.awaited
        debts, play = tuple(chops_owed(self.rounds, self.rules).points), self.to_beat
        if play is None:
            return self.caller, debts, self.at_fault(secrets)
        needed = self.climbing.top_to_beat(kind_of(play), play)
        on_table = kind_of(play), play._size, needed, self.last_player
        owed = tuple(chops_owed((self.chops,), self.rules).points) if self.chops else ()
        running = (owed, len(self.chops)) if any(owed) else None
        return self.caller, debts, self.at_fault(secrets), on_table, self.out, running

    def _bears_later(self) -> Hashable:
        """All that matters of a run of cóng is whether this deal can take it to two or more."""
        can_lead = self.rules.cong_leads and self.caller == NOBODY
        return tuple([s for s in self.unplayed() if can_lead and self.start.cong_streaks[s]])


def _why_not_beaten(play: Move, other: Move) -> Violation:
    cards = FRENCH.from_mask(other.mask)
    if kind_of(play) != kind_of(other):
        return refuse.WRONG_KIND(kind=kinds.combination_of(play), cards=cards)
    if play._size != other._size:
        return refuse.WRONG_LENGTH(length=other._size)
    return refuse.TOO_LOW(cards=cards)
