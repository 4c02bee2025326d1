"""The plain values of a match: its rules, a deal's start, its result and its bill."""

import enum
import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from cardrules._language import Names, Phrase
from cardrules.cards import Card, CardSet
from cardrules.core._action import Action


def plain(value: Any, language: str = "en", names: Names | None = None) -> Any:
    """Return *value* as lists, dicts, text, numbers and ``None``."""
    if isinstance(value, enum.Enum):
        return value.value
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, (Card, Action)):
        return str(value)
    if isinstance(value, (tuple, list, CardSet)):
        return [plain(item, language, names) for item in value]
    if isinstance(value, frozenset):
        return sorted([plain(item, language, names) for item in value], key=str)
    if hasattr(value, "to_dict"):
        return value.to_dict(language) if names is None else value.to_dict(language, names=names)
    return plain_fields(value, language, names) if attrs.has(type(value)) else value


def public_names(kind: type) -> list[str]:
    """Return the names of the public fields of an attrs class."""
    return [field.name for field in attrs.fields(kind) if not field.name.startswith("_")]


def plain_fields(value: Any, language: str = "en", names: Names | None = None) -> dict[str, Any]:
    """Return the public fields of an attrs value, each made plain."""
    fields = public_names(type(value))
    return {name: plain(getattr(value, name), language, names) for name in fields}


@attrs.frozen(kw_only=True)
class Rules:
    """The base of each game's ``Rules``. A game with no option ``players`` has four."""

    if TYPE_CHECKING:

        @property
        def players(self) -> int: ...
    else:
        players = 4

    def to_dict(self, language: str = "en", *, names: Names | None = None) -> dict[str, Any]:
        """Return every option as JSON-safe data, which the class takes back as keywords."""
        return plain_fields(self, language, names)


@attrs.frozen
class Start:
    """Where the match stood as a deal began. Games add their own start fields."""

    scores: tuple[int, ...]
    deal_number: int


class Turn(enum.Enum):
    """The default seat: whichever is to act."""

    TURN = enum.auto()

    def __repr__(self) -> str:
        return "turn"


@attrs.frozen
class Result:
    """A finished deal. Each game's result adds an itemised account.

    ``points`` are added to the scores. ``payoffs`` are the same numbers signed so that
    higher is better. Both have one entry a seat.
    """

    deal_number: int
    points: tuple[int, ...]
    payoffs: tuple[int, ...]
    is_stopped: bool = attrs.field(default=False, kw_only=True, repr=False)
    """Whether the deal was stopped, so that it has no winner and the table set its points."""

    def to_dict(self, language: str = "en", *, names: Names | None = None) -> dict[str, Any]:
        """Return the result as JSON-safe data."""
        return plain_fields(self, language, names)


@attrs.define(eq=False, repr=False)
class Ledger:
    """A match's results so far. Adding one shares the rest, so its cost never grows."""

    _before: "Ledger | None" = None
    latest: Result | None = None

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Ledger":
        """Return a ledger of *results*."""
        return functools.reduce(cls, results, cls())

    def __iter__(self) -> Iterator[Result]:
        results = []
        ledger = self
        while ledger._before is not None and ledger.latest is not None:
            results.append(ledger.latest)
            ledger = ledger._before
        return reversed(results)


def seats_with(scores: Sequence[int], score: int) -> tuple[int, ...]:
    """Return the seats that have *score*."""
    return tuple([seat for seat, total in enumerate(scores) if total == score])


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
