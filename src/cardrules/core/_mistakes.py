"""The mistakes that can be seen in a game as it is registered, each told with its mend."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from cardrules.core._action import Action
from cardrules.core._rules import Rules
from cardrules.core._table import Table

_SETTINGS = {
    "name": "its name in records, such as 'crazy_eights'",
    "title": "its name as players write it",
    "presets": "{'default': Rules()}",
    "table": "its subclass of core.Table",
    "actions": "a tuple of the classes of its actions",
}
_METHODS = {"moves": "seat, hand", "play": "seat, move", "points": "secrets"}
_TAKEN = ("hands", "history", "events", "scores", "results", "unseen", "seat", "position", "key")


def mistakes(game: Any) -> Iterator[str]:
    """Yield what is wrong with a game. Only the first is sure to make sense."""
    for setting, value in _SETTINGS.items():
        if not hasattr(game, setting):
            yield f"has no {setting}: set it, in the class, to {value}"
    default = game.presets.get("default") if isinstance(game.presets, Mapping) else None
    if not isinstance(default, Rules):
        yield "has no default rules: set presets to {'default': Rules()}, on core.Rules"
    for kind in game.actions if isinstance(game.actions, tuple | list) else [None]:
        if not (isinstance(kind, type) and issubclass(kind, Action)):
            yield "must set actions to a tuple of subclasses of cardrules.Action"
        elif "__attrs_attrs__" not in vars(kind):
            yield f"has the action {kind.__name__}, which needs @attrs.frozen"
    if not (isinstance(game.table, type) and issubclass(game.table, Table)):
        yield f"must set table to {_SETTINGS['table']}"
    if game.table._copy is Table._copy:
        yield from _in_table(game.table)
    elif hasattr(game, "_states") and not game._states("points"):  # a TrickGame
        yield "has no points: write points(self, state)"


def _in_table(table: Any) -> Iterator[str]:
    if not attrs.has(table) or "frozen" in table.__setattr__.__name__:
        yield "has a table that needs @attrs.define"
    for method, parameters in _METHODS.items():
        if getattr(table, method) is getattr(Table, method):
            yield f"has no {method}: write {method}(self, {parameters}) in its table"
    for field in attrs.fields(table):
        if field.name in _TAKEN or hasattr(Table, field.name):
            yield f"has the field {field.name}, which the library keeps: delete or rename it"
        if field.default is attrs.NOTHING:
            yield f"has the field {field.name} with no default: give it one, which begin may change"
