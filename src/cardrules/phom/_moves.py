"""The actions of Phỏm as its rules read them."""

from typing import Final, final

from cardrules.cards.masks import Mask
from cardrules.core import Move


@final
class Drawing(Move):
    """The move of ``draw``."""

    __slots__ = ()


@final
class Eating(Move):
    """The move of ``eat``."""

    __slots__ = ()


@final
class Discarding(Move):
    """The move of ``discard``."""

    __slots__ = ()


@final
class Melding(Move):
    """The move of ``meld``."""

    __slots__ = ()


@final
class LayingOff(Move):
    """The move of ``layoff``, whose target is the meld named by the card ``on``."""

    __slots__ = ("on",)

    def __init__(self, card: Mask, on: Mask) -> None:
        super().__init__(card)
        self.on: Final = on


@final
class SayingU(Move):
    """The move of ``u``."""

    __slots__ = ()


@final
class ShowingUKhan(Move):
    """The move of ``u_khan``."""

    __slots__ = ()
