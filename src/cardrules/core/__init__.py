"""The contract between a game and the rest of the library.

Subclass :class:`Rules`, :class:`Action`, :class:`State` and :class:`Game`, and call
:func:`register`. :mod:`cardrules.kit` has parts to build them from.
"""

import importlib as _importlib
import typing as _typing

from cardrules import _help
from cardrules._errors import CardRulesError, DealError, NotationError
from cardrules._language import Names, Phrase
from cardrules.core import _quick_calls
from cardrules.core._action import Action, Deal, Hidden
from cardrules.core._dealing import CardReader, Dealing
from cardrules.core._drawing import Drawing, Spot
from cardrules.core._events import CardPlayed, Event, HandShown, Paid, Passed, TrickWon
from cardrules.core._game import Game, Parts
from cardrules.core._illegal import Refusal, Violation
from cardrules.core._match import GivenHands, read_rules, start_match
from cardrules.core._move import Move, Step, cards_used, move_of, prepare, step_of
from cardrules.core._moves import apply, legal_actions, stand_in
from cardrules.core._notation import Notation, Reader, alone
from cardrules.core._notes import Notes, dealt_key
from cardrules.core._refusals import (
    CALLS_FIRST,
    CARD_NOT_HELD,
    CARD_NOT_PLAYABLE,
    MUST_FOLLOW_SUIT,
    NO_DEAL_FITS,
    NOT_YOUR_TURN,
)
from cardrules.core._registry import register
from cardrules.core._results import Payment, Result, seats_with
from cardrules.core._rules import Rules
from cardrules.core._secrecy import Secrecy
from cardrules.core._setup import Setup, Start
from cardrules.core._state import (
    State,
    last_action,
    last_actor,
    points_of,
    results_of,
    seats_from,
    setup_of,
    steps_of,
)
from cardrules.core._view import View, dealt_hand, notes_of

# These live in the kit, and are offered here too.
_IN_THE_KIT = ("CallingRound", "Pass", "calling_round", "choice", "deal_limit", "flag", "number")

if _typing.TYPE_CHECKING:
    from cardrules.kit import CallingRound, Pass, calling_round, choice, deal_limit, flag, number
else:

    def __getattr__(name: str) -> object:
        if name not in _IN_THE_KIT:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_importlib.import_module("cardrules.kit"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_IN_THE_KIT})


__all__ = [
    "CALLS_FIRST",
    "CARD_NOT_HELD",
    "CARD_NOT_PLAYABLE",
    "MUST_FOLLOW_SUIT",
    "NOT_YOUR_TURN",
    "NO_DEAL_FITS",
    "Action",
    "CallingRound",
    "CardPlayed",
    "CardReader",
    "CardRulesError",
    "Deal",
    "DealError",
    "Dealing",
    "Drawing",
    "Event",
    "Game",
    "GivenHands",
    "HandShown",
    "Hidden",
    "Move",
    "Names",
    "Notation",
    "NotationError",
    "Notes",
    "Paid",
    "Parts",
    "Pass",
    "Passed",
    "Payment",
    "Phrase",
    "Reader",
    "Refusal",
    "Result",
    "Rules",
    "Secrecy",
    "Setup",
    "Spot",
    "Start",
    "State",
    "Step",
    "TrickWon",
    "View",
    "Violation",
    "alone",
    "apply",
    "calling_round",
    "cards_used",
    "choice",
    "deal_limit",
    "dealt_hand",
    "dealt_key",
    "flag",
    "last_action",
    "last_actor",
    "legal_actions",
    "move_of",
    "notes_of",
    "number",
    "points_of",
    "prepare",
    "read_rules",
    "register",
    "results_of",
    "seats_from",
    "seats_with",
    "setup_of",
    "stand_in",
    "start_match",
    "step_of",
    "steps_of",
]

_help.offer_as(apply, _quick_calls.Apply)
_help.offer_as(legal_actions, _quick_calls.LegalActions)
_help.restore_help(__name__)
