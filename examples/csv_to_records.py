"""Turns a CSV of plays into records: python csv_to_records.py hearts plays.csv > games.jsonl

The CSV has a row for each play, in order, under the headings match, deal, seat and card.
Rows in a run with the very same match make one record. The hands need not be known: the
validator works them out.
"""

import csv
import itertools
import json
import sys
from collections.abc import Iterable, Iterator
from operator import itemgetter

HEADINGS = ("match", "deal", "seat", "card")


def plays(lines: Iterator[str]) -> Iterator[dict[str, str]]:
    """Yield each row that is not blank, refusing one that is no play."""
    first = next(lines, "")
    delimiter = max(",;\t", key=first.count)
    reader = csv.reader(itertools.chain([first], lines), delimiter=delimiter, strict=True)
    headings = [heading.strip().lower() for heading in next(reader)]
    if any(headings.count(name) != 1 for name in HEADINGS):
        raise ValueError(f"the first line must name each of {', '.join(HEADINGS)} once")
    for row in reader:
        play = dict(zip(headings, map(str.strip, row), strict=False))
        if not "".join(row).strip():
            continue
        if len(row) != len(headings) or not play["card"]:
            raise ValueError(f"line {reader.line_num} needs {len(headings)} fields, with a card")
        if not play["deal"].isdecimal():
            raise ValueError(f"line {reader.line_num}: the deal {play['deal']!r} is no number")
        yield play


def to_records(game: str, lines: Iterable[str]) -> Iterator[dict[str, object]]:
    """Yield a record for each match."""
    for match, rows in itertools.groupby(plays(iter(lines)), itemgetter("match")):
        deals = [
            {"actions": [f"{row['seat']} play {row['card']}".strip() for row in deal]}
            for _, deal in itertools.groupby(rows, lambda row: int(row["deal"]))
        ]
        yield {"game": game, "deals": deals, "meta": {"match": match}}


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
