"""Random finishes of a deal."""

from typing import SupportsIndex

from cardrules._checks import integer
from cardrules.cards._dice import Dice, Seed, seed_text
from cardrules.core._moves import checked_state
from cardrules.core._state import State


def playouts(state: State, count: SupportsIndex, seed: Seed | None = None) -> tuple[float, ...]:
    """Return each seat's mean payoff over *count* uniformly random finishes of the deal.

    At each step ``turn`` takes one of its legal actions. The playouts see every hand, so a
    fair player runs them on a sample. One *seed* gives one answer, compiled or not.
    """
    start = checked_state(state)
    runs: int = integer("count", count, 1)
    dice = Dice(seed_text(seed), "playouts", 64 * min(runs, 64))
    totals: list[int] = [0] * len(start._setup.hands)
    for _ in range(runs):
        position = start
        while not position._is_deal_over:
            position = position.hook_random_move(dice)
        for seat, payoff in enumerate(position._payoffs()):
            totals[seat] += payoff
    return tuple([total / runs for total in totals])
