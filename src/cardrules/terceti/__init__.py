"""Terceti: the partnership trick game of Maria de la Salut, Mallorca."""

from cardrules.core._action import Pass
from cardrules.terceti._actions import Action, Ask, Declare, Play
from cardrules.terceti._events import Asked, CantoWon, Capot, CercarSaid, Declared
from cardrules.terceti._game import new_game
from cardrules.terceti._options import PRESETS, Rules
from cardrules.terceti._result import Declaration, Result
from cardrules.terceti._state import State, View

__all__ = [
    "PRESETS",
    "Action",
    "Ask",
    "Asked",
    "CantoWon",
    "Capot",
    "CercarSaid",
    "Declaration",
    "Declare",
    "Declared",
    "Pass",
    "Play",
    "Result",
    "Rules",
    "State",
    "View",
    "new_game",
]
