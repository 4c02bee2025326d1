"""The example that turns CSV files into records."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from csv_to_records import to_records

from cardrules.records import validate

EXAMPLES = Path(__file__).parents[2] / "examples"
PLAYS, TRICKS = [(EXAMPLES / f"{n}.csv").read_text(encoding="utf-8") for n in ("plays", "tricks")]


def convert(text):
    return list(to_records("hearts", text.splitlines(keepends=True)))


def outcome(text):
    return [(r.verdict, r.state and r.state.scores) for r in map(validate, convert(text))]


def run(*arguments):
    script = [sys.executable, EXAMPLES / "csv_to_records.py", *arguments]
    return subprocess.run(script, capture_output=True, text=True, check=False)


def test_the_script_prints_records_or_what_is_wrong():
    record = json.loads(run("hearts", EXAMPLES / "tricks.csv").stdout)
    assert (record["seats"], record["trick_order"]) == (["Lan", "Biel", "Minh", "Aina"], "seat")
    report = validate(record)
    assert report.verdict == "valid"
    assert report.state.scores == tuple(record["deals"][-1]["totals"].values())
    done = run("hearts", "missing.csv")
    assert (done.returncode, done.stderr.startswith("missing.csv: ")) == (1, True)


@pytest.mark.parametrize("names", ["NESW", "0123", "1234"])
def test_plays_give_the_same_scores_however_seats_are_named(names):
    text = PLAYS
    for old, new in zip("NESW", names, strict=True):
        text = text.replace(f",{old},", f",{new},")
    assert outcome(text) == [("valid", (11, 1, 0, 14))]


@pytest.mark.parametrize("text", [PLAYS, TRICKS], ids=["plays", "tricks"])
@pytest.mark.parametrize(
    ("old", "new"),
    [(",", ";"), (",", "\t"), ("\n", "\n,,,\n \n"), ("\n", ",,\n"), (",1,", ", 1.0 ,")],
)
def test_what_spreadsheets_write_is_read(text, old, new):
    assert convert(text.replace(old, new)) == convert(text)


def test_a_match_is_split_by_its_name_but_not_by_case_or_spaces():
    assert convert(PLAYS.replace("friday,1,S", " Fri day ,1,S")) == convert(PLAYS)
    again = PLAYS.partition("\n")[2].replace("friday", "monday")
    assert [r["meta"]["match"] for r in convert(PLAYS + again)] == ["friday", "monday"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the first line must name each of"),
        ("match,deal,seat,card\na,1,0\n", "line 2 needs 4 fields"),
        ("match,deal,seat,card\na,x,0,2C\n", "line 2: the deal 'x' is no number"),
        ("match,deal,trick,A,B\na,1,points,3,x\n", "'x' is in a row of points"),
    ],
)
def test_what_is_wrong_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        convert(text)
