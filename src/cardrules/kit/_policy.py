"""The base of a game's rules of thumb."""

from collections.abc import Sequence
from typing import Any

from cardrules._native import mypyc_attr
from cardrules.cards import Dice
from cardrules.core._action import Action
from cardrules.core._state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy:
    """How bots play a game. Each method is given a whole state, and must use only what the
    acting seat knows of it.

    This base has no rules of thumb: it takes the first legal action, and searches at random.
    """

    __slots__ = ()

    def choose(self, state: Any, seat: int) -> Action:
        """Return the action of a *seat* that has one, in a deal in progress."""
        position: State = state
        return position.hook_legal(seat)[0]

    def candidates(self, state: Any, seat: int) -> Sequence[Action]:
        """Return the legal actions that a search should weigh besides :meth:`choose`'s."""
        position: State = state
        return position.hook_legal(seat)

    def play_on(self, state: Any, dice: Dice) -> State:
        """Return the state after ``turn`` acts as a search imagines that it will."""
        position: State = state
        return position.hook_random_move(dice)

    def caution(self, state: Any) -> float:
        """Return by how many standard errors a search must prefer another action to the choice."""
        return 0.0


def by_thumb(policy: Policy, state: State) -> State:
    """Return the state after ``turn`` takes the action that *policy* chooses."""
    after = state.hook_apply(state._turn, policy.choose(state, state._turn))
    if not isinstance(after, State):
        raise AssertionError(f"the rules of thumb of {state.game} chose an illegal action: {after}")
    return after
