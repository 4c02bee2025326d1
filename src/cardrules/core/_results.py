"""What finished deals came to."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from cardrules._language import Names
from cardrules.core._plain import plain_fields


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


class Ledger:
    """A match's results so far. Adding one shares the rest, so its cost never grows."""

    def __init__(self, before: "Ledger | None" = None, latest: Result | None = None) -> None:
        self._before = before
        self.latest = latest
        self._length: int = 0 if before is None else len(before) + 1

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Ledger":
        """Return a ledger of *results*."""
        ledger = cls()
        for result in results:
            ledger = cls(ledger, result)
        return ledger

    def __len__(self) -> int:
        return self._length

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
