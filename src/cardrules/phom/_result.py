"""What a deal of Phỏm leaves on the table, and its account."""

from typing import Literal

import attrs

from cardrules.cards import CardSet
from cardrules.core import Payment, _results

Ending = Literal["places", "u", "u_tron", "u_khan"]


@attrs.frozen
class TableMeld:
    """A meld that ``seat`` laid down, with any cards laid off on it since."""

    seat: int
    cards: CardSet


@attrs.frozen
class Result(_results.Result):
    """A finished deal of Phỏm. ``payoffs`` are the ``points``, which sum to zero."""

    payments: tuple[Payment, ...]
    """Every payment, those for eats first."""
    ending: Ending
    """``"places"``, ``"u"``, ``"u_tron"`` or ``"u_khan"``."""
    winner: int
    """The seat that went ù or ranked first."""
    ranking: tuple[int, ...]
    """The seats from first to last; after an ù, the winner alone."""
    melds: tuple[tuple[CardSet, ...], ...]
    """Each seat's melds, those of its ù included."""
    leftovers: tuple[CardSet, ...]
    """The cards that each seat had over."""
    counts: tuple[int, ...]
    """What those cards count."""
    mom: tuple[int, ...]
    """The seats that were móm; none after an ù."""
