"""The names that a record gives to its seats."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import islice
from typing import Final

from cardrules._errors import quoted, unknown_name
from cardrules._language import fold
from cardrules.records._faults import Fault

_END_OF_A_WORD: Final = re.compile(r"(?<=\S)[\s:]")


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _any_case(name: str) -> str:
    return _tidy(name).casefold()


class Seats:
    """Names in playing order. Case and accents matter only where they tell two names apart."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names: Final = names
        self.longest: Final[int] = max([len(name) for name in names])
        self._by_spelling: Final[list[dict[str, int]]] = []
        for spell in (_tidy, _any_case, fold):
            spelt = [spell(name) for name in names]
            self._by_spelling.append({s: n for n, s in enumerate(spelt) if spelt.count(s) == 1})
        for name in names:
            if _tidy(name) not in self._by_spelling[0]:
                raise Fault("bad_field", f"seats names {quoted(name)} twice")
        self._most_words: Final = max([len(_END_OF_A_WORD.findall(name)) + 1 for name in names])

    def find(self, name: str) -> int | None:
        """Return the seat that has this name."""
        exact, any_case, folded = self._by_spelling
        if name in exact:
            return exact[name]
        return exact.get(_tidy(name), any_case.get(_any_case(name), folded.get(fold(name))))

    def beginning(self, text: str) -> list[tuple[int, str]]:
        """Return each seat whose name begins *text*, longest name first, with what follows it."""
        found = []
        for gap in islice(_END_OF_A_WORD.finditer(text), self._most_words):
            seat = self.find(text[: gap.start()])
            if seat is not None:
                found.append((seat, text[gap.start() :].lstrip().removeprefix(":").lstrip()))
        return found[::-1]


def in_seat_order(key: str, given: object, seats: Seats | None) -> object:
    """Return an object under the seats' names as a list, with ``None`` for a seat left out."""
    if isinstance(given, (list, str)) or not isinstance(given, Mapping):
        return given
    if seats is None:
        raise Fault("bad_field", f"{key} must be a list, unless the record's key 'seats' has names")
    found: dict[int, object] = {}
    for name, value in given.items():
        seat = seats.find(name) if isinstance(name, str) else None
        if seat is None:
            known = [repr(known)[1:-1] for known in seats.names]
            raise Fault("unknown_key", unknown_name(f"seat in {key}", name, known))
        if seat in found:
            raise Fault("duplicate_key", f"{key} has the seat {quoted(name)} twice")
        found[seat] = value
    return [found.get(seat) for seat in range(len(seats.names))]
