"""What a search needs: samples of the hidden cards, keys, and fast playouts."""

from typing import Generic, Literal, SupportsIndex, TypeVar

from cardrules._checks import integer, one_of
from cardrules._errors import wrong_type
from cardrules.cards import Dice, Seed
from cardrules.cards._seeds import derived_seed, seed_text
from cardrules.core import Setup, State, View, state_of
from cardrules.core._play import HasState, info_key
from cardrules.core._table import payoffs_for
from cardrules.core._turns import checked_state
from cardrules.deduction._sampling import Sampling, sampling_of
from cardrules.engine._finishing import random_totals, simple_points
from cardrules.kit._policy import policy_of

__all__ = ["Sampler", "info_key", "playouts", "sample_state"]

_S = TypeVar("_S")


class Sampler(Generic[_S]):
    """Draws states that the seat of a *view* cannot tell from the true one.

    It does the deduction once, from the view alone. Every deal that gives the view is equally
    likely: how well anyone has played is no evidence.
    """

    __slots__ = ("_dice", "_drawn", "_sampling", "_seed")

    def __init__(self, view: HasState[_S], seed: Seed | None = None) -> None:
        if not isinstance(view, View):
            raise wrong_type("view", "a seat's view", view)
        text = seed_text(seed)
        self._dice: Dice = Dice(text, "sample")
        self._seed: str = derived_seed(text, "sample seed")
        self._sampling: Sampling = sampling_of(view)
        self._drawn: int = 0

    def draw(self) -> _S:
        """Return a state with a legal past in its deal, and a seed of its own for later deals."""
        self._drawn += 1
        sampling, setup = self._sampling, Setup(f"{self._seed}{self._drawn}", None)
        state: _S = state_of(sampling.table, sampling.draw(self._dice), setup)
        return state


def sample_state(view: HasState[_S], seed: Seed | None = None) -> _S:
    """Return the first draw of a :class:`Sampler`. For several of one view, keep the sampler."""
    return Sampler(view, seed).draw()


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
    dice, table = Dice(seed, "playouts"), start._table
    is_simple = one_of("policy", policy, ("random", "simple")) == "simple"
    if table.is_over:
        return tuple(map(float, state.payoffs))
    if is_simple:
        runs, points = 1, simple_points(start, policy_of(table._terms.game))
    else:
        points = tuple(random_totals(start, runs, dice))
    return tuple([total / runs for total in payoffs_for(table, points)])
