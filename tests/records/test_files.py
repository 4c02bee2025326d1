"""Files of records, through validate_files and the command."""

import gzip
import io
import itertools
import json
import os
import subprocess
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from playing import GAMES, random_states, rules_of

from cardrules.cli import _validate, main
from cardrules.records import _files, dumps, validate_files
from cardrules.records._faults import MOST_CHARACTERS

EXAMPLES = Path(__file__).parents[2] / "examples"
STATES = [random_states(game, 1)[-1] for game in GAMES]
META = {"name": 'Đức "}] \\', "\u2028": [[{}]]}
RECORDS = [json.loads(dumps(state, meta=META)) for state in STATES]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]
TEXT = "\n".join(LINES) + "\n"
ILLEGAL = '{"game": "hearts", "deals": [{"actions": ["0 2C", "0 3C"]}]}'


@pytest.fixture
def write(tmp_path):
    def write(content, name="games.jsonl"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return write


def outline(paths, **keywords):
    return [(r.line, r.code or r.verdict) for r in validate_files(paths, **keywords)]


FORMS = {
    "plain": TEXT,
    "no final newline": TEXT.rstrip(),
    "crlf and blank lines": "\r\n \r\n" + TEXT.replace("\n", "\r\n\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "bom": TEXT.encode("utf-8-sig"),
    "files joined with their boms": b"".join((line + "\n").encode("utf-8-sig") for line in LINES),
    **{name: TEXT.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "gzip": gzip.compress(TEXT.encode("utf-16")),
    "array": json.dumps(RECORDS),
    "indented array": json.dumps(RECORDS, indent=2),
    "flush array": json.dumps(RECORDS, indent=0),
    "array, one a line": "[\n" + ",\n".join(LINES) + "\n]\n",
    "indented records": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "wrapped records": TEXT.replace(', "deals"', ',\n "deals"'),
}


@pytest.mark.parametrize("piece", [7, 1 << 16])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_file_gives_the_same_states(form, piece, write, monkeypatch):
    monkeypatch.setattr(_files, "_PIECE", piece)
    reports = list(validate_files(write(FORMS[form])))
    assert [(r.verdict, r.state, r.meta) for r in reports] == [("valid", s, META) for s in STATES]


def test_lines_are_counted_as_an_editor_does(write):
    assert outline(write("\n" + LINES[0] + "\n\n\n" + LINES[1])) == [(2, "valid"), (5, "valid")]
    indented = json.dumps(RECORDS[:2], indent=1)
    assert outline(write(indented))[1][0] == indented.splitlines().index(" },") + 2


@pytest.mark.parametrize("at", [0, 1])
@pytest.mark.parametrize(
    ("bad", "code"),
    [
        (LINES[0][:100], "cut_off"),
        (LINES[0][:14], "cut_off"),
        ('{"game": "hearts", "deals": [', "cut_off"),
        ("{", "cut_off"),
        ("not json", "bad_json"),
        ("[1, 2]", "not_a_record"),
        ("null", "not_a_record"),
        ('{"a": ' + "[" * 63, "cut_off"),
        ('{"b": ' + "[" * 64, "too_deep"),
        ('{"c": ' + "[" * 5000, "too_deep"),
        ('{"d": "\\"' + "[" * 64 + '\\x"}', "bad_json"),
        (b'{"meta": "\xff"}', "bad_encoding"),
        (ILLEGAL, "not_your_turn"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_line_never_stops_the_others(bad, code, at, write):
    lines = [line.encode() for line in LINES[:2]]
    lines.insert(at, bad if isinstance(bad, bytes) else bad.encode())
    expected = ["valid", "valid"]
    expected.insert(at, code)
    assert outline(write(b"\n".join(lines))) == list(enumerate(expected, 1))


@pytest.mark.parametrize("indent", [" ", "\t"])
@pytest.mark.parametrize("before", [0, 1])
def test_a_stray_brace_does_not_swallow_indented_records(indent, before, write):
    lines = [*LINES[:before], "{", *[indent + line for line in LINES]]
    codes = ["valid"] * before + ["cut_off"] + ["valid"] * 4
    assert outline(write("\n".join(lines))) == list(enumerate(codes, 1))


def test_an_indented_record_that_is_cut_off_spares_those_after_it(write):
    lines = ["{", ' "game": "hearts", "deals": [', *[" " + line for line in LINES[:2]]]
    assert outline(write("\n".join(lines))) == [(1, "cut_off"), (3, "valid"), (4, "valid")]
    inside = ["{", ' "game": "hearts", "deals": [], "meta":', " " + LINES[0], "}"]
    assert outline(write("\n".join(inside))) == [(1, "valid")]


def test_half_a_character_of_utf_16_ends_its_file(write):
    assert outline(write(TEXT.encode("utf-16")[:-1]))[-1] == (None, "bad_encoding")


def test_damaged_arrays(write):
    def codes(text):
        return [code for _, code in outline(write(text))]

    assert codes(f"[{LINES[0]}, 7, [], {LINES[1]}]") == ["valid", *["not_a_record"] * 2, "valid"]
    assert codes(f"[{LINES[0]}, {LINES[1][:50]}") == codes(f"[{LINES[0]},") == ["valid", "cut_off"]
    assert codes("[]") == []


def test_files_that_cannot_be_read(write, tmp_path):
    packed = gzip.compress(TEXT.encode())
    assert outline(tmp_path) == [(None, "no_records")]
    assert outline(tmp_path / "missing") == outline("nul\0l") == [(None, "cannot_read")]
    assert outline(write(" \n")) == [(1, "no_records")]
    assert outline(write(packed[:-20]))[-1] == (None, "cut_off")
    assert outline(write(packed[:12] + bytes(40) + packed[12:]))[-1] == (None, "cannot_read")


@given(st.lists(st.sampled_from([*'{}[]",\\\n :1', '"game"', LINES[2]]), max_size=20).map("".join))
def test_any_text_splits_into_pieces_of_itself(text):
    found = list(_files.split_records(io.StringIO(text)))
    assert all(piece in text for _, piece in found if isinstance(piece, str))
    assert [line for line, _ in found] == sorted(line for line, _ in found)


def test_a_folder_is_read_in_order_and_other_files_are_left(write, tmp_path):
    names = ["a.json", "b.JSONL", "sub/c.jsonl.gz"]
    for name in [*reversed(names), "notes.txt", ".hidden.json"]:
        write(LINES[0], name)
    assert [r.file for r in validate_files(tmp_path)] == [str(tmp_path / name) for name in names]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_linked_folder_is_read_once_despite_loops(write, tmp_path):
    write(LINES[0], "logs/a.json")
    write(LINES[1], "elsewhere/b.json")
    (tmp_path / "logs/more").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "logs")
    (tmp_path / "logs/self").symlink_to(".")
    files = [
        Path(report.file).relative_to(tmp_path) for report in validate_files(tmp_path / "logs")
    ]
    assert files == [Path("logs/a.json"), Path("logs/more/b.json")]


def test_wildcards_are_expanded_where_the_shell_does_not(write, tmp_path, monkeypatch, capsys):
    for name in ("b.jsonl", "a[1].jsonl", "c.txt"):
        write(LINES[0], name)
    monkeypatch.chdir(tmp_path)
    for expands, files in [(True, ["a[1].jsonl", "b.jsonl"]), (False, ["*.jsonl"])]:
        monkeypatch.setattr(_validate, "_EXPANDS_WILDCARDS", expands)
        assert main(["validate", "--json", "*.jsonl", "a[1].jsonl", "none*"]) == 2
        reports = map(json.loads, capsys.readouterr().out.splitlines())
        assert [report["file"] for report in reports] == [*files, "a[1].jsonl", "none*"]


@pytest.mark.parametrize("before", ["", LINES[0] + "\n", "["], ids=["first", "later", "array"])
def test_a_huge_record_is_refused_within_bounded_memory(before, write):
    filling = gzip.compress(b"x" * (1 << 20)) * (6 * MOST_CHARACTERS >> 20)
    ending = '"}' + (", " + LINES[1] + "]" if before == "[" else "\n" + LINES[1])
    path = write(
        gzip.compress(f'{before}{{"meta": "'.encode()) + filling + gzip.compress(ending.encode())
    )
    tracemalloc.start()
    codes = [code for _, code in outline(path)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert codes[-2:] == ["too_large", "valid"]
    assert peak < 3 * MOST_CHARACTERS


def test_the_stream_is_lazy_with_or_without_an_executor(write):
    paths = itertools.repeat(write(TEXT))
    assert next(validate_files(paths)).verdict == "valid"
    with ThreadPoolExecutor(1) as threads:
        stream = validate_files(paths, executor=threads)
        assert next(stream).verdict == "valid"
        stream.close()


def test_processes_give_the_same_reports_in_the_same_order(write):
    path = write((TEXT + ILLEGAL + "\nrubbish\n") * 100)
    with ProcessPoolExecutor(2) as processes:
        reports = list(validate_files([path, "missing"], executor=processes))
    assert reports == list(validate_files([path, "missing"]))
    assert [report.state for report in reports[:5]] == [*STATES, None]


def test_the_dask_example(write):
    pytest.importorskip("distributed")
    from validate_on_dask import count_verdicts

    assert count_verdicts([write((TEXT + ILLEGAL + "\n") * 60)]) == {"valid": 240, "invalid": 60}


def test_the_commands_output_and_exit_status(write, capsys):
    assert main(["validate", str(EXAMPLES / "records")]) == 0
    assert capsys.readouterr().out == "4 records: 4 valid\n"
    path = write(f"{LINES[0]}\n{ILLEGAL}\n")
    assert main(["validate", path]) == 1
    assert capsys.readouterr().out.splitlines() == [
        f"{path}:2: deal 1, action 2: it is seat 1's turn, not seat 0's [not_your_turn]",
        "2 records: 1 valid, 1 invalid",
    ]
    assert main(["validate", "--json", "--jobs", "2", path, "missing"]) == 2
    good, bad, missing = map(json.loads, capsys.readouterr().out.splitlines())
    assert good == {"file": path, "line": 1, "verdict": "valid"}
    assert [bad[key] for key in ("deal", "action", "seat", "code")] == [1, 2, 0, "not_your_turn"]
    assert (missing["verdict"], missing["deal"]) == ("unreadable", None)
    assert main(["validate", write(dumps(STATES[2], seat=0))]) == 0
    assert ":1: consistent, but deal 1: " in capsys.readouterr().out


def test_the_command_suggests_and_supplies_rules(write, capsys):
    rules = rules_of("hearts", passing=["right", "hold"])
    record = json.loads(dumps(random_states("hearts", 1, rules)[-1]))
    path = write(json.dumps({**record, "rules": None}))
    assert main(["validate", "--suggest", path]) == 1
    assert '  it passes with passing=["right", ' in capsys.readouterr().out
    assert (
        main(["validate", "--rule", "passing=right,left", "--rule", "open_any_club=True", path])
        == 0
    )
    assert main(["validate", "--preset", "clasic", path]) == 2
    assert main(["validate", "--suggest", write(ILLEGAL)]) == 1
    assert "no other preset" in capsys.readouterr().out


@pytest.mark.parametrize("flags", [["--jobs", "0"], ["--rule", "moon"], ["--sug"], ["--\x1b[2J"]])
def test_bad_flags(flags, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["validate", *flags, "-"])
    assert "\x1b" not in capsys.readouterr().err


def test_standard_input_and_a_legacy_console():
    done = subprocess.run(
        [sys.executable, "-m", "cardrules", "validate", "-", "\x1b[2J\nphỏm"],
        input=gzip.compress('{"game": "đánh\\u001b", "deals": []}'.encode()),
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=False,
    )
    first, second, count = done.stdout.decode("cp1252").splitlines()
    assert first.startswith("-:1: unknown game '\\u0111ánh\\x1b'")
    assert second.startswith("\\x1b[2J\\nph\\u1ecfm: cannot read it")
    assert (count, done.returncode, done.stderr) == ("2 records: 2 unreadable", 2, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_closed_pipe_ends_the_command_quietly(write):
    command = [sys.executable, "-m", "cardrules", "validate", write("7\n" * 20_000)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_long_run_shows_progress_only_on_a_terminal(is_terminal, write, monkeypatch, capsys):
    pytest.importorskip("rich")
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(_validate, "_QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    assert main(["validate", write(TEXT)]) == 0
    assert ("records" in screen.getvalue()) == is_terminal
    assert capsys.readouterr().out == "4 records: 4 valid\n"
