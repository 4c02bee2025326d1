"""Plays a recorded deal by the game's rules, supplying passes left out, and checks its claims."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from cardrules.cards import Small
from cardrules.core import PASS, Game, Hidden, Move, Rules, Setup, Start, State, Terms, Violation
from cardrules.core._dealing import Hands, Sizes, begin_deal
from cardrules.core._moving import advance, refusal, successor
from cardrules.core._secrets import Secrets, share, shares_of
from cardrules.core._sight import Sight, next_start, outcome_of, state_after, state_of
from cardrules.core._turns import why_not_by
from cardrules.core._values import Ledger
from cardrules.deduction._detective import Claim, agree
from cardrules.deduction._detectives import Logged, detective_of
from cardrules.kit._tricks import Tricks
from cardrules.records import _faults as faults
from cardrules.records._deal import RecordedDeal
from cardrules.records._faults import DEAL_UNFINISHED, Fault, broken, shown

NO_SEATS: Final[frozenset[int]] = frozenset()
_PASS: Final[Move] = PASS


class Origin:
    """The match as it stood before a deal. The scores of the ``doubted`` seats are assumed.

    A deal that is played ``in_place`` leaves a state with no history.
    """

    def __init__(self, game: Game, rules: Rules, seed: str, start: Start, in_place: bool) -> None:
        self.game: Final = game
        self.rules: Final = rules
        self.seed: Final = seed
        self.start: Final = start
        self.in_place: Final = in_place
        self.doubted = NO_SEATS
        self.first_ply = 0
        self.deal_seed: str | None = None
        self.earlier: Sight | None = None
        self.ledger: Ledger | None = None

    def starting(self, start: Start) -> "Origin":
        """Return the same match with another start."""
        other = Origin(self.game, self.rules, self.seed, start, self.in_place)
        other.doubted, other.first_ply = self.doubted, self.first_ply
        other.earlier, other.ledger, other.deal_seed = self.earlier, self.ledger, self.deal_seed
        return other

    def begin(self, hands: Hands | None, fields: Mapping[str, Any], sizes: Sizes = ()) -> Any:
        """Return the first state of the deal with these cards, in hands of any *sizes* given."""
        terms = Terms(self.game, self.rules, self.start, fields, self.first_ply)
        terms.ledger = self.ledger
        setup = Setup(self.seed, self.earlier, self.deal_seed)
        return begin_deal(terms, setup, hands, fields, sizes)

    def undoubted(self, scores: Claim) -> Claim:
        """Return the *scores* but for those of the doubted seats."""
        return tuple([None if seat in self.doubted else n for seat, n in enumerate(scores)])

    def checkable(self, totals: Claim) -> Claim:
        """Return the *totals* but for those that would be checked against an assumed score."""
        is_sure = not self.doubted or detective_of(self.game).scores_bear_on_play
        return totals if is_sure else self.undoubted(totals)


class Replay:
    """How far the steps of a deal go from its *first* state.

    ``state`` is the last good one, and ``reach`` counts the steps taken, whose ``seats`` may be
    noted. A refusal sets ``violation``, with ``seat`` if it is of the next step. A face-down card
    sets ``is_cut_short``.
    """

    def __init__(
        self, first: Sight, steps: list[Any], must_end: bool, in_place: bool, notes_seats: bool
    ) -> None:
        self.state: Any = first
        self.reach = 0
        self.seats: Final[list[int] | None] = [] if notes_seats else None
        self.violation: Violation | None = None
        self.seat: int | None = None
        self.is_cut_short = False
        while (step := self._take_turns(steps, in_place)) is not None:
            if not self._take(step[0], step[1]):
                break
        if must_end and step is None:
            self._finish()

    def fault(self) -> Fault | None:
        """Return the refusal that the replay met, if any."""
        if self.violation is None:
            return None
        return broken(self.violation, None if self.seat is None else self.reach, self.seat)

    def _take_turns(self, steps: list[Any], in_place: bool) -> Any:
        """Take the usual steps, which are legal and in turn. Return any that comes next."""
        state: Sight = self.state
        table, secrets, seats = state._table, state._secrets, self.seats
        may_rush = in_place and seats is None
        at: Small = self.reach
        total: Small = len(steps)
        while at < total and not table.is_over:
            step: tuple[Any, ...] = steps[at]  # typed more closely, it would be copied
            named: int | None = step[0]
            move: Move = step[1]
            seat = table.turn
            if named is not None and named != int(seat):
                break
            if refusal(table, seat, table.hand(seat, secrets), move) is not None:
                break
            if not in_place:
                table = successor(table, seat, move)
            secrets = advance(table, secrets, seat, move)
            if seats is not None:
                seats.append(seat)
            at += 1
            if may_rush and table._plain_plays() > 0 and isinstance(table, Tricks):
                at = _rush(table, secrets, steps, at)
        self.state, self.reach = state_of(table, secrets, state._setup), at
        return steps[at] if at < total else None

    def _take(self, given: int | None, action: Move) -> bool:
        state: Sight = self.state
        logged = action if isinstance(action, Logged) else None
        while True:
            seat = int(state._table.turn) if given is None else given
            move = state._table._resolve(action if logged is None else logged.meant)
            outcome = why_not_by(state, seat, move)
            if logged is not None and (outcome is None or outcome._refusal.rests_on == "hand"):
                outcome = logged.why_false(state._table, state._secrets, seat) or outcome
            if outcome is None:
                self.violation = self.seat = None
                self.state, self.reach = state_after(state, seat, move), self.reach + 1
                if self.seats is not None:
                    self.seats.append(seat)
                return True
            if isinstance(action, Hidden) and not state._table.is_over:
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
        state: Sight | None = self.state
        while state is not None and not state._table.is_over:
            self.violation = DEAL_UNFINISHED(turn=state._table.turn)
            state = _after_silence(state)
        if state is not None:
            self.state, self.violation = state, None


def _rush(table: Tricks, secrets: Secrets, steps: list[Any], at: Small) -> Small:
    """Take the plain plays from index *at* while they are legal, and return the next index."""
    hands, end = shares_of(table._hands(secrets)), min(at + table._plain_plays(), len(steps))
    while at < end:
        step: tuple[Any, ...] = steps[at]
        named: int | None = step[0]
        move: Move = step[1]
        playable = table.playable(share(hands, table.turn) & ~table.gone)
        is_in_turn = named is None or named == int(table.turn)
        if not (is_in_turn and move.verb == "play" and move.mask & playable):
            break
        table.rush(move.mask)
        at += 1
    return at


def _after_silence(state: Sight) -> Sight | None:
    table = state._table
    if table.is_over or not table._may_be_silent():
        return None
    after: Sight = state_after(state, table.turn, _PASS)
    return after


class Finding:
    """What checking a deal from one origin came to.

    ``reach`` is how many actions were found good. ``state`` is the last good state, unless
    it would hold guessed cards. Failing that, ``fitted`` is the last state of a guess that
    fitted, if every such guess scores alike. Failing that, ``starts`` are those that the next
    deal may have: none if the match is over, and ``None`` if there is no telling. In them, the
    scores of the ``doubted`` seats are assumed.
    """

    def __init__(
        self,
        fault: Fault | None = None,
        reach: int = -1,
        state: State | None = None,
        fitted: State | None = None,
        unchecked: Sequence[str] = (),
    ) -> None:
        self.fault = fault
        self.reach: Final = reach
        self.state = state
        self.fitted: Final = fitted
        self.unchecked = unchecked
        self.starts: list[Start] | None = None
        self.doubted: frozenset[int] = NO_SEATS

    def next_starts(self) -> list[Start] | None:
        """Return the starts that the next deal may have, however much of this one is known."""
        end = self.state or self.fitted
        if end is None:
            return self.starts
        return [next_start(end)] if end.is_deal_over and not end.is_over else []


def false_claim(end: State, deal: RecordedDeal, origin: Origin) -> Fault | None:
    """Return any fault in what is claimed for a deal that was played to this *end*."""
    points, totals = deal.points, deal.totals
    if deal.stop is not None and not end._table._is_stopped():
        return None  # they are claimed for what follows the stop
    scored = () if points is None else outcome_of(end).points
    if points is not None and points != scored and not agree(points, scored):
        return broken(faults.WRONG_POINTS(claimed=shown(points), points=scored))
    if totals is not None and not agree(origin.checkable(totals), end.scores):
        sure = shown(origin.undoubted(end.scores))
        return broken(faults.WRONG_TOTALS(claimed=shown(totals), totals=sure))
    return None


def check_sum(totals: Claim, total: int) -> None:
    """Refuse totals that do not keep the sum that they began with, whatever is unknown."""
    if None not in totals and sum(filter(None, totals)) != total:
        raise broken(faults.TOTALS_DO_NOT_BALANCE(claimed=totals, total=total))
