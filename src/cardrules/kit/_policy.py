"""The base of a game's rules of thumb."""

from collections.abc import Sequence
from typing import Any

from cardrules._native import mypyc_attr
from cardrules.cards import Dice, Mask, Small
from cardrules.core import Move
from cardrules.core._table import Table, legal_moves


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
        """Return the action that a search imagines ``turn`` will take."""
        now: Table = table
        return now._random_move(hand, dice)

    def caution(self, table: Any) -> float:
        """Return by how many standard errors a search must prefer another action to the choice."""
        return 0.0


def policy_of(game: Any) -> Policy:
    """Return a game's rules of thumb."""
    policy: Policy = (game._policy or Policy)()
    return policy
