"""Finds the form of each annotation in one game, and from those its JSON Schema."""

import enum
import functools
import json
import types
import typing
from collections.abc import Sequence
from typing import Any, Literal

import attrs

from cardrules._errors import NotationError
from cardrules._wire import _forms as forms
from cardrules._wire._forms import Fields, Form, Schema
from cardrules.cards import Card, CardSet, Suit
from cardrules.core import Action, Event, Game, Rules, Start, Violation, find_game, plain
from cardrules.core._action import Repeated, snake_case
from cardrules.core._events import DealScored, DealStopped, Dealt, MatchWon, Missed
from cardrules.core._positions import Position
from cardrules.core._values import Result
from cardrules.core._view import LEFT_OUT_WHEN_BRIEF

_TAKEN_NAMES = ("Action", "BriefView", "Card", "Event", "View", "Violation")
_PARTS = ("View", "BriefView", "Event", "Result", "Rules")


class Catalogue:
    """The forms of a game's values, with those of its ``view``, ``rules`` and ``events``."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._made: dict[type, Fields] = {}
        cards = {"description": "A card.", "enum": [str(card) for card in game.pack]}
        self._card = forms.Spelled("Card", game.pack.card, cards)
        actions = {"description": "An action's text, with ?? for a card unseen.", "type": "string"}
        self._action = forms.Spelled("Action", self._read_action, actions)
        self.rules = self._fields(type(game.presets["default"]), "Rules")
        kinds: list[type] = [Dealt, *game._event_types, DealStopped, DealScored, MatchWon, Missed]
        self.events = forms.Events({snake_case(kind): self._fields(kind) for kind in kinds})
        self.view = forms.Told(game._view_type, self.form_of)

    def form_of(self, hint: Any) -> Form:
        """Return the form of the values that an annotation allows."""
        origin, parts = typing.get_origin(hint), typing.get_args(hint)
        if origin is Literal:
            return forms.Choice([(plain(value), value) for value in parts])
        if origin in (typing.Union, types.UnionType):
            ways = {id(form): form for form in map(self.form_of, parts)}  # actions share one
            return forms.Either(list(ways.values())) if len(ways) > 1 else self.form_of(parts[0])
        if origin is tuple and parts and parts[-1] is not ...:
            return forms.Fixed([self.form_of(part) for part in parts])
        if origin in (tuple, Sequence, list, frozenset) and parts:
            collect = tuple if origin is Sequence else origin
            return forms.Several(self.form_of(parts[0]), collect, is_set=origin is frozenset)
        return self._form_of_class(hint) if isinstance(hint, type) else forms.Anything()

    def _form_of_class(self, kind: type) -> Form:
        if kind in forms.SCALARS:
            return forms.SCALARS[kind]
        if kind is Card:
            return self._card
        if kind is CardSet:
            return forms.Several(self._card, self._game.pack.cards, is_set=True)
        if kind is Violation:
            return forms.Reason()
        if issubclass(kind, enum.Enum):
            choices = self._game.pack.suits if kind is Suit else list(kind)
            return forms.Choice([(member.value, member) for member in choices])
        if issubclass(kind, tuple) and hasattr(kind, "_make"):
            return forms.Fixed(
                list(map(self.form_of, typing.get_type_hints(kind).values())), kind._make
            )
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
        return self._fields(kind) if attrs.has(kind) else forms.Anything()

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


@functools.lru_cache(maxsize=32)
def catalogue(game: Game) -> Catalogue:
    """Return the forms of a game's values."""
    return Catalogue(game)


def schema(game: str) -> dict[str, Any]:
    """Return a JSON Schema of what ``to_dict`` gives in the game of this name.

    It accepts any of ``View``, ``BriefView``, ``Event``, ``Result`` and ``Rules``, which are
    under ``$defs``. Each option of ``Rules`` has its range, ``default`` and ``description``.
    """
    found = find_game(game)
    definitions: Schema = {}
    catalogue(found).view.schema(definitions)
    fields = definitions["View"]["properties"]
    fields["game"] = {"const": found.name}
    brief = {name: field for name, field in fields.items() if name not in LEFT_OUT_WHEN_BRIEF}
    definitions["BriefView"] = {
        "description": "A view with no events or history, and only the latest result.",
        **forms.closed_object(brief | {"results": fields["results"] | {"maxItems": 1}}),
    }
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": found.title,
        "anyOf": [forms.reference(name) for name in _PARTS],
        "$defs": dict(sorted(definitions.items())),
    }
    copy: Schema = json.loads(json.dumps(whole))  # of lists and dicts, shared with nothing
    return copy
