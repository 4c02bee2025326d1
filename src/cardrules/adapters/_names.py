"""The versioned names under which the adapters offer the games."""

from cardrules._errors import CardRulesError, unknown_name, wrong_type
from cardrules.core._encoding import Encoding
from cardrules.core._game import Game
from cardrules.core._registry import find_game, game_names


def encoded_games() -> dict[str, tuple[Game, Encoding]]:
    """Return each game that has an encoding, by its versioned name."""
    found = {}
    for game in map(find_game, game_names()):
        encoding = game.encoding()
        if encoding is not None:
            found[f"{game.name}_v{encoding.version}"] = game, encoding
    return found


def find_encoded(name: object) -> tuple[Game, Encoding]:
    """Return the game and the encoding that a versioned name stands for."""
    if not isinstance(name, str):
        raise wrong_type("name", "a game's versioned name", name)
    games = encoded_games()
    if name not in games:
        raise CardRulesError(unknown_name("versioned name", name, games))
    return games[name]
