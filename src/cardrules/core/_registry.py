"""The games by name, and the mistakes for which one is refused as it is registered."""

import functools
import pickle
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

import attrs

from cardrules._errors import CardRulesError, unknown_name, wrong_type
from cardrules._language import fold_name
from cardrules.core._action import Action
from cardrules.core._table import Table
from cardrules.core._values import Rules

if TYPE_CHECKING:
    from cardrules.core._game import Game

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


_games: "dict[str, Game]" = {}
_built_in: dict[str, str] = {}
_learnt: "dict[bytes, Game]" = {}


def announce(name: str, package: str) -> None:
    """Note that importing *package* registers the built-in game *name*."""
    _built_in[name] = package


def register(game: "Game") -> None:
    """Make *game* known by its name to ``new_game``, records, pickles and the commands."""
    if isinstance(game, type):
        raise TypeError(f"register takes a game, not its class: write register({game.__name__}())")
    for mistake in mistakes(game):
        raise CardRulesError(f"{getattr(game, 'title', type(game).__name__)} {mistake}")
    package = _built_in.get(game.name)
    if package is not None and not type(game).__module__.startswith(package):
        raise CardRulesError(f"there is already a game named {game.name!r}")
    if package is None:
        try:
            game.notation  # noqa: B018  (it refuses an action that cannot be read, or hidden)
        except CardRulesError as error:
            raise CardRulesError(f"in {game.title}, {error}") from None
    _games[game.name] = game


@functools.cache
def _installed() -> Mapping[str, str]:
    """Return the module that each entry point in the group ``cardrules.games`` names."""
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    return {entry.name: entry.module for entry in entry_points(group="cardrules.games")}


def game_names() -> list[str]:
    """Return the name of every game, without importing any."""
    return list(dict.fromkeys([*_built_in, *_games, *_installed()]))


def find_game(name: object) -> "Game":
    """Return the game with this name, in any letter case and with or without accents."""
    if not isinstance(name, str):
        raise wrong_type("game", "a game's name", name)
    if name in _games:
        return _games[name]
    if name in _built_in:
        return _load(name)
    for known in game_names():
        if fold_name(known) == fold_name(name):
            return _games.get(known) or _load(known)
    _installed.cache_clear()  # it may be installed before it is asked for again
    raise CardRulesError(unknown_name("game", name, game_names()))


def _load(name: str) -> "Game":
    if name in _built_in:
        import_module(_built_in[name])
        return _games[name]
    module, by_hand = _installed()[name], dict(_games)
    try:
        import_module(module)
    except Exception as error:
        raise CardRulesError(
            f"the game {name!r} cannot be loaded from {module}: {error!r}"
        ) from error
    finally:
        _games.update(by_hand)
    if name not in _games:
        raise CardRulesError(f"the module {module} registers no game named {name!r}")
    return _games[name]


def packed(name: str) -> bytes | None:
    """Return what lets another process learn a game that is not built in, if anything can."""
    try:
        return None if name in _built_in else pickle.dumps(_games[name])
    except (KeyError, pickle.PicklingError, AttributeError, TypeError):  # no importable class
        return None


def packed_games() -> dict[str, bytes]:
    """Return every game that another process may not know, for :func:`learn`."""
    return {name: game for name in _games if (game := packed(name))}


def learn(games: Mapping[str, bytes]) -> None:
    """Register the games that this program packed in another process, in place of any others."""
    for name, game in games.items():
        if not _is_registered(name, game):
            _learnt[game] = pickle.loads(game)
            register(_learnt[game])


def learn_from_pickle(name: str, game: bytes | None) -> None:
    """Register the game of a state or view. Only in a worker does it take another's place."""
    if game is None or _is_registered(name, game):
        return
    from multiprocessing import parent_process  # slow to import, and seldom needed

    if name not in _games or parent_process() is not None:
        learn({name: game})


def _is_registered(name: str, game: bytes) -> bool:
    return name in _games and (_learnt.get(game) is _games[name] or packed(name) == game)
