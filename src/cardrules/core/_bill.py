"""What seats pay one another, line by line."""

from typing import Any

import attrs

from cardrules._language import Names, Phrase
from cardrules.cards import CardSet

CAUSES: dict[str, Phrase] = {}
"""The words for each reason of a payment and each cause of an item, which the games fill in."""

_PAYS = Phrase(
    "seat {payer} pays {amount} to seat {payee} ({why})",
    "nhà {payer} trả {amount} cho nhà {payee} ({why})",
    "el jugador {payer} paga {amount} al jugador {payee} ({why})",
)
_LINE = Phrase(
    "{why}{cards}, for seat {seat}: {amount}",
    "{why}{cards}, phần của nhà {seat}: {amount}",
    "{why}{cards}, a compte del jugador {seat}: {amount}",
)


@attrs.frozen
class Item:
    """One line of a :class:`Payment`. Each game's page lists its causes."""

    cause: str
    """What the line is for."""
    amount: int
    """Its part of the payment."""
    cards: CardSet
    """The cards that it is about, if there are any and they are known."""
    seat: int
    """The seat whose debt it is. Under a đền that is not always the payer."""

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return the line in ``"en"``, ``"vi"`` or ``"ca"``, with any *names* for the seats."""
        cards = f" ({self.cards.describe(language)})" if self.cards else ""
        blanks: dict[str, Any] = {"why": CAUSES.get(self.cause, self.cause), "cards": cards}
        return _LINE.describe(language, names=names, seat=self.seat, amount=self.amount, **blanks)


@attrs.frozen
class Payment:
    """What one seat pays another. Payments are equal whatever their ``items``."""

    payer: int
    """The seat that pays."""
    payee: int
    """The seat that is paid."""
    amount: int
    """How much is paid."""
    reason: str
    """Why. Each game's page lists its reasons."""
    items: tuple[Item, ...] = attrs.field(default=(), eq=False, repr=False)
    """The lines that sum to the amount."""

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return a sentence in ``"en"``, ``"vi"`` or ``"ca"``, with any *names* for the seats."""
        blanks = attrs.asdict(self, recurse=False) | {"why": CAUSES.get(self.reason, self.reason)}
        return _PAYS.describe(language, names=names, **blanks)
