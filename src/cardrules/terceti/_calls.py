"""The calling rounds of Terceti: declaring, and asking about tercets."""

from collections.abc import Hashable
from typing import Final, final

from cardrules._native import i64, mypyc_attr
from cardrules.cards._bits import bit
from cardrules.cards._cards import CardSet
from cardrules.core._actions import Pass
from cardrules.core._calling import CallingRound, calling_round, seats_from
from cardrules.core._violations import Refusal, Violation
from cardrules.terceti import _refusals as refuse
from cardrules.terceti._actions import Ask, Declare
from cardrules.terceti._declarations import can_declare, declared_points, missing_cards
from cardrules.terceti._scoring import NOBODY, Count, Pair, plus

_PASS: Final[object] = Pass
_NOTHING_TO_DECLARE: Final = refuse.NOTHING_TO_DECLARE


@final
@mypyc_attr(acyclic=True)
class Calls:
    """A deal's calls so far, and the round in progress if there is one.

    In a round of asking ``questioned`` is the declarer; otherwise it is ``NOBODY``.
    """

    __slots__ = (
        "answered",
        "count",
        "dealt",
        "declared",
        "declarers",
        "is_near_target",
        "opener",
        "questioned",
        "round",
    )

    def __init__(
        self,
        dealt: tuple[CardSet, ...],
        opener: int,
        count: Count,
        round: CallingRound | None,
        questioned: int,
        declarers: i64,
        declared: Pair,
        answered: i64,
    ) -> None:
        self.dealt: Final = dealt
        self.opener: Final = opener
        self.count: Final = count
        self.round: Final = round
        self.questioned: Final = questioned
        self.declarers: Final = declarers  # a bit for each seat
        self.declared: Final = declared
        self.is_near_target: Final = count.is_in_reach(declared)
        self.answered: Final = answered  # the declarers that have named their missing cards

    def moved_to(self, round: CallingRound | None, questioned: int) -> "Calls":
        """Return the same calls, in another round or in none."""
        if round is self.round and questioned == self.questioned:
            return self
        return self._with(round, questioned, self.declarers, self.declared, self.answered)

    def declaring(self) -> "Calls":
        """Return the calls as a round of declarations opens."""
        return self.moved_to(calling_round(4, self.opener), NOBODY)

    def asking_next(self) -> "Calls":
        """Return the calls as the next tercet, if there is one, comes into question."""
        if self.declarers:
            seats = seats_from(self.opener, 4)
            done = 0 if self.questioned == NOBODY else seats.index(self.questioned) + 1
            for seat in seats[done:]:
                if self.declarers & bit(seat) and self.missing(seat):
                    return self.moved_to(calling_round(4, seat + 1, seat), seat)
        return self.moved_to(None, NOBODY)

    def after_call(self, seat: int, call: object, played: i64) -> "Calls | Violation | None":
        """Return the calls once *seat* has passed, declared or asked, or else the rule broken."""
        round, questioned = self.round, self.questioned
        if type(call) is _PASS:
            if round is None:
                return refuse.NOTHING_TO_PASS(seat=seat)
            if not round.awaits(seat):
                return round.refusal(seat)
            return self.moved_to(round.answered(seat), questioned)
        if isinstance(call, Ask):
            if round is None or questioned == NOBODY:
                return refuse.NOT_ASKING()
            if call.declarer != questioned:
                return refuse.WRONG_DECLARER(declarer=questioned)
            answered = self.answered | bit(questioned)
            after = self._with(None, questioned, self.declarers, self.declared, answered)
        elif not isinstance(call, Declare):
            return None
        elif round is None or questioned != NOBODY:
            return refuse.NOT_DECLARING()
        else:
            declarers = self.declarers | bit(seat)
            declared = plus(self.declared, seat, declared_points(self.dealt[seat]._mask))
            after = self._with(round.answered(seat), NOBODY, declarers, declared, self.answered)
        return round.refusal(seat) or self._why_only_pass(seat, played) or after

    def _why_only_pass(self, seat: int, played: i64) -> Violation | None:
        rule = self.bars_call(seat, played)
        if rule is refuse.DECLARATION_TOO_SMALL:
            return refuse.DECLARATION_TOO_SMALL(seat=seat, needed=self.needed(seat))
        return None if rule is None else rule(seat=seat)

    def still_to_come(self, is_declaring_to_come: bool) -> Hashable:
        """Return what the dealt hands still bear on: what may yet be declared, or asked about."""
        round, is_asking = self.round, self.questioned != NOBODY
        if round is None:
            return None  # any round to come is judged on the hands and the first trick
        seats = seats_from(self.opener, 4)
        bearing = []
        for seat in seats[seats.index(self.questioned) :] if is_asking else seats:
            may_declare = is_declaring_to_come or (not is_asking and round.awaits(seat))
            points = declared_points(self.dealt[seat]._mask) if may_declare else 0
            bearing.append(
                (points, self.missing(seat) if points or self.declarers & bit(seat) else 0)
            )
        return self.questioned, tuple(bearing)

    def missing(self, seat: int) -> i64:
        """Return the cards that the tercets of *seat* lack."""
        return missing_cards(self.dealt[seat]._mask)

    def needed(self, seat: int) -> int:
        """Return the points that the pair of *seat* was short of the target at the deal."""
        return self.count.needed[1] if seat % 2 else self.count.needed[0]

    def bars_call(self, seat: int, played: i64) -> Refusal | None:
        """Return the rule, if any, that leaves *seat* only a pass in this round."""
        hand = self.dealt[seat]._mask
        if self.questioned != NOBODY:
            holds_one = hand & ~played & self.missing(self.questioned)
            return refuse.HOLDS_MISSING_CARD if holds_one else None
        if not can_declare(hand):
            return _NOTHING_TO_DECLARE
        is_too_small = not played and declared_points(hand) < self.needed(seat)
        return refuse.DECLARATION_TOO_SMALL if is_too_small else None

    def _with(
        self,
        round: CallingRound | None,
        questioned: int,
        declarers: i64,
        declared: Pair,
        answered: i64,
    ) -> "Calls":
        return Calls(
            self.dealt, self.opener, self.count, round, questioned, declarers, declared, answered
        )
