"""Turns a CSV of plays into records: python csv_to_records.py hearts plays.csv > games.jsonl

The CSV has one of two shapes. In both, the hands need not be known: the validator works them out.

- A row for each play, in order, under the headings match, deal, seat and card.
- A row for each trick, under match, deal, trick and then the players' names in playing order.
  A row whose trick is "points" or "totals" has those in place of cards.

Rows in a run with the same match, whatever its case and spaces, make one record.
"""

import csv
import itertools
import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

Row = dict[str, str]
Json = dict[str, Any]

BY_PLAY = ("match", "deal", "seat", "card")
BY_TRICK = ("match", "deal", "trick")


def alike(name: str) -> str:
    """Return what stays of a name however it is typed."""
    return "".join(unicodedata.normalize("NFC", name).casefold().split())


def plain(cell: str) -> str:
    """Return a cell without stray spaces, and with 4 for 4.0."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", cell.strip())


def number(cell: str) -> int:
    """Return the number in a cell of points."""
    if not cell.lstrip("+-").isdecimal():
        raise ValueError(f"{cell!r} is in a row of points, but is no whole number")
    return int(cell)


def read_rows(lines: Iterator[str]) -> Iterator[Row]:
    """Yield each row that is not blank, refusing one that has no place in a deal."""
    first = next(lines, "")
    delimiter = max(",;\t", key=first.count)
    reader = csv.reader(itertools.chain([first], lines), delimiter=delimiter, strict=True)
    headings = [alike(h) if alike(h) in BY_PLAY + BY_TRICK else plain(h) for h in next(reader)]
    needed = BY_PLAY if "card" in headings or "seat" in headings else BY_TRICK
    used = needed if needed == BY_PLAY else (*needed, *filter(None, headings))
    if any(headings.count(name) != 1 for name in used):
        shapes = f"{', '.join(BY_PLAY)} once; or {', '.join(BY_TRICK)} and each player"
        raise ValueError(f"the first line must name each of {shapes}")
    for cells in reader:
        row = dict(zip(headings, map(plain, cells), strict=False))
        if not "".join(cells).strip():
            continue
        if len(cells) != len(headings) or not all(row[name] for name in needed if name != "seat"):
            filled = ", ".join(name for name in needed if name != "seat")
            raise ValueError(f"line {reader.line_num} needs {len(headings)} fields, with {filled}")
        if not row["deal"].isdecimal():
            raise ValueError(f"line {reader.line_num}: the deal {row['deal']!r} is no number")
        yield row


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
            if (key := alike(row["trick"])) in ("points", "totals"):
                deal[key] = {seat: number(row[seat]) for seat in seats if row[seat]}
            else:
                deal["tricks"].append([row[seat] for seat in seats])
        written.append(deal)
    return {"seats": seats, "trick_order": "seat", "deals": written}


def to_records(game: str, lines: Iterable[str]) -> Iterator[Json]:
    """Yield a record for each match."""
    for _, rows in itertools.groupby(read_rows(iter(lines)), lambda row: alike(row["match"])):
        deals = [list(deal) for _, deal in itertools.groupby(rows, lambda row: int(row["deal"]))]
        first = deals[0][0]
        keys = from_plays(deals) if "card" in first else from_tricks(deals)
        yield {"game": game, **keys, "meta": {"match": first["match"]}}


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        with open(sys.argv[2], encoding="utf-8-sig", newline="") as file:
            for record in to_records(sys.argv[1], file):
                print(json.dumps(record))
    except (OSError, ValueError, csv.Error) as error:
        sys.exit(f"{sys.argv[2]}: {error}")


if __name__ == "__main__":
    main()
