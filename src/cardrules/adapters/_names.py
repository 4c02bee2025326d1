"""The versioned names under which the adapters offer the games."""

import contextlib

from cardrules._errors import CardRulesError, unknown_name, wrong_type
from cardrules.adapters._coder import Coder, coder_of
from cardrules.core._registry import find_game, game_names


def coders() -> dict[str, Coder]:
    """Return the coder of each game that has an encoding, by its versioned name."""
    found = {}
    for name in game_names():
        with contextlib.suppress(CardRulesError):  # one broken plug-in must not hide the rest
            if coder := coder_of(find_game(name)):
                found[coder.name] = coder
    return found


def find_coder(name: object) -> Coder:
    """Return the coder that a versioned name stands for."""
    if not isinstance(name, str):
        raise wrong_type("name", "a game's versioned name", name)
    game = name.rpartition("_v")[0]
    coder = coder_of(find_game(game)) if game in game_names() else None
    if coder is None or coder.name != name:
        raise CardRulesError(unknown_name("versioned name", name, coders()))
    return coder
