"""A pass, as the rules read it."""

from typing import final

from cardrules.core import Move


@final
class PassedCards(Move):
    """The move of passing some ``cards``."""

    __slots__ = ()
