"""``cardrules play``."""

import contextlib
import gzip
import io
import json
import os
import re
import select
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playing import CARD, GAMES

import cardrules
from cardrules import apply, bots, hearts, legal_actions, records, view
from cardrules.cards import FRENCH, SPANISH
from cardrules.cli import main
from cardrules.core._registry import find_game

pytest.importorskip("rich")
_play = pytest.importorskip("cardrules.cli._play")
_prompt = pytest.importorskip("cardrules.cli._prompt")

SAVE = Path("save.json")
COMMAND = [sys.executable, "-m", "cardrules", "play"]
ENGLISH = {
    *("the", "of", "to", "your", "seat", "deal", "score", "hand", "card", "cards", "action"),
    *("play", "pass", "draw", "eat", "discard", "meld", "layoff", "declare", "ask", "call"),
    *("enter", "quit", "hint", "undo", "file", "not", "unknown", "expected", "read"),
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("COLUMNS", raising=False)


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


def with_signs(text, language="en"):
    for card in FRENCH:
        signed = str(card)[0].replace("T", "10") + "♣♦♥♠"["CDHS".index(str(card)[1])]
        text = re.sub(rf"\b({card}|{card.describe(language)})\b", signed, text)
    return text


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
        assert with_signs(event.describe(language), language) in shown


def test_a_tag_means_its_language_and_a_verb_alone_is_asked_for_its_cards(play):
    shown = play("phom --seed 3 --language vi-VN", "đánh", "gửi")
    assert "Cần nói rõ lá bài, ví dụ: đánh A♥" in shown
    assert "Không hiểu 'gửi'" in shown


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["vi", "ca"])
def test_no_english_is_mixed_into_another_language(play, game, language):
    lines = ["", "?", "xyz", "0", "undo", "1", "undo", *["1"] * 30]
    shown = play(f"{game} --seed 3 --deals 1 --language {language}", *lines)
    shown = re.sub(r"> (undo)\n", "", shown)  # what was typed is echoed
    assert not set(re.findall(r"\w+", shown.lower())) & ENGLISH
    assert not CARD.search(shown)


def test_choices_are_numbered_in_the_order_of_the_hand(play, monkeypatch):
    state = hearts.new_game(seed=1, after_pass=True)
    while state.turn != 0 or len(legal_actions(state)) < 3:
        state = apply(state, legal_actions(state)[0])
    game = find_game("hearts")
    usual = game.sort_hand
    monkeypatch.setattr(game, "sort_hand", lambda cards: usual(cards)[::-1])
    SAVE.write_text(records.dumps(state))
    shown = play(f"hearts --save {SAVE}", "1")
    last = legal_actions(state)[-1]
    assert f" 1) {with_signs(last.describe())}" in shown
    assert saved().history[state.ply] == (0, last)


@pytest.mark.parametrize(
    ("game", "language"), [("hearts", "en"), ("phom", "vi"), ("samloc", "en"), ("terceti", "en")]
)
def test_a_screen_spells_cards_in_one_way(play, game, language):
    pack = find_game(game).pack
    shown = play(f"{game} --seed 3 --deals 1 --language {language}", "1", "play 2c", *["1"] * 8)
    assert not [card for card in pack if card.describe(language) in shown]
    assert bool(CARD.search(shown.replace("play 2c", ""))) == (pack is SPANISH)


def test_names_files_and_what_was_typed_keep_their_spelling(play):
    save_with_seats(hearts.new_game(seed=7), ["QS", "2 of clubs", "Chi", "Em"])
    SAVE.rename("TH.json")
    shown = play("hearts --save TH.json", "KD AS ZZ")
    assert all(text in shown for text in ("QS (you)", "2 of clubs", "TH.json", "> KD AS ZZ"))


@pytest.mark.parametrize("width", [24, 37, 60])
def test_a_line_never_breaks_inside_a_meld(play, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    lines = play(f"phom --seed 4 --deals 1 --save {SAVE}", *["1"] * 12).splitlines()
    assert max(len(line) for line in lines if ">" not in line[1:]) <= width
    table = lines[max(at for at, line in enumerate(lines) if line.startswith("Phỏm")) :]
    for meld in saved().melds:
        cards = with_signs(" ".join(map(str, find_game("phom").sort_hand(meld.cards))))
        assert any(cards in line.replace("*", "") for line in table)
    assert len(saved().melds) > 3


@pytest.mark.parametrize("width", [30, 41])
def test_a_line_never_breaks_inside_a_cards_name(play, monkeypatch, width):
    whole = play("terceti --seed 4 --language ca", "1", "1", "1")
    monkeypatch.setenv("COLUMNS", str(width))
    narrow = play("terceti --seed 4 --language ca", "1", "1", "1")
    names = [card.describe("ca") for card in SPANISH]
    assert [narrow.count(name) for name in names] == [whole.count(name) for name in names]
    assert max(len(line) for line in narrow.splitlines() if ">" not in line[1:]) <= width


def test_the_last_table_has_the_winner_and_the_whole_bill(play):
    state = cardrules.new_game("samloc", "common", seed=78)
    while not state.is_deal_over:
        state = apply(state, bots.simple(view(state, state.turn)))
    names = ["Lan", "Minh", "Chi", "Em"]
    save_with_seats(state, names)
    table = play(f"samloc --save {SAVE}").split("Sâm lốc, deal 1")[-1]
    result = state.results[-1]
    assert f"{names[result.winner]} wins the deal" in table
    for payment in result.payments:
        assert with_signs(payment.describe(names=names)) in table


@pytest.mark.parametrize("plies", [0, 6])
def test_a_stopped_deal_shows_no_other_hand_and_can_be_undone(play, plies):
    state = cardrules.new_game("phom", seed=4, max_deals=2)
    for _ in range(plies):
        state = apply(state, legal_actions(state)[0])
    SAVE.write_text(records.dumps(cardrules.stop_deal(state)))
    shown = play(f"phom --save {SAVE}", "undo")
    assert "deal 1: the deal is stopped" in shown
    assert not [c for hand in state.hands[1:] for c in hand if with_signs(f" {c}") in shown]
    assert ("Taken back" in shown) == bool(plies)


def test_a_position_is_resumed_and_undone_no_further_than_its_start(play):
    hands = ["2H 5S", "3H 9S", "4H JS", "QS"]
    state = cardrules.position("hearts", hands=hands, turn=0, trick="KH", seed=1)
    SAVE.write_text(records.dumps(state))
    shown = play(f"hearts --save {SAVE}", "undo", "1", "undo", "undo")
    assert (shown.count("no action to take back"), shown.count("Taken back")) == (2, 1)
    assert "played: K♥" in shown
    assert saved() == state


def test_a_long_list_of_choices_is_shown_when_asked_for(play):
    hands = ["3S 3C 4S 4C 5S 5C 6S 9C JS KH", None]
    state = cardrules.samloc.new_game(players=2, hands=hands, leader=0, seed=1)
    SAVE.write_text(records.dumps(apply(apply(state, "pass"), "pass")))
    assert "25) play" not in play(f"samloc --save {SAVE}")
    assert "25) play" in play(f"samloc --save {SAVE}", "?")


@pytest.mark.parametrize("level", ["", "--level simple", "--level random", "--level search"])
def test_a_level_seats_its_bot_and_is_kept_in_the_save(play, monkeypatch, level):
    monkeypatch.setitem(_play.LEVELS, "search", bots.Search(5, seed=0))
    bot = _play.LEVELS[level.removeprefix("--level ") or "simple"]
    play(f"hearts --seed 2 {level} --save {SAVE}", "1")
    play(f"hearts --save {SAVE}", "1", "1")
    state = saved()
    while state.previous is not None:
        seat, action = state.history[-1]
        state = state.previous
        assert seat == 0 or action == bot(view(state, seat))


def test_a_hint_is_an_action_that_can_be_typed_and_changes_nothing(play, monkeypatch):
    adviser = bots.Search(5, seed=0)
    monkeypatch.setattr(_prompt, "ADVISER", adviser)
    advice = adviser(view(hearts.new_game(seed=7), 0))
    shown = play(f"hearts --seed 7 --language vi --save {SAVE}", "gợi ý", "hint")
    assert shown.count(f"Gợi ý: {advice.describe('vi')}") == 2
    assert saved().ply == 0
    play(f"hearts --language vi --save {SAVE}", advice.describe("vi"))
    assert saved().history[0] == (0, advice)


def test_undo_takes_back_the_players_last_action_and_what_followed(play):
    play("hearts --seed 7 --seat 2 --save once.json", "1")
    shown = play(f"hearts --seed 7 --seat 2 --save {SAVE}", "undo", "2", "undo", "1", "1", "1")
    assert "no action to take back" in shown
    assert "Taken back: pass" in shown
    play(f"hearts --save {SAVE}", "undo", "undo")
    assert SAVE.read_bytes() == Path("once.json").read_bytes()


def test_undo_goes_back_across_a_deal(play):
    play(f"hearts --seed 7 --deals 1 --save {SAVE}", *["1"] * 20)
    end = saved()
    assert "Taken back: deal" in play(f"hearts --save {SAVE}", "deal", "undo")
    assert (saved(), saved().ply) == (end, end.ply)
    play(f"hearts --save {SAVE}", "undo")
    assert (saved().turn, len(saved().hands[0])) == (0, 1)


def test_deals_only_pause_a_match_that_is_played_to_a_target(play):
    play(f"hearts --seed 7 --deals 1 --save {SAVE}", *["1"] * 40)
    assert (saved().rules, saved().is_over, len(saved().results)) == (hearts.Rules(), False, 1)
    play(f"hearts --deals 1 --save {SAVE}", *["1"] * 40)
    assert (saved().is_over, len(saved().results)) == (False, 2)


@pytest.mark.parametrize(
    ("command", "rules"),
    [
        ("hearts --rule players=2 --rule max_deals=1", hearts.Rules(players=2, max_deals=1)),
        ("phom --preset common", cardrules.phom.PRESETS["common"]),
        ("samloc --preset common", cardrules.samloc.PRESETS["common"]),
    ],
)
def test_house_rules_are_played_to_the_end(play, command, rules):
    play(f"{command} --seed 1 --save {SAVE}", *["1"] * 40)
    assert (saved().rules, saved().is_over) == (rules, True)


def test_a_game_that_an_entry_point_names_is_offered_and_played():
    info = Path("cardrules_whist-1.0.dist-info")
    info.mkdir()
    (info / "METADATA").write_text("Name: cardrules-whist\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[cardrules.games]\nwhist = cardrules_whist\n")
    shutil.copy(Path(__file__).parents[2] / "examples/whist/cardrules_whist.py", ".")
    assert b"whist" in subprocess.check_output([*COMMAND, "--help"])
    subprocess.check_output([*COMMAND, "whist", "--save", SAVE], input=b"1\n" * 13)
    assert len(json.loads(SAVE.read_bytes())["deals"][0]["actions"]) == 52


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
    assert "You have 286 actions" in shown
    assert shown.count("pass") < 20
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


def save_with_seats(state, seats):
    SAVE.write_text(json.dumps({**json.loads(records.dumps(state)), "seats": seats}))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "seats", [["Lan", "Agnès", "Anh Tú", "Anh"], ["1", "2", "3", "4"], ["pass", " a ", "b:", "2C"]]
)
def test_resuming_keeps_the_seats_and_plays_the_same_match(play, game, seats):
    state = cardrules.new_game(game, seed=7)
    save_with_seats(state, seats)
    Path("plain.json").write_text(records.dumps(state))
    for _ in range(2):
        play(f"{game} --save plain.json", "1", "1")
        play(f"{game} --save {SAVE}", "1", "1")
    assert json.loads(SAVE.read_bytes())["seats"] == seats
    assert saved().history == records.loads(Path("plain.json").read_bytes()).history != ()


@pytest.mark.parametrize("game", GAMES)
def test_the_screen_calls_seats_by_name_and_shows_names_as_text(play, monkeypatch, game):
    monkeypatch.setattr(_prompt, "ADVISER", bots.simple)
    save_with_seats(cardrules.new_game(game, seed=7), ["Lan", "[red]Biel", "\x1b[2JChi", "Em"])
    shown = play(f"{game} --deals 1 --save {SAVE}", *["pass", "hint", "?", "1"] * 8)
    assert all(name in shown for name in ("Lan (you)", "[red]Biel", r"\x1b[2JChi"))
    assert re.findall(r".*(?:seat \d|\x1b).*", shown) == []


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
    assert saved().history[0] == (0, hearts.Pass(view(first, 0).sorted_hand[:3]))
    assert SAVE.stat().st_mode & 0o077 == 0
