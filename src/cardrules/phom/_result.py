"""What a deal of Phỏm leaves on the table, and its account."""

from typing import Literal

import attrs

from cardrules.cards import CardSet
from cardrules.core import Payment, Phrase, _results
from cardrules.core._bill import CAUSES

Ending = Literal["places", "u", "u_tron", "u_khan"]

_PLACES = {
    "second": Phrase("second place", "về nhì", "segona posició"),
    "third": Phrase("third place", "về ba", "tercera posició"),
    "last": Phrase("last place", "về bét", "darrera posició"),
}
_DENS = {
    "den_three_eats": Phrase("đền for three eats", "đền ăn ba cây", "đền per tres cartes menjades"),
    "den_u_on_chot": Phrase("đền for an ù on a chốt", "đền ù chốt", "đền per un ù amb el chốt"),
    "den_after_chot": Phrase("đền after a chốt", "đền vì ăn chốt", "đền després d'un chốt"),
}
CAUSES.update(
    _PLACES
    | _DENS
    | {f"place:{name}": Phrase("its place", p.vi, "per la posició") for name, p in _PLACES.items()}
    | {f"den:{name}": Phrase("đền, for everyone", "đền làng", "đền, per tothom") for name in _DENS},
    eat=Phrase("an eat", "bị ăn", "carta menjada"),
    chot=Phrase("chốt", "bị ăn chốt", "chốt"),
    mom=Phrase("móm", "móm", "móm"),
    u=Phrase("ù", "ù", "ù"),
    u_tron=Phrase("ù tròn", "ù tròn", "ù tròn"),
    u_khan=Phrase("ù khan", "ù khan", "ù khan"),
)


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
