"""The file that ``cardrules play`` saves to and resumes from."""

import gzip
import itertools
import json
import os
from pathlib import Path
from typing import Any

from cardrules._errors import CardRulesError
from cardrules._language import Names
from cardrules.cards._seeds import seed_text
from cardrules.cli._levels import LEVELS
from cardrules.cli._output import write_whole
from cardrules.core._state import State
from cardrules.display._captions import names_in
from cardrules.records import Verdict, dumps
from cardrules.records._files import read_entries
from cardrules.records._record import HouseRules
from cardrules.records._validate import report_on

_SEAT_KEY, _LEVEL_KEY = "human_seat", "computer_level"


class Save:
    """A record on disk. It replaces only what it has itself read or written."""

    def __init__(self, path: str) -> None:
        if path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
            raise CardRulesError(f"--save needs the name of a file, which {path!r} is not")
        self.path = path
        self._content = self._on_disk()
        self._meta: dict[str, Any] = {}
        self._seats: tuple[str, ...] = ()
        self.names: Names = ()
        """What the record calls the players."""

    @property
    def seat(self) -> int:
        """The seat that the player had."""
        seat = self._meta.get(_SEAT_KEY)
        return seat if type(seat) is int else 0

    @property
    def level(self) -> str | None:
        """The level that was last asked for, if any."""
        level = self._meta.get(_LEVEL_KEY)
        return level if isinstance(level, str) and level in LEVELS else None

    @level.setter
    def level(self, level: str) -> None:
        self._meta[_LEVEL_KEY] = level

    def _on_disk(self) -> bytes:
        return Path(self.path).read_bytes() if os.path.exists(self.path) else b""

    def read(self, seed: str | None) -> State | None:
        """Return the match to resume, or ``None`` if the file is missing or empty."""
        if not self._content:
            return None
        entries = list(itertools.islice(read_entries(self.path), 2))
        if not entries:
            raise self.refusal("it holds no record")
        _, line, text = entries[0]
        report = report_on(text, HouseRules(), line=line, seed=seed_text(seed))
        if not report.ok:
            raise self.refusal(str(report) if line is None else f"line {report}")
        if len(entries) > 1:
            raise self.refusal("there is more in it than one record")
        if report.verdict is not Verdict.VALID or report.state is None:
            raise self.refusal("its cards are not all known")
        if not isinstance(report.meta, dict | None):
            raise self.refusal("its meta is not an object, and would be lost")
        self._meta, self._seats = report.meta or {}, report.names
        self.names = report.names or names_in(report, len(report.state.hands))
        return report.state

    def refusal(self, why: str) -> CardRulesError:
        """Return the error for a file that cannot be resumed."""
        return CardRulesError(f"cannot resume {self.path}, which is left as it is: {why}")

    def write(self, state: State, seat: int) -> None:
        """Save the match up to *state*."""
        text = dumps(state, meta={**self._meta, _SEAT_KEY: seat})
        content = f"{_with_seats(text, self._seats) if self._seats else text}\n".encode()
        if self.path.lower().endswith(".gz"):
            content = gzip.compress(content, mtime=0)
        if self._on_disk() not in (self._content, b""):
            raise CardRulesError(f"another program has changed {self.path}, so play stops here")
        write_whole(self.path, content, is_secret=True)
        self._content = content


def _with_seats(text: str, seats: tuple[str, ...]) -> str:
    """Return a record with *seats*. Its actions go by them, since a name may be a number."""
    record = json.loads(text)
    for deal in record["deals"]:
        numbered = (action.split(" ", 1) for action in deal["actions"])
        deal["actions"] = [f"{seats[int(seat)]}: {action}" for seat, action in numbered]
    return json.dumps({**record, "seats": seats})
