"""Unseen cards: the clues to where they lie, and deals that fit.

A :class:`Detective` serves the validator, which wants proof. A :class:`Sampling` serves engines
and views, which want every deal that fits to be equally likely.
"""

from cardrules import _help
from cardrules.deduction._clues import Clue
from cardrules.deduction._detective import Detective, Guess, Log
from cardrules.deduction._guessing import Guessing
from cardrules.deduction._layout import Layout
from cardrules.deduction._placing import Placing
from cardrules.deduction._sampling import Sampling
from cardrules.deduction._trick_clues import TrickDetective, possible_leaders
from cardrules.deduction._trick_turns import TrickClues, hands_played, turns

__all__ = [
    "Clue",
    "Detective",
    "Guess",
    "Guessing",
    "Layout",
    "Log",
    "Placing",
    "Sampling",
    "TrickClues",
    "TrickDetective",
    "hands_played",
    "possible_leaders",
    "turns",
]

_help.restore_help(__name__)
