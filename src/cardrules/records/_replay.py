"""Deals a recorded deal and plays its actions by the game's rules, supplying passes left out."""

from collections.abc import Mapping
from typing import Any, Final, TypeAlias

from cardrules.cards import CardSet, Small
from cardrules.core import PASS, Game, Hidden, Move, Rules, Setup, Start, Terms, Violation, advance
from cardrules.core._dealing import begin_deal, check_hands
from cardrules.core._moving import part_with, refusal, successor
from cardrules.core._secrets import Secrets, share, shares_of
from cardrules.core._sight import Sight, state_after, state_of
from cardrules.core._turns import why_not_by
from cardrules.core._values import Ledger
from cardrules.deduction._detectives import Logged
from cardrules.kit._tricks import Tricks
from cardrules.records._faults import DEAL_UNFINISHED, Fault, broken

_PASS: Final[Move] = PASS
Sizes: TypeAlias = tuple[int | None, ...]


class Origin:
    """The match as it stood before a deal. The scores of the ``doubted`` seats are assumed.

    Unless it ``keeps_tables``, the deal is played in place, and its state has no history.
    """

    def __init__(
        self, game: Game, rules: Rules, seed: str, start: Start, keeps_tables: bool
    ) -> None:
        self.game: Final = game
        self.rules: Final = rules
        self.seed: Final = seed
        self.start: Final = start
        self.keeps_tables: Final = keeps_tables
        self.doubted: frozenset[int] = frozenset()
        self.first_ply = 0
        self.deal_seed: str | None = None
        self.earlier: Sight | None = None
        self.ledger: Ledger | None = None

    def starting(self, start: Start) -> "Origin":
        """Return the same match with another start."""
        other = Origin(self.game, self.rules, self.seed, start, self.keeps_tables)
        other.doubted, other.first_ply = self.doubted, self.first_ply
        other.earlier, other.ledger, other.deal_seed = self.earlier, self.ledger, self.deal_seed
        return other

    def begin(
        self, hands: tuple[CardSet, ...] | None, fields: Mapping[str, Any], sizes: Sizes = ()
    ) -> Any:
        """Return the first state of the deal with these cards, in hands of any *sizes* given."""
        terms = Terms(self.game, self.rules, self.start, fields, self.first_ply)
        terms.ledger = self.ledger
        if hands is not None and sizes and sizes != terms.sizes:  # or the seed would fill them
            check_hands(terms, hands, sizes)
        return begin_deal(terms, Setup(self.seed, self.earlier, self.deal_seed), hands, fields)


class Replay:
    """How far the steps of a deal go with some cards.

    ``state`` is the last good one, and ``reach`` counts the steps taken. A list of *seats* is
    given the seat of each. A refusal sets ``violation``, with ``seat`` if it is of the next
    step. A face-down card sets ``is_cut_short``.
    """

    def __init__(
        self,
        origin: Origin,
        hands: tuple[CardSet, ...] | None,
        fields: Mapping[str, Any],
        steps: list[Any],
        must_end: bool,
        seats: list[int] | None = None,
        sizes: Sizes = (),
    ) -> None:
        self.state: Any = origin.begin(hands, fields, sizes)
        self.reach = 0
        self.seats: Final = seats
        self.violation: Violation | None = None
        self.seat: int | None = None
        self.is_cut_short = False
        while (step := self._take_turns(steps, origin.keeps_tables)) is not None:
            if not self._take(step[0], step[1]):
                break
        if must_end and step is None:
            self._finish()

    def fault(self) -> Fault | None:
        """Return the refusal that the replay met, if any."""
        if self.violation is None:
            return None
        return broken(self.violation, None if self.seat is None else self.reach, self.seat)

    def _take_turns(self, steps: list[Any], keeps_tables: bool) -> Any:
        """Take the usual steps, which are legal and in turn. Return any that comes next."""
        state: Sight = self.state
        table, secrets, seats = state._table, state._secrets, self.seats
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
            if keeps_tables:
                table = successor(table, seat, move)
            secrets = advance(table, secrets, seat, move)
            if seats is not None:
                seats.append(seat)
            at += 1
            is_in_place = seats is None and not keeps_tables
            if is_in_place and table._plain_plays() > 0 and isinstance(table, Tricks):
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
        part_with(table, table.turn, move)
        table.play_card(table.turn, move.mask)
        at += 1
    return at


def _after_silence(state: Sight) -> Sight | None:
    table = state._table
    if table.is_over or not table._may_be_silent():
        return None
    after: Sight = state_after(state, table.turn, _PASS)
    return after
