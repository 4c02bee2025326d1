"""States that a seat cannot tell from the true one."""

from collections.abc import Callable
from typing import Generic, TypeVar, cast

from cardrules._errors import CardRulesError, wrong_type
from cardrules.cards import Dice, Seed
from cardrules.cards._seeds import derived_seed, seed_text
from cardrules.core import State, View, notes_of
from cardrules.core._protocols import HasState
from cardrules.core._registry import find_game
from cardrules.core._telling import view as view_of

_S = TypeVar("_S")


class Sampler(Generic[_S]):
    """Draws states that the seat of a *view* cannot tell from the true one.

    It does the deduction once, from the view alone. Every deal that gives the view is equally
    likely: how well anyone has played is no evidence.
    """

    __slots__ = ("_dice", "_draw", "_drawn", "_seed", "_unproved")

    def __init__(self, view: HasState[_S], seed: Seed | None = None) -> None:
        if not isinstance(view, View):
            raise wrong_type("view", "a seat's view", view)
        text = seed_text(seed)
        self._dice: Dice = Dice(text, "sample")
        self._seed: str = derived_seed(text, "sample seed")
        self._draw: Callable[[Dice, str], State] = find_game(view.game).sampling(view).draw
        self._drawn: int = 0
        self._unproved: View | None = view if notes_of(view) is None else None

    def draw(self) -> _S:
        """Return a state with a legal past in its deal, and a seed of its own for later deals."""
        self._drawn += 1
        state = self._draw(self._dice, f"{self._seed}{self._drawn}")
        if self._unproved is not None:  # a view put together by hand may be of no deal at all
            if view_of(state, self._unproved.seat) != self._unproved:
                raise CardRulesError("found no deal that fits this view")
            self._unproved = None
        return cast("_S", state)


def sample_state(view: HasState[_S], seed: Seed | None = None) -> _S:
    """Return the first draw of a :class:`Sampler`. For several of one view, keep the sampler."""
    return Sampler(view, seed).draw()
