"""Finds the form of each annotation, in one game."""

import enum
import functools
import sys
import types
import typing
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import attrs

from cardrules._errors import NotationError
from cardrules._wire._forms import SCALARS, Anything, Choice, Either, Fixed, Form, Several, Spelled
from cardrules._wire._objects import Events, Fields, Told
from cardrules._wire._reasons import Reasons
from cardrules.cards import Card, CardSet, Suit
from cardrules.core import _refusals
from cardrules.core._action import Action, Repeated, snake_case
from cardrules.core._events import DealScored, DealStopped, Dealt, Event, MatchWon, Missed
from cardrules.core._game import Game
from cardrules.core._illegal import Refusal, Violation
from cardrules.core._plain import plain
from cardrules.core._positions import Position
from cardrules.core._results import Result
from cardrules.core._rules import Rules, Start

_TAKEN_NAMES = ("Action", "BriefView", "Card", "Event", "View", "Violation")


class Catalogue:
    """The forms of a game's values, with those of its ``view``, ``rules`` and ``events``."""

    def __init__(self, game: Game) -> None:
        self._game = game
        home = sys.modules.get(type(game).__module__)
        self._package = getattr(home, "__package__", None) or type(game).__module__
        self._made: dict[type, Fields] = {}
        cards = {"description": "A card.", "enum": [str(card) for card in game.pack]}
        self._card = Spelled("Card", game.pack.card, cards)
        actions = {"description": "An action's text, with ?? for a card unseen.", "type": "string"}
        self._action = Spelled("Action", self._read_action, actions)
        self.rules = self._fields(type(game.presets["default"]), "Rules")
        kinds: list[type] = [Dealt, *game._event_types, DealStopped, DealScored, MatchWon, Missed]
        self.events = Events({snake_case(kind): self._fields(kind) for kind in kinds})
        self.view = Told(game._view_type, self.form_of)

    def form_of(self, hint: Any) -> Form:
        """Return the form of the values that an annotation allows."""
        origin, parts = typing.get_origin(hint), typing.get_args(hint)
        if origin is Literal:
            return Choice([(plain(value), value) for value in parts])
        if origin in (typing.Union, types.UnionType):
            forms = {id(form): form for form in map(self.form_of, parts)}  # actions share one
            return Either(list(forms.values())) if len(forms) > 1 else self.form_of(parts[0])
        if origin is tuple and parts and parts[-1] is not ...:
            return Fixed([self.form_of(part) for part in parts])
        if origin in (tuple, Sequence, list, frozenset) and parts:
            collect = tuple if origin is Sequence else origin
            return Several(self.form_of(parts[0]), collect, is_set=origin is frozenset)
        return self._form_of_class(hint) if isinstance(hint, type) else Anything()

    def _form_of_class(self, kind: type) -> Form:
        if kind in SCALARS:
            return SCALARS[kind]
        if kind is Card:
            return self._card
        if kind is CardSet:
            return Several(self._card, self._game.pack.cards, is_set=True)
        if kind is Violation:
            param_types = (Card, CardSet, tuple[Card, ...], Suit)
            return Reasons(list(self._refusals()), [self.form_of(hint) for hint in param_types])
        if issubclass(kind, enum.Enum):
            choices = self._game.pack.suits if kind is Suit else list(kind)
            return Choice([(member.value, member) for member in choices])
        if issubclass(kind, tuple) and hasattr(kind, "_make"):
            return Fixed(list(map(self.form_of, typing.get_type_hints(kind).values())), kind._make)
        if issubclass(kind, Action):
            return self._action
        if issubclass(kind, Event):
            return self.events
        if issubclass(kind, Rules):
            return self.rules
        if issubclass(kind, Start):
            return self._fields(self._game._start_type, "Start")
        if kind is Position:
            return self._fields(self._game._position_type or kind, "Position")
        if issubclass(kind, Result):
            return self._fields(kind, "Result")
        return self._fields(kind) if attrs.has(kind) else Anything()

    def _fields(self, kind: type, name: str = "") -> Fields:
        """Return the one form of an attrs class, under a name that no other has."""
        if kind not in self._made:
            name = name or kind.__name__
            while name in (*_TAKEN_NAMES, *(form.name for form in self._made.values())):
                name += "_"
            self._made[kind] = Fields(kind, name, self.form_of)
        return self._made[kind]

    def _read_action(self, text: str) -> Action:
        action = self._game.notation.read_action(text)
        if isinstance(action, Repeated):
            raise NotationError(f"{action.twice} is named twice")
        return action

    # A game need not list its refusals. They are in its own package.

    def _is_own(self, module: str) -> bool:
        return f"{module}.".startswith(f"{self._package}.")

    def _refusals(self) -> Iterator[Refusal]:
        own = [module for name, module in list(sys.modules.items()) if self._is_own(name)]
        for module in (*own, _refusals):
            yield from (value for value in vars(module).values() if isinstance(value, Refusal))


@functools.lru_cache(maxsize=32)
def catalogue(game: Game) -> Catalogue:
    """Return the forms of a game's values."""
    return Catalogue(game)
