"""The base of a game's rules of thumb."""

from collections.abc import Sequence
from typing import Any

from cardrules._native import mypyc_attr
from cardrules.cards import Dice, Mask, Small
from cardrules.core import Move, Secrets, Table
from cardrules.core._sight import points_at
from cardrules.core._table import legal_moves, payoffs_for


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy:
    """How bots play a game. Each method is given the table and one hand, so it cannot cheat.

    This base has no rules of thumb: it takes the first legal action, and searches at random.
    """

    def choose(self, table: Any, seat: Small, hand: Mask) -> Move:
        """Return the action of a *seat* that has one, in a deal in progress."""
        first: Move = legal_moves(table, seat, hand)[0]
        return first

    def candidates(self, table: Any, seat: Small, hand: Mask) -> Sequence[Any]:
        """Return the legal actions that a search should weigh besides :meth:`choose`'s."""
        return legal_moves(table, seat, hand)

    def play_on(self, table: Any, hand: Mask, dice: Dice) -> Move:
        """Return the action that a search imagines ``turn`` will take: by default, the choice."""
        now: Table = table
        is_blind = type(self) is Policy
        return now._random_move(hand, dice) if is_blind else self.choose(now, now.turn, hand)

    def worth(self, table: Any, secrets: Secrets, seat: Small) -> float:
        """Return what a finished deal is worth to *seat*, in points: by default, its payoff."""
        end: Table = table
        return float(payoffs_for(end, points_at(end, secrets))[seat])

    def caution(self, table: Any) -> float:
        """Return by how many standard errors a search must prefer another action to the choice."""
        return 0.0

    def _imagine(self, sampling: Any, dice: Dice) -> Secrets | None:
        """Return cards to play out on, by way of a seat's *sampling*, or ``None`` to try again.

        A policy lasts for one decision, so it may keep what it has read from the others' play.
        """
        fair: Secrets | None = sampling.attempt(dice)
        return fair

    def _in_step(self, table: Any, secrets: Secrets, move: Move) -> Secrets:
        """Return equally likely *secrets*, under which a *move* changes less of a playout."""
        return secrets


def policy_of(game: Any) -> Policy:
    """Return a game's rules of thumb."""
    policy: Policy = (game._policy or Policy)()
    return policy
