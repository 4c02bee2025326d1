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
from cardrules.core._setup import Setup, Terms, make_terms, setup_under
from cardrules.core._state import State
from cardrules.core._view import View, notes_of

_NO_FIELDS: Final[Mapping[str, Any]] = MappingProxyType({})
_FROZEN: Final[Any] = MappingProxyType
_SETUP: Final[Any] = Setup
_NEW: Final[Any] = object.__new__
_SET: Final[Any] = object.__setattr__
_NO_DEAL: Final = "found no deal that fits this view"


def _terms(view: View) -> Terms:
    """Return the terms of a view that has no notes, and so may be of no table at all."""
    seats = range(find_game(view.game).dealing.players(view.rules))
    named = [view.turn, view.seat or 0, *[seat for seat, _ in view.history]]
    if len(view.hand_sizes) != len(seats) or not all([seat in seats for seat in named]):
        raise CardRulesError(_NO_DEAL)
    ledger = Ledger.of(view.results[:-1] if view.is_deal_over else view.results)
    first_ply = view.ply - len(view.history)
    return make_terms(find_game(view.game), view.rules, view.start, first_ply, ledger)


@mypyc_attr(allow_interpreted_subclasses=True)
class Sampling:
    """Draws states that give one view. A subclass does its deduction once, as it is made.

    It must read neither ``view.unplayable`` nor, if the view has notes, ``view.events``: those
    come from a draw. ``steps`` are the view's history.
    """

    __slots__ = ("_pack", "_shared", "_terms", "steps")

    def __init__(self, view: View) -> None:
        notes = notes_of(view)
        self._terms: Final = _terms(view) if notes is None else notes._terms
        self._pack: Final = self._terms.game.order.pack
        self._shared: Final[dict[str, Any]] = vars(setup_under(self._terms, (), _NO_FIELDS, ""))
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
        raise CardRulesError(_NO_DEAL)

    def begin(self, hands: list[int], seed: str, fields: Mapping[str, Any] | None = None) -> State:
        """Return the first state of a deal of these masks and whole deal *fields*, unchecked."""
        return self._terms.game.begin(self.setup(hands, seed, fields))

    def setup(self, hands: list[int], seed: str, fields: Mapping[str, Any] | None = None) -> Setup:
        """Return the setup that :meth:`begin` begins from."""
        pack = self._pack
        values = self._shared.copy()
        values["hands"] = tuple([CardSet(pack, hand) for hand in hands])
        values["seed"] = seed
        if fields:
            values["fields"] = _FROZEN(fields)
        setup: Setup = _NEW(_SETUP)
        _SET(setup, "__dict__", values)  # a third of the time that its constructor takes
        return setup

    def replay(self, state: State, steps: list[Step]) -> State | None:
        """Return the state after *steps*, or ``None`` if one is illegal."""
        for step in steps:
            after = None if state._is_deal_over else state.hook_apply(step.seat, step.action)
            if not isinstance(after, State):
                return None
            state = after
        return state
