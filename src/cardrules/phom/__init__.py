"""Phỏm, or Tá lả: the Vietnamese rummy of four rounds."""

from cardrules.phom._actions import Action, Discard, Draw, Eat, Layoff, Meld, U, UKhan
from cardrules.phom._advice import Arrangement, arrange, lay_down, settle
from cardrules.phom._events import Ate, Discarded, Drew, LaidOff, Melded, PileMoved, TaiGiven, WentU
from cardrules.phom._game import new_game
from cardrules.phom._options import PRESETS, Rules
from cardrules.phom._result import Result, TableEat, TableMeld
from cardrules.phom._state import State, View

__all__ = [
    "PRESETS",
    "Action",
    "Arrangement",
    "Ate",
    "Discard",
    "Discarded",
    "Draw",
    "Drew",
    "Eat",
    "LaidOff",
    "Layoff",
    "Meld",
    "Melded",
    "PileMoved",
    "Result",
    "Rules",
    "State",
    "TableEat",
    "TableMeld",
    "TaiGiven",
    "U",
    "UKhan",
    "View",
    "WentU",
    "arrange",
    "lay_down",
    "new_game",
    "settle",
]
