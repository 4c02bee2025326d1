"""Finishes of a deal, at random or by rules of thumb."""

from typing import Literal, SupportsIndex

from cardrules._checks import integer, one_of
from cardrules.cards import Dice, Seed
from cardrules.core._moves import checked_state
from cardrules.core._state import State
from cardrules.engine._finishing import random_means, simple_finish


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
    dice = Dice(seed, "playouts")
    if one_of("policy", policy, ("random", "simple")) == "simple":
        return tuple(map(float, simple_finish(start).payoffs))
    return random_means(start, runs, dice)
