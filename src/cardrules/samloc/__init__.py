"""Sâm lốc: the Vietnamese climbing game of ten cards."""

from cardrules.core._action import Pass
from cardrules.samloc._actions import Action, InstantWin, Play, Sam
from cardrules.samloc._events import Chopped, Played, RoundWon, SamCalled, WonAsDealt
from cardrules.samloc._game import beats, combination, new_game
from cardrules.samloc._options import PRESETS, Rules
from cardrules.samloc._result import Combination, Result
from cardrules.samloc._settle import settle
from cardrules.samloc._state import State, View

__all__ = [
    "PRESETS",
    "Action",
    "Chopped",
    "Combination",
    "InstantWin",
    "Pass",
    "Play",
    "Played",
    "Result",
    "RoundWon",
    "Rules",
    "Sam",
    "SamCalled",
    "State",
    "View",
    "WonAsDealt",
    "beats",
    "combination",
    "new_game",
    "settle",
]
