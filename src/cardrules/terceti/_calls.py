"""The calling rounds of Terceti: declaring, and asking about tercets."""

from typing import Final, final

from cardrules._native import i64
from cardrules.cards._bits import bit
from cardrules.cards._cards import CardSet
from cardrules.core._calling import CallingRound, calling_round, seats_from
from cardrules.core._violations import Refusal
from cardrules.terceti import _refusals as refuse
from cardrules.terceti._declarations import declared_points, missing_cards
from cardrules.terceti._scoring import NOBODY, Count, Pair, plus


@final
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
        self.answered: Final = answered  # the declarers that have named their missing cards

    def moved_to(self, round: CallingRound | None, questioned: int) -> "Calls":
        """Return the same calls, in another round or in none."""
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

    def after_declaring(self, seat: int, round: CallingRound | None) -> "Calls":
        """Return the calls once *seat* has declared."""
        declared = plus(self.declared, seat, declared_points(self.dealt[seat]._mask))
        return self._with(round, NOBODY, self.declarers | bit(seat), declared, self.answered)

    def after_asking(self) -> "Calls":
        """Return the calls once a seat has asked, which ends the round."""
        answered = self.answered | bit(self.questioned)
        return self._with(None, self.questioned, self.declarers, self.declared, answered)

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
        points = declared_points(hand)
        if points == 0:
            return refuse.NOTHING_TO_DECLARE
        return refuse.DECLARATION_TOO_SMALL if not played and points < self.needed(seat) else None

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
