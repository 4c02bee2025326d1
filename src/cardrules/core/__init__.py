"""The hooks for writing a game of your own.

Everything here is provisional: it may change in a minor release. The names that users of
the built-in games need are exported, for good, by :mod:`cardrules` itself.
"""

from cardrules._language import Phrase
from cardrules.core._action import Action
from cardrules.core._actions import Pass
from cardrules.core._calling import CallingRound, calling_round
from cardrules.core._game import Game
from cardrules.core._options import Rules, choice, deal_limit, flag, number
from cardrules.core._refusals import CARD_NOT_HELD, MUST_FOLLOW_SUIT, NOT_YOUR_TURN
from cardrules.core._registry import register
from cardrules.core._setup import Setup, Start
from cardrules.core._spots import Spot
from cardrules.core._state import State
from cardrules.core._violations import Refusal

__all__ = [
    "CARD_NOT_HELD",
    "MUST_FOLLOW_SUIT",
    "NOT_YOUR_TURN",
    "Action",
    "CallingRound",
    "Game",
    "Pass",
    "Phrase",
    "Refusal",
    "Rules",
    "Setup",
    "Spot",
    "Start",
    "State",
    "calling_round",
    "choice",
    "deal_limit",
    "flag",
    "number",
    "register",
]
