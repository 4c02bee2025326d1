"""The loops that finish a deal."""

from cardrules.cards import Dice
from cardrules.core._state import State
from cardrules.kit._policy import Policy, by_thumb


def random_means(start: State, runs: int, dice: Dice) -> tuple[float, ...]:
    """Return each seat's mean payoff over so many random finishes."""
    totals: list[int] = [0] * len(start._setup.hands)
    for _ in range(runs):
        position = start
        while not position._is_deal_over:
            position = position.hook_random_move(dice)
        for seat, payoff in enumerate(position.payoffs):
            totals[seat] += payoff
    return tuple([total / runs for total in totals])


def simple_finish(state: State) -> State:
    """Return the end of the deal when every seat plays by its game's rules of thumb."""
    policy: Policy = state._setup.game.policy
    while not state._is_deal_over:
        state = by_thumb(policy, state)
    return state
