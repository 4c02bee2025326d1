"""The example that turns CSV files into records."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from csv_to_records import decode, to_records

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
        ("match,deal,trick,A,B\na,1,points,3,x\n", "line 2: 'x' is in a row of points"),
        ("match,deal,seat,card\n", "no row below the headings"),
        ("Title\n\nmatch,deal,seat,card\na,2,0,2C\n", "line 4: deal 2 comes where deal 1 is"),
        ("a,1,0,2C\nmatch,deal,seat,card\nb,1,0,2C\n", "line 1: this row is above the headings"),
        ('match,deal,seat,card\na,1,0,"2C\na,1,1,3C\n', "line 2: unexpected end of data"),
        ("match,deal,trick,A,\na,1,1,2C,3C\n", "line 2: a cell is filled in a column that has no"),
        ("match,deal,trick,A,B\na,1,2,2C,3C\n", "line 2: the trick '2' should be 1"),
        ("match,deal,trick,A,B\na,1,total,2,3\n", "line 2: the trick 'total' should be 1"),
    ],
)
def test_what_is_wrong_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        convert(text)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: f"Sunday's match; Palma,,,\r\n\r\n{text}".encode(),
        lambda text: f"sep=,\r\n{text}".encode(),
        lambda text: f"sep=;\r\n{text.replace(',', ';')}".encode("utf-8-sig"),
    ],
    ids=["cp1252", "marked", "utf-16", "title", "sep", "semicolons"],
)
def test_what_excel_saves_gives_the_records_of_the_clean_file(tmp_path, save):
    text = TRICKS.replace("Aina", "Agnès")
    (tmp_path / "saved.csv").write_bytes(save(text.replace("\n", "\r\n")))
    record = json.loads(run("hearts", tmp_path / "saved.csv").stdout)
    assert ([record], record["seats"][3]) == (convert(text), "Agnès")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Nguyễn Thị Ánh", "utf-8"), ("苞港蛔端", "utf-8"), ("Agnès", "utf-8"), ("ÀÉÍÒÚ", "cp1252")],
)
def test_an_unusual_name_does_not_sway_the_encoding(name, encoding):
    text = TRICKS.replace("Aina", name)
    assert decode(text.encode(encoding)) == text


def test_a_file_that_is_no_text_is_refused():
    with pytest.raises(ValueError, match="save it as CSV UTF-8"):
        decode(b"PK\x03\x04\x81\x8d\x90")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("monday,1,points,26,0,0,0\n" * 2, "line 31: deal 1 already has a row of points"),
        ("sunday,2,Totals,14,9,21,8\n", "line 30: deal 2 already has a row of totals"),
        ("sunday,5,1,2C,3C,4C,5C\n", "line 30: deal 5 comes where deal 3 is due"),
        ("monday,1,1,2C,3C,4C,5C\nmonday,1,2\n", "line 31 needs 7 fields"),
        ("monday,1,1,2C,3C,4C,5C\nsunday,1,1,2C,3C,4C,5C\n", "line 31: the match 'sunday' comes"),
    ],
)
def test_after_a_late_fault_no_record_is_printed(tmp_path, rows, cause):
    (tmp_path / "late.csv").write_text(TRICKS + rows)
    done = run("hearts", tmp_path / "late.csv")
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
