"""Finishes of a deal, at random or by rules of thumb."""

from typing import Literal, SupportsIndex

from cardrules._checks import integer, one_of
from cardrules.cards import Dice, Seed
from cardrules.core._moves import checked_state
from cardrules.core._state import State
from cardrules.kit._policy import Policy, by_thumb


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
    start = checked_state(state)
    runs: int = integer("count", count, 1)
    dice = Dice(seed, "playouts")
    if one_of("policy", policy, ("random", "simple")) == "simple":
        rules_of_thumb: Policy = start._setup.game.policy
        while not start._is_deal_over:
            start = by_thumb(rules_of_thumb, start)
        runs = 1
    totals: list[int] = [0] * len(start._setup.hands)
    for _ in range(runs):
        position = start
        while not position._is_deal_over:
            position = position.hook_random_move(dice)
        for seat, payoff in enumerate(position.payoffs):
            totals[seat] += payoff
    return tuple([total / runs for total in totals])
