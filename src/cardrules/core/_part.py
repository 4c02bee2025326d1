"""The base of a game's parts."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardrules.core._game import Game


class Part:
    """Does one job for its ``game``."""

    def __init__(self, game: "Game") -> None:
        self.game = game
