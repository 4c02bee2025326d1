"""The rules of card games, as immutable states and two pure functions.

>>> from cardrules import apply, hearts, legal_actions
>>> state = hearts.new_game(seed=7)
>>> while not state.is_over:
...     state = apply(state, legal_actions(state)[0])
>>> max(state.scores) >= 100
True
"""

import importlib as _importlib
import typing as _typing

from cardrules import _help
from cardrules._errors import CardRulesError, NotationError
from cardrules.core import State, View, _registry, _turns, apply, legal_actions, new_game, view
from cardrules.core._action import Action, Deal
from cardrules.core._events import (
    CardDrawn,
    CardPlayed,
    CardTurned,
    DealScored,
    DealStopped,
    Dealt,
    Event,
    HandShown,
    MatchWon,
    Missed,
    Paid,
    Passed,
    TrickWon,
)
from cardrules.core._play import (
    end_match,
    events,
    next_deal,
    read_action,
    reseat,
    stop_deal,
    why_illegal,
)
from cardrules.core._positions import Position
from cardrules.core._refusals import IllegalAction, Violation
from cardrules.core._values import Item, Payment, Result
from cardrules.deduction._positions import position

__version__ = "0.3.0"

COMPILED: bool = not (_turns.__file__ or "").endswith((".py", ".pyc"))
"""Whether the compiled build is in use."""

_GAMES = ("hearts", "terceti", "phom", "samloc")

for _name in _GAMES:
    _registry.announce(_name, f"{__name__}.{_name}")

if _typing.TYPE_CHECKING:
    from cardrules import (
        bots,
        cards,
        display,
        engine,
        hearts,
        melds,
        phom,
        records,
        samloc,
        terceti,
        testing,
        tricks,
    )
    from cardrules._wire import schema
else:  # these are imported on first use, so that a program pays only for what it needs

    def __getattr__(name: str) -> object:
        if name == "schema":
            return _importlib.import_module(f"{__name__}._wire").schema
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _importlib.import_module(f"{__name__}.{name}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "COMPILED",
    "Action",
    "CardDrawn",
    "CardPlayed",
    "CardRulesError",
    "CardTurned",
    "Deal",
    "DealScored",
    "DealStopped",
    "Dealt",
    "Event",
    "HandShown",
    "IllegalAction",
    "Item",
    "MatchWon",
    "Missed",
    "NotationError",
    "Paid",
    "Passed",
    "Payment",
    "Position",
    "Result",
    "State",
    "TrickWon",
    "View",
    "Violation",
    "apply",
    "bots",
    "cards",
    "display",
    "end_match",
    "engine",
    "events",
    "hearts",
    "legal_actions",
    "melds",
    "new_game",
    "next_deal",
    "phom",
    "position",
    "read_action",
    "records",
    "reseat",
    "samloc",
    "schema",
    "stop_deal",
    "terceti",
    "testing",
    "tricks",
    "view",
    "why_illegal",
]

_help.restore_help(__name__)
