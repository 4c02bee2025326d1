"""``cardrules play``."""

import contextlib
import gzip
import io
import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playing import GAMES

import cardrules
from cardrules import apply, hearts, legal_actions, records
from cardrules.cli import main

pytest.importorskip("rich")

SAVE = Path("save.json")
COMMAND = [sys.executable, "-m", "cardrules", "play"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


class Keyboard(io.StringIO):
    """Gives lines, calling any function among them in passing."""

    def __init__(self, lines):
        super().__init__()
        self.lines = iter(lines)

    def readline(self):
        for line in self.lines:
            if not callable(line):
                return line + "\n"
            line()
        return ""


@pytest.fixture
def play(monkeypatch, capsys):
    def run(command, *lines, status=0):
        monkeypatch.setattr(sys, "stdin", Keyboard(lines))
        assert main(["play", *command.split()]) == status
        return "".join(capsys.readouterr())

    return run


def saved():
    return records.loads(SAVE.read_bytes())


@pytest.mark.parametrize(
    ("game", "language"), list(zip(GAMES, ["en", "ca", "vi", "vi"], strict=True))
)
def test_a_deal_is_played_to_its_end_and_saved(play, game, language):
    shown = play(f"{game} --seed 3 --deals 1 --language {language} --save {SAVE}", *["1"] * 40)
    state = saved()
    assert state.is_deal_over
    assert state.deal_number == 1
    for event in cardrules.events(state, 0):
        assert event.describe(language) in shown


def test_a_match_goes_on_across_deals_and_a_finished_save_is_left_alone(play):
    play(f"phom --rule players=2 --deals 2 --seed 1 --save {SAVE}", *["1"] * 60)
    assert (saved().is_over, len(saved().results)) == (True, 2)
    before = SAVE.read_bytes()
    assert "the match" in play(f"phom --save {SAVE}", "1")
    assert SAVE.read_bytes() == before


def test_only_the_players_own_hand_is_shown(play):
    shown = play("terceti --seed 5 --seat 2")
    state = cardrules.new_game("terceti", seed=5)
    words = shown.replace(";", " ").split()
    assert all(str(card) in words for card in state.hands[2])
    others = [card for seat in (0, 1, 3) for card in state.hands[seat] if str(card) in words]
    assert len(others) == (2 - state.turn) % 4  # those played to the first trick


def test_the_computer_plays_alike_whatever_the_cards_that_it_cannot_see(play):
    hands = [list(map(str, hand)) for hand in hearts.new_game(seed=2).hands]
    passes = set()
    for seed, order in enumerate([(0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2)]):
        state = hearts.new_game(seed=seed, hands=[hands[seat] for seat in order])
        SAVE.write_text(records.dumps(state))
        play(f"hearts --seat 1 --save {SAVE}")
        passes.add(saved().history)
    assert [len(history) for history in passes] == [1]


def test_mistakes_are_explained_and_asked_again(play):
    hand = [str(card) for card in hearts.new_game(seed=7).hands[0]]
    mistakes = ["plya 2c", "pass AS KS QS", hand[0], "0", "9" * 5000, "[bold]x[/]\x1b[2J", "", "?"]
    shown = play(
        f"hearts --seed 7 --save {SAVE}", *mistakes, " ".join(hand[:3]).lower(), "quit", "1"
    )
    for words in ("did you mean 'play'?", "does not hold", "three cards, not 1", "from 1 to 286"):
        assert words in shown
    assert "[bold]x[/]" in shown
    assert "\x1b" not in shown
    assert "286) pass" in shown
    assert [action for seat, action in saved().history if seat == 0] == [hearts.Pass(hand[:3])]


def test_a_card_alone_takes_the_games_own_verb_and_enter_takes_the_only_action(play):
    hands = ["2C 5C 8C JC 3D 6D 9D QD KH KS", "AH 2H 4H 7H TH AS 4S 7S TS"]
    state = cardrules.phom.new_game(cardrules.phom.Rules(players=2), hands=hands, seed=1)
    SAVE.write_text(records.dumps(state))
    play(f"phom --save {SAVE}", "K♠", "")
    assert [str(action) for seat, action in saved().history if seat == 0] == ["discard KS", "draw"]


def test_a_resumed_match_goes_on_as_if_it_had_never_stopped(play):
    command = "samloc --preset traditional --seed 4 --seat 2 --save"
    play(f"{command} whole.json", *["1"] * 4)
    play(f"{command} {SAVE}", "1")
    assert "Resuming" in play(f"{command} {SAVE}", "1")
    play(f"samloc --save {SAVE}", "1", "1")
    assert SAVE.read_bytes() == Path("whole.json").read_bytes()
    assert [seat for seat, _ in saved().history].count(2) == 4


def test_resuming_keeps_meta_and_compression(play):
    path, state = Path("save.json.gz"), hearts.new_game(seed=7)
    path.write_bytes(gzip.compress(records.dumps(state, meta={"club": "Phố cổ"}).encode()))
    play(f"hearts --save {path}", "1")
    record = json.loads(gzip.decompress(path.read_bytes()))
    assert record["meta"]["club"] == "Phố cổ"
    assert records.loads(record).ply >= 4


def test_ctrl_c_loses_nothing(play):
    def interrupt():
        raise KeyboardInterrupt

    assert "saved in" in play(f"hearts --seed 7 --save {SAVE}", "1", "1", interrupt, status=130)
    assert [seat for seat, _ in saved().history].count(0) == 2


NEW = records.dumps(hearts.new_game(seed=7))


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("my shopping list", "", "not JSON"),
        ("[]", "", "no record"),
        (NEW[:-20], "", "cut off"),
        (f"{NEW}\n{NEW}", "", "than one record"),
        (NEW.replace('"actions": []', '"actions": ["deal"]'), "", "bad_action"),
        (records.dumps(hearts.new_game(seed=7), seat=0), "", "not all known"),
        (NEW[:-1] + ', "meta": "notes"}', "", "meta"),
        (records.dumps(cardrules.new_game("phom", seed=7)), "", "match of Phỏm"),
        (NEW, "--seed 8", "another seed"),
        (NEW, "--rule target=50", "target"),
    ],
    ids=range(10),
)
def test_a_file_that_is_not_this_match_is_left_as_it_is(play, content, flags, cause):
    SAVE.write_text(content)
    assert cause in play(f"hearts --save {SAVE} {flags}", "1", status=2)
    assert SAVE.read_text() == content


def test_a_save_that_another_program_changes_is_not_overwritten(play):
    shown = play(f"hearts --save {SAVE}", lambda: SAVE.write_text("theirs"), "1", status=2)
    assert "another program" in shown
    assert SAVE.read_text() == "theirs"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("harts", "did you mean 'hearts'?"),
        ("hearts --preset nope", "unknown hearts preset"),
        ("hearts --rule taget=5", "did you mean 'target'?"),
        ("hearts --rule target=soon", "target must be an integer"),
        ("hearts --seat 4", "from 0 to 3"),
        ("hearts --save saves/", "a file's name"),
        ("hearts --save .", "name of a file"),
        ("hearts --save absent/save.json", "cannot write absent/save.json"),
    ],
)
def test_bad_flags_are_named_before_play_begins(play, command, cause):
    (line,) = play(command, status=2).splitlines()
    assert cause in line
    assert os.listdir() == []


def test_without_rich_one_line_says_what_to_install():
    SAVE.write_text(NEW)
    script = (
        "import sys; sys.modules['rich'] = None; from cardrules.cli import main;"
        "assert main(['validate', 'save.json']) == 0;"
        "assert 'cardrules.display' not in sys.modules;"
        "assert main(['show', 'save.json', '-o', 'game.html']) == 0;"
        "sys.exit(main(['play', 'hearts']))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert "pip install rich" in line


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_narrow_console_gets_plain_letters_and_survives_stray_bytes(encoding):
    done = subprocess.run(
        [*COMMAND, "phom", "--seed", "3", "--language", "vi"],
        input=b"\x81\xff\n1\n",
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": encoding},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Phom, v" in done.stdout
    assert b"Ban di > 1" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal and file modes")
def test_in_a_real_terminal_an_interrupt_leaves_a_private_save():
    ours, theirs = os.openpty()
    with subprocess.Popen(
        [*COMMAND, "hearts", "--seed", "7", "--save", SAVE],
        stdin=theirs,
        stdout=theirs,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(theirs)
        try:
            os.write(ours, b"1\n")
            shown = b""
            while shown.count(b"Your move") < 2:
                assert select.select([ours], [], [], 60)[0], shown
                shown += os.read(ours, 4096)
            process.send_signal(signal.SIGINT)
            # Python acts on a signal that lands just before a read only once the read returns.
            with contextlib.suppress(OSError):
                os.write(ours, b"?\n")
            assert process.wait(60) == 130
        finally:
            process.kill()
            os.close(ours)
    assert b"\x1b[" in shown
    first = hearts.new_game(seed=7)
    assert saved().history[0] == apply(first, legal_actions(first)[0]).history[0]
    assert SAVE.stat().st_mode & 0o077 == 0
