"""The contract between a game and the rest of the library.

Subclass :class:`Rules`, :class:`~cardrules.Action`, :class:`Table` and :class:`Game`, and call
:func:`register`. :mod:`cardrules.kit` has the kinds of option.
"""

from cardrules import _help
from cardrules._language import Phrase
from cardrules.core._game import Game, Spot
from cardrules.core._illegal import Refusal
from cardrules.core._registry import register
from cardrules.core._rules import Rules, Start
from cardrules.core._secrets import Secrets
from cardrules.core._table import Table

__all__ = ["Game", "Phrase", "Refusal", "Rules", "Secrets", "Spot", "Start", "Table", "register"]

_help.restore_help(__name__)
