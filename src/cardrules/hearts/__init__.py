"""Hearts: take no hearts and never the queen of spades, or else take them all."""

from cardrules.hearts._actions import Action, Moon, Pass, Play
from cardrules.hearts._events import CardsPassed, CardsReceived, HeartsBroken, MoonShot
from cardrules.hearts._game import new_game
from cardrules.hearts._options import PRESETS, Rules
from cardrules.hearts._result import Result
from cardrules.hearts._state import State, View

__all__ = [
    "PRESETS",
    "Action",
    "CardsPassed",
    "CardsReceived",
    "HeartsBroken",
    "Moon",
    "MoonShot",
    "Pass",
    "Play",
    "Result",
    "Rules",
    "State",
    "View",
    "new_game",
]
