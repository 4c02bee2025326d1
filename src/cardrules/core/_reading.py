"""Reads an action with no game in progress."""

from cardrules._errors import wrong_type
from cardrules.core._action import Action
from cardrules.core._moves import face_up
from cardrules.core._registry import find_game


def read_action(game: str, text: str) -> Action:
    """Return the action that *text* names in the game of this name. It needs no state."""
    if not isinstance(text, str):
        raise wrong_type("text", "an action's text", text)
    return face_up(find_game(game).notation.read_action(text))
