"""What seats pay one another, line by line."""

import attrs

from cardrules._language import Names, Phrase
from cardrules.cards import CardSet

CAUSES: dict[str, Phrase] = {
    "stopped": Phrase("set by the table", "do cả bàn định", "decidit per la taula")
}
"""The words for each reason, rule and cause, which the games fill in.

Those of a reason or rule may have the blanks ``{causes}`` and ``{seats}``, for its items' own.
"""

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
        why = _words(self.cause, (), language, names)
        blanks = {"why": why, "cards": cards, "seat": self.seat, "amount": self.amount}
        return _LINE.describe(language, names=names, **blanks)


@attrs.frozen
class Payment:
    """What one seat pays another. Equality leaves out ``items`` and ``rule``."""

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
    rule: str | None = attrs.field(default=None, eq=False, repr=False)
    """For a đền, the name of the option under which the payer pays for others."""

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return a sentence in ``"en"``, ``"vi"`` or ``"ca"``, with any *names* for the seats."""
        why = _words(self.rule or self.reason, self.items, language, names)
        return _PAYS.describe(language, names=names, why=why, **attrs.asdict(self, recurse=False))


def _words(name: str, items: tuple[Item, ...], language: str, names: Names | None) -> str:
    """Return the words for a reason, rule or cause, or else its name."""
    if name not in CAUSES:
        return name
    causes = dict.fromkeys(_words(item.cause, (), language, names) for item in items)
    seats = dict.fromkeys(item.seat for item in items)
    words = CAUSES[name].describe(language, names=names, causes=tuple(causes), seats=tuple(seats))
    return words or CAUSES[name].en
