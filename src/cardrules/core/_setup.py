"""What is fixed when a deal is dealt, and shared by all of its states."""

import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import attrs

from cardrules.cards import CardSet
from cardrules.core._results import Result

if TYPE_CHECKING:
    from cardrules.core._game import Game
    from cardrules.core._state import State


@attrs.frozen
class Start:
    """Where the match stood as a deal began. Games add their own start fields."""

    scores: tuple[int, ...]
    deal_number: int


# With slots, attrs would give it a __getattr__ for the cached property, which slows every read.
@attrs.frozen(eq=False, repr=False, slots=False)
class Setup:
    """One deal as dealt: its ``rules``, ``start``, ``hands`` and deal ``fields``."""

    game: "Game"
    rules: Any
    start: Any
    hands: tuple[CardSet, ...]
    fields: Mapping[str, Any]
    seed: str
    first_ply: int = 0
    earlier: "State | None" = None
    """The last state of the deal before."""
    carried: tuple[Result, ...] = ()
    """The results of earlier deals whose cards are not known, as in a sampled state."""

    @functools.cached_property
    def results_added(self) -> tuple[Result, ...]:
        """The results that the match gained just before this deal."""
        return self.carried if self.earlier is None else (self.earlier.hook_result(),)

    def match(self) -> "list[Setup]":
        """Return the deals of the match up to this one."""
        setups = [self]
        while (earlier := setups[-1].earlier) is not None:
            setups.append(earlier._setup)
        return setups[::-1]
