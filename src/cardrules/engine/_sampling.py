"""States that a seat cannot tell from the true one."""

from typing import Generic, TypeVar

from cardrules._errors import wrong_type
from cardrules._native import warn_if_slow
from cardrules.cards import Dice, Seed
from cardrules.cards._seeds import derived_seed, seed_text
from cardrules.core import View
from cardrules.core._play import HasState
from cardrules.core._sight import Setup, state_of
from cardrules.deduction._sampling import Sampling, sampling_of

_S = TypeVar("_S")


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
