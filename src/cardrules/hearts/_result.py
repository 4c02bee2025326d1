"""The account of a deal of Hearts."""

import attrs

from cardrules.cards import CardSet
from cardrules.core import _values


@attrs.frozen
class Result(_values.Result):
    """A finished deal of Hearts. ``payoffs`` are the ``points`` negated."""

    tricks: tuple[int, ...]
    """How many tricks each seat took."""
    penalty_cards: tuple[CardSet, ...]
    """The hearts and the queen of spades that each seat took."""
    jack_taker: int | None
    """The seat that took the jack of diamonds; ``None`` if a stop or a position leaves none."""
    shooter: int | None
    """The seat that shot the moon, if one did."""
    moon: str | None
    """How that moon scored: ``"add"`` or ``"subtract"``."""
    is_sun: bool = False
    """Whether that moon had every trick, and counted double under ``sun``."""
