"""Turns a CSV of plays into records: python csv_to_records.py hearts plays.csv > games.jsonl

The CSV has one of two shapes. In both, the hands need not be known: the validator works them out.

- A row for each play, in order, under the headings match, deal, seat and card.
- A row for each trick, under match, deal, trick and then the players' names in playing order.
  A row whose trick is "points" or "totals" has those in place of cards.

Rows in a run with the same match, whatever its case and spaces, make one record. Deals and tricks
count from 1. A title may stand above the headings. If any row is wrong, no record is printed.

It needs one package: pip install charset-normalizer
"""

import csv
import io
import itertools
import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

Json = dict[str, Any]

EXCEL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BY_PLAY = ("match", "deal", "seat", "card")
BY_TRICK = ("match", "deal", "trick")
SHAPES = f"{', '.join(BY_PLAY)} once; or {', '.join(BY_TRICK)} and each player"


class Row(dict[str, str]):
    """The cells under each heading, and the line that they are on."""

    def __init__(self, line: int, cells: Iterable[tuple[str, str]]) -> None:
        super().__init__(cells)
        self.line = line

    def error(self, why: str) -> ValueError:
        return ValueError(f"line {self.line}: {why}")


def decode(data: bytes) -> str:
    """Return the text of a file as Excel saves it."""
    # Cards are no prose to judge by, so the sample is the least: what counts is that all decodes.
    found = from_bytes(data, cp_isolation=EXCEL_ENCODINGS, steps=1, chunk_size=1).best()
    if found is None:
        raise ValueError("it is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV UTF-8")
    return str(found)


def alike(name: str) -> str:
    """Return what stays of a name however it is typed."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def plain(cell: str) -> str:
    """Return a cell without stray spaces, and with 4 for 4.0."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", cell.strip())


def number(row: Row, seat: str) -> int:
    """Return a seat's number in a row of points."""
    if not re.fullmatch(r"[+-]?\d{1,100}", row[seat]):
        raise row.error(f"{row[seat]!r} is in a row of points, but is no whole number")
    return int(row[seat])


def find_headings(lines: list[str]) -> tuple[int, str, list[str]]:
    """Return the number of the line that has the headings, its delimiter, and the headings."""
    for line, text in enumerate(lines, 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
            if {"match", "deal"} <= set(map(alike, cells)):
                known = BY_PLAY + BY_TRICK
                return line, delimiter, [alike(c) if alike(c) in known else plain(c) for c in cells]
    raise ValueError(f"below any title, the first line must name each of {SHAPES}")


def split(lines: list[str], delimiter: str, start: int) -> Iterator[tuple[int, list[str]]]:
    """Yield the cells of each row after line *start*, with the line on which it begins."""
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            yield line, [plain(cell) for cell in cells]
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line}: {error}") from None


def read_rows(lines: list[str]) -> Iterator[Row]:
    """Yield each row that is not blank, refusing one that has no place in a deal."""
    top, delimiter, headings = find_headings(lines)
    needed = BY_PLAY if "card" in headings or "seat" in headings else BY_TRICK
    used = needed if needed == BY_PLAY else (*needed, *filter(None, headings))
    filled = [name for name in needed if name != "seat"]
    if any(headings.count(name) != 1 for name in used):
        raise ValueError(f"line {top} must name each of {SHAPES}")
    for line, cells in enumerate(csv.reader(lines[: top - 1], delimiter=delimiter), 1):
        row = Row(line, zip(headings, map(plain, cells), strict=False))
        if all(map(row.get, filled)) and row["deal"].isdecimal():
            raise row.error(f"this row is above the headings, which are on line {top}")
    for line, cells in split(lines, delimiter, top):
        row = Row(line, zip(headings, cells, strict=False))
        if not any(cells):
            continue
        if len(cells) != len(headings) or not all(map(row.get, filled)):
            raise ValueError(f"line {line} needs {len(headings)} fields, with {', '.join(filled)}")
        if not row["deal"].isdecimal():
            raise row.error(f"the deal {row['deal']!r} is no number")
        if needed == BY_TRICK and any(c and not h for h, c in zip(headings, cells, strict=True)):
            raise row.error("a cell is filled in a column that has no player's name")
        yield row


def deals_of(rows: Iterable[Row]) -> list[list[Row]]:
    """Return the rows of one match, deal by deal."""
    deals = [list(deal) for _, deal in itertools.groupby(rows, lambda row: int(row["deal"]))]
    for due, (first, *_) in enumerate(deals, 1):
        if int(first["deal"]) != due:
            raise first.error(f"deal {first['deal']} comes where deal {due} is due")
    return deals


def seats_of(rows: list[Row]) -> list[str] | None:
    """Return the players in playing order, or nothing if they are numbered from 0."""
    spelt = {alike(row["seat"]): row["seat"] for row in reversed(rows)}
    names = [spelt[name] for name in dict.fromkeys(alike(row["seat"]) for row in rows) if name]
    if all(name.isdecimal() for name in names):
        return None if "0" in names or len(names) < 4 else sorted(names, key=int)
    compass = [name for point in "nesw" for name in names if alike(name) == point]
    return compass if len(compass) == len(names) else names  # as the first trick has them


def from_plays(deals: list[list[Row]]) -> Json:
    """Return the keys of a record whose rows are plays."""
    plays = [[f"{row['seat']} {row['card']}".strip() for row in deal] for deal in deals]
    seats = seats_of([row for deal in deals for row in deal])
    return {"seats": seats, "deals": [{"actions": actions} for actions in plays]}


def from_tricks(deals: list[list[Row]]) -> Json:
    """Return the keys of a record whose rows are tricks, with a column for each player."""
    seats = [heading for heading in deals[0][0] if heading and heading not in BY_TRICK]
    written = []
    for rows in deals:
        deal: Json = {"tricks": []}
        for row in rows:
            key, due = alike(row["trick"]), len(deal["tricks"]) + 1
            if key in ("points", "totals"):
                if key in deal:
                    raise row.error(f"deal {row['deal']} already has a row of {key}")
                deal[key] = {seat: number(row, seat) for seat in seats if row[seat]}
            elif key.isdecimal() and int(key) == due:
                deal["tricks"].append([row[seat] for seat in seats])
            else:
                raise row.error(f"the trick {row['trick']!r} should be {due}, points or totals")
        written.append(deal)
    return {"seats": seats, "trick_order": "seat", "deals": written}


def to_records(game: str, lines: Iterable[str]) -> list[Json]:
    """Return a record for each match."""
    records: dict[str, Json] = {}
    for match, run in itertools.groupby(read_rows(list(lines)), lambda row: alike(row["match"])):
        first, *_ = rows = list(run)
        if match in records:
            raise first.error(f"the match {first['match']!r} comes again, after another")
        keys = (from_plays if "card" in first else from_tricks)(deals_of(rows))
        records[match] = {"game": game, **keys, "meta": {"match": first["match"]}}
    if not records:
        raise ValueError("there is no row below the headings")
    return list(records.values())


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        text = decode(Path(sys.argv[2]).read_bytes())
        records = to_records(sys.argv[1], io.StringIO(text, newline=""))
    except (OSError, ValueError, csv.Error) as error:
        sys.exit(f"{sys.argv[2]}: {error}")
    for record in records:
        print(json.dumps(record))


if __name__ == "__main__":
    main()
