"""The games, by name."""

from importlib import import_module

from cardrules._errors import CardRulesError, unknown_name, wrong_type
from cardrules._language import fold_name
from cardrules.cards._dice import Seed
from cardrules.core._game import Game
from cardrules.core._match import Hands, start_match
from cardrules.core._options import Rules
from cardrules.core._state import State

_games: dict[str, Game] = {}
_packages: dict[str, str] = {}


def announce(name: str, package: str) -> None:
    """Note that importing *package* registers the game *name*, without importing it yet."""
    _packages[name] = package


def register(game: Game) -> None:
    """Make *game* known by its name to ``new_game``, records and pickles."""
    package = _packages.get(game.name)
    if package is not None and not type(game).__module__.startswith(package):
        raise CardRulesError(f"there is already a game named {game.name!r}")
    _games[game.name] = game


def game_names() -> list[str]:
    """Return the name of every game."""
    return list(dict.fromkeys([*_packages, *_games]))


def find_game(name: object) -> Game:
    """Return the game with this name, in any letter case and with or without accents."""
    if not isinstance(name, str):
        raise wrong_type("game", "a game's name", name)
    if name in _games:
        return _games[name]
    for known in game_names():
        if fold_name(known) == fold_name(name):
            if known not in _games:
                import_module(_packages[known])
            return _games[known]
    raise CardRulesError(unknown_name("game", name, game_names()))


def new_game(
    game: str,
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: Hands | None = None,
    **fields: object,
) -> State:
    """Start a match of the game with this name, as its own ``new_game`` does."""
    state: State = start_match(find_game(game), rules, seed, hands, **fields)
    return state
