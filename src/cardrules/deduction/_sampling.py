"""The base of what draws states to fit a view."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final

from cardrules._errors import CardRulesError
from cardrules._native import mypyc_attr
from cardrules.cards import CardSet, Dice
from cardrules.core._game import Game
from cardrules.core._move import Step, step_of
from cardrules.core._registry import find_game
from cardrules.core._results import Ledger
from cardrules.core._setup import Terms, make_terms, setup_under
from cardrules.core._state import State
from cardrules.core._view import View, notes_of

_NO_FIELDS: Final[Mapping[str, Any]] = MappingProxyType({})


def _terms(view: View) -> Terms:
    ledger = Ledger.of(view.results[:-1] if view.is_deal_over else view.results)
    first_ply = view.ply - len(view.history)
    return make_terms(find_game(view.game), view.rules, view.start, first_ply, ledger)


@mypyc_attr(allow_interpreted_subclasses=True)
class Sampling:
    """Draws states that give one view. A subclass does its deduction once, as it is made.

    It must read neither ``view.unplayable`` nor, if the view has notes, ``view.events``: those
    come from a draw. ``steps`` are the view's history.
    """

    __slots__ = ("_terms", "steps")

    def __init__(self, view: View) -> None:
        notes = notes_of(view)
        self._terms: Final = _terms(view) if notes is None else notes._terms
        self.steps: Final = (
            [step_of(seat, action) for seat, action in view.history]
            if notes is None
            else notes.steps
        )

    @property
    def game(self) -> Game:
        """The view's game."""
        return self._terms.game

    def attempt(self, dice: Dice, seed: str) -> State | None:
        """Return a state that gives the view, or ``None`` to be asked again.

        Among the states returned, each deal that gives the view must be equally likely.
        """
        raise NotImplementedError

    def most_attempts(self) -> int:
        """Return how often to try before deciding that no deal fits."""
        return 200_000

    def draw(self, dice: Dice, seed: str) -> State:
        """Return a state that gives the view, whose later deals come from *seed*."""
        for _ in range(self.most_attempts()):
            state = self.attempt(dice, seed)
            if state is not None:
                return state
        raise CardRulesError("found no deal that fits this view")

    def begin(self, hands: list[int], seed: str, fields: Mapping[str, Any] | None = None) -> State:
        """Return the first state of a deal of these masks and whole deal *fields*, unchecked."""
        game = self._terms.game
        pack = game.order.pack
        dealt = tuple([CardSet(pack, hand) for hand in hands])
        frozen = MappingProxyType(fields) if fields else _NO_FIELDS
        return game.begin(setup_under(self._terms, dealt, frozen, seed))

    def replay(self, state: State, steps: list[Step]) -> State | None:
        """Return the state after *steps*, or ``None`` if one is illegal."""
        for step in steps:
            after = None if state._is_deal_over else state.hook_apply(step.seat, step.action)
            if not isinstance(after, State):
                return None
            state = after
        return state
