"""The contract between a game and the rest of the library.

Subclass :class:`Rules`, :class:`~cardrules.Action`, :class:`Table` and :class:`Game`, and call
:func:`register`. :mod:`cardrules.kit` has the kinds of option.
"""

from cardrules import _help
from cardrules._language import Phrase
from cardrules.core._action import PASS as PASS, Action as Action, Deal as Deal, Hidden as Hidden
from cardrules.core._dealing import Given as Given, Opening as Opening, read_rules as read_rules
from cardrules.core._events import CardPlayed as CardPlayed, Event as Event, Step as Step
from cardrules.core._game import Game, Spot
from cardrules.core._move import Move as Move
from cardrules.core._moving import advance as advance, make as make, tables_to as tables_to
from cardrules.core._play import (
    apply as apply,
    legal_actions as legal_actions,
    new_game as new_game,
    view as view,
)
from cardrules.core._refusals import (
    CARD_NOT_HELD as CARD_NOT_HELD,
    NOT_YOUR_TURN as NOT_YOUR_TURN,
    Refusal,
    Violation as Violation,
)
from cardrules.core._registry import find_game as find_game, register
from cardrules.core._secrets import Secrets, owner as owner, shares_of as shares_of
from cardrules.core._sight import Setup as Setup, Sight as Sight, state_of as state_of
from cardrules.core._state import State as State
from cardrules.core._table import Table, seats_from as seats_from
from cardrules.core._terms import Terms as Terms
from cardrules.core._values import Payment as Payment, Rules, Start, plain as plain
from cardrules.core._view import View as View

# What a game's author needs. The rest is for the library's own packages.
__all__ = ["Game", "Phrase", "Refusal", "Rules", "Secrets", "Spot", "Start", "Table", "register"]

_help.restore_help(__name__)
