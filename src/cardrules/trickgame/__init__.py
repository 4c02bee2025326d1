"""A whole trick game from what is its own: who may play what, trumps and scoring.

Subclass :class:`TrickGame`, and call :func:`cardrules.core.register`.
"""

from cardrules import _help
from cardrules.trickgame._actions import Bid, BidMade, Play
from cardrules.trickgame._game import TrickGame
from cardrules.trickgame._play import TrickSoFar
from cardrules.trickgame._state import State, View

__all__ = ["Bid", "BidMade", "Play", "State", "TrickGame", "TrickSoFar", "View"]

_help.restore_help(__name__)
