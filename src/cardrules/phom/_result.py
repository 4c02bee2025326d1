"""What a deal of Phỏm leaves on the table, and its account."""

from typing import Literal

import attrs

from cardrules.cards import Card, CardSet
from cardrules.core import Payment, Phrase, _values
from cardrules.core._values import CAUSES

Ending = Literal["places", "u", "u_tron", "u_khan", "stopped"]
WHENS = ("early", "last_round", "fourth_discard")

_DEN = Phrase("đền, for everyone", "đền làng", "đền, per tothom")
CAUSES.update(
    dict.fromkeys(["den_three_eats", "den_u_on_chot", "den_after_chot"], _DEN),
    three_eats=Phrase("đền for three eats", "đền vì bị ăn ba cây", "đền per tres cartes menjades"),
    u_on_chot=Phrase("đền for an ù on a chốt", "đền vì bị ù chốt", "đền per un ù amb el chốt"),
    after_chot=Phrase("đền after a chốt", "đền vì ăn chốt", "đền després d'un chốt"),
    place=Phrase("its place", "{causes}", "per la posició"),
    second=Phrase("second place", "về nhì", "segona posició"),
    third=Phrase("third place", "về ba", "tercera posició"),
    last=Phrase("last place", "về bét", "darrera posició"),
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
class TableEat:
    """An eat by ``seat``, of a discard of the seat before it."""

    seat: int
    card: Card | None = None
    """The card, unless a position does not name it."""
    when: str = "early"
    """``"early"``, ``"last_round"`` if every pile had three, or ``"fourth_discard"``."""


@attrs.frozen
class Result(_values.Result):
    """A finished deal of Phỏm. ``payoffs`` are the ``points``, which sum to zero."""

    payments: tuple[Payment, ...]
    """Every payment, those for eats first."""
    ending: Ending
    """``"places"``, ``"u"``, ``"u_tron"``, ``"u_khan"`` or ``"stopped"``."""
    winner: int | None
    """The seat that went ù or ranked first; ``None`` for a stopped deal."""
    ranking: tuple[int, ...]
    """The seats from first to last; after an ù, the winner alone."""
    melds: tuple[tuple[CardSet, ...], ...]
    """Each seat's melds, those of its ù included."""
    leftovers: tuple[CardSet, ...]
    """The cards that each seat had over, where they were shown."""
    counts: tuple[int, ...]
    """What those cards count."""
    mom: tuple[int, ...]
    """The seats that were móm; none after an ù."""
