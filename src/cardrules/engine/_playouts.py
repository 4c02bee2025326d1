"""Finishes of a deal, at random or by rules of thumb."""

from typing import Literal, SupportsIndex

from cardrules._checks import integer, one_of
from cardrules._native import warn_if_slow
from cardrules.cards import Dice, Seed
from cardrules.core import State
from cardrules.core._table import payoffs_for
from cardrules.core._turns import checked_state
from cardrules.engine._finishing import random_totals, simple_points
from cardrules.kit._policy import policy_of


def playouts(
    state: State,
    count: SupportsIndex,
    seed: Seed | None = None,
    *,
    policy: Literal["random", "simple"] = "random",
) -> tuple[float, ...]:
    """Return each seat's mean payoff over *count* finishes of the deal.

    At each step ``turn`` takes one of its legal actions: any, or under the *policy* ``"simple"``
    the one that ``bots.simple`` would, so that every finish is the same. The playouts start from
    every hand, so a fair player runs them on a sample. One *seed* gives one answer on both builds.
    """
    start, runs = checked_state(state), integer("count", count, 1)
    warn_if_slow()
    dice, table = Dice(seed, "playouts"), start._table
    is_simple = one_of("policy", policy, ("random", "simple")) == "simple"
    if table.is_over:
        return tuple(map(float, state.payoffs))
    if is_simple:
        runs, points = 1, simple_points(start, policy_of(table._terms.game))
    else:
        points = tuple(random_totals(start, runs, dice))
    return tuple([total / runs for total in payoffs_for(table, points)])
