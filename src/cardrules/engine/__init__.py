"""What a search needs: samples of the hidden cards, keys, fast playouts and a solver."""

from typing import Any, Generic, Literal, SupportsIndex, TypeVar

from cardrules._checks import integer, one_of
from cardrules._errors import wrong_type
from cardrules._native import warn_if_slow
from cardrules.cards._chance import Dice, Seed, derived_seed, seed_text
from cardrules.core import Setup, State, View, legal_actions, state_of
from cardrules.core._play import HasActions, HasState, info_key
from cardrules.core._table import payoffs_for
from cardrules.core._turns import checked_state
from cardrules.deduction._sampling import Sampling, sampling_of
from cardrules.engine._finishing import total_points
from cardrules.engine._solving import Solver
from cardrules.kit._policy import policy_of

__all__ = ["Sampler", "distinct_actions", "info_key", "playouts", "sample_state", "solve"]

_S = TypeVar("_S")
_A = TypeVar("_A")


class Sampler(Generic[_S]):
    """Draws states that the seat of a *view* cannot tell from the true one.

    It does the deduction once, from the view alone. Every deal that gives the view is equally
    likely: how well anyone has played is no evidence.
    """

    __slots__ = ("_dice", "_drawn", "_sampling", "_seed", "_view")

    def __init__(self, view: HasState[_S], seed: Seed | None = None) -> None:
        if not isinstance(view, View):
            raise wrong_type("view", "a seat's view", view)
        warn_if_slow()
        text = seed_text(seed)
        self._dice: Dice = Dice(text, "sample")
        self._seed: str = derived_seed(text, "sample seed")
        self._sampling: Sampling = sampling_of(view)
        self._view: View = view
        self._drawn: int = 0

    def draw(self) -> _S:
        """Return a state with a legal past in its deal, and a seed of its own for later deals."""
        self._drawn += 1
        secrets, setup = self._sampling.draw(self._dice), Setup(f"{self._seed}{self._drawn}", None)
        state: _S = state_of(self._view._table, secrets, setup)
        return state

    def __getstate__(self) -> tuple[View, int, str, int]:
        return self._view, self._dice._state, self._seed, self._drawn

    def __setstate__(self, kept: tuple[View, int, str, int]) -> None:
        self._dice = Dice()
        self._view, self._dice._state, self._seed, self._drawn = kept
        self._sampling = sampling_of(self._view)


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
    warn_if_slow()
    dice, table = Dice(seed, "playouts"), start._table
    is_simple = one_of("policy", policy, ("random", "simple")) == "simple"
    if table.is_over:
        return tuple(map(float, state.payoffs))
    runs, chooser = (1, policy_of(table._terms.game)) if is_simple else (runs, None)
    points = tuple(total_points(start, runs, dice, chooser))
    return tuple([total / runs for total in payoffs_for(table, points)])


def solve(state: HasActions[_A], *, limit: SupportsIndex = 3_000_000) -> dict[_A, int]:
    """Map each legal action of ``turn`` to that seat's exact payoff for the deal.

    All hands and the stock are open. The seat and its partner play their best, and all the others
    play against them, each when it is its ``turn``. A search that tries more than *limit*
    actions raises :class:`~cardrules.CardRulesError`; 32 cards of a plain ending of tricks count as
    one. Memory stays bounded whatever the limit.
    """
    start: Any = checked_state(state)
    table, most = start._table, integer("limit", limit, 1)
    if table.is_over:
        return dict.fromkeys(legal_actions(state), start.payoffs[table.turn])
    warn_if_slow()
    solver = Solver(table, most)
    payoffs, payoff = {}, 0
    for move in table._distinct_moves(start._hand):
        payoff = payoffs[move] = solver.payoff_after(table, start._secrets, move, payoff)
    return {action: payoffs[table._alike(action, start._hand)] for action in legal_actions(state)}


def distinct_actions(state: HasActions[_A]) -> tuple[_A, ...]:
    """Return the legal actions of ``turn``, less those that are plainly as good as another.

    Of touching cards of equal worth, say, it keeps the lowest. It goes only by what that seat
    knows, and never loses a value that :func:`solve` would find.
    """
    start = checked_state(state)
    table = start._table
    return legal_actions(state) if table.is_over else table._distinct_moves(start._hand)
