"""The example server: its table driven directly, and the program played by real clients."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playing import GAMES

import cardrules
from cardrules import apply, bots, records, view

connect = pytest.importorskip("websockets.sync.client").connect
InvalidStatus = pytest.importorskip("websockets.exceptions").InvalidStatus
table_server = pytest.importorskip("table_server")

EXAMPLES = Path(__file__).parents[2] / "examples"
SERVER = [sys.executable, str(EXAMPLES / "table_server.py")]


class Room:
    """A table whose clients are names, and whose messages are kept as JSON for them."""

    def __init__(self, save, game, clock, **options):
        self.save, self.mail = save, {}
        self.table = table_server.Table(cardrules.new_game(game, seed=5, **options), save, clock)

    def deliver(self, client, **message):
        self.mail.setdefault(client, []).append(json.loads(json.dumps(message)))

    def ask(self, client, message):
        text = message if isinstance(message, (str, bytes)) else json.dumps(message)
        self.table.receive(client, text)
        return self.mail[client][-1]

    def join(self, *names):
        return [self.ask(name, {"name": name}) for name in names][-1]

    def finish_deal(self):
        while not self.table.state.is_deal_over:
            self.table.tick()

    def latest(self, client):
        return self.mail[client][-1]


@pytest.fixture
def room(tmp_path, monkeypatch):
    def open_room(game, clock=1000, **options):
        room = Room(tmp_path / "table.json", game, clock, **options)
        monkeypatch.setattr(table_server, "send", room.deliver)
        return room

    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    return open_room


def news(state, seat, since, names, language="en"):
    events = cardrules.events(state, seat, since)
    return {
        "type": "view",
        "view": view(state, seat).to_dict(language, names=names, brief=True),
        "events": [event.to_dict(language, names=names) for event in events],
        "names": names,
    }


def test_bots_play_the_empty_seats_and_wait_for_a_player(room):
    here, state = room("hearts"), cardrules.new_game("hearts", seed=5)
    names = ["Lan", "Bot 2", "Bot 3", "Bot 4"]
    here.table.tick()
    assert here.ask("Lan", {"name": "Lan", "language": "vi"}) == news(state, 0, None, names, "vi")
    for seat in (1, 2, 3):
        here.table.tick()
        state = apply(state, bots.simple(view(state, seat)), seat)
        assert here.latest("Lan") == news(state, 0, seat - 1, names, "vi")
    assert here.latest("Lan")["events"][0]["message"] == "Bot 4 chuyền ba lá cho Lan"
    here.table.tick()
    assert here.table.state.ply == 3


def test_the_clock_plays_for_a_late_player_and_only_a_move_restarts_it(room, monkeypatch):
    now = [0]
    monkeypatch.setattr(table_server.time, "monotonic", lambda: now[0])
    here = room("phom", clock=30, players=2)
    now[0] = 500
    here.join("Lan", "Minh")
    state = here.table.state
    now[0] = 529
    here.join("Chi")
    here.table.tick()
    assert here.table.state == state
    now[0] = 530
    here.table.tick()
    here.table.tick()
    assert here.table.state == apply(state, bots.simple(view(state, state.turn)))


def test_players_come_and_go_with_their_scores(room):
    here = room("phom", clock=0, players=2, max_deals=None)
    assert here.join("Lan", "Minh", "Chi", "Dũng", "Em")["view"]["seat"] is None
    here.finish_deal()
    scores = here.table.state.scores
    here.table.tick()
    assert here.latest("Dũng")["view"]["seat"] == 3
    assert here.latest("Em")["names"] == ["Lan", "Minh", "Chi", "Dũng"]
    assert here.latest("Em")["view"]["scores"] == [*scores, 0, 0] != [0] * 4
    assert here.ask("Minh", {"leave": True})["names"] == ["Lan", "Em", "Chi", "Dũng"]
    assert here.ask("Chi", {"leave": True})["names"] == ["Lan", "Em", "Bot 3", "Dũng"]
    assert here.latest("Chi")["view"]["hand"] == []
    assert here.ask("Lan", {"end": True})["code"] == "deal_not_over"
    here.finish_deal()
    scores = here.table.state.scores
    last = here.ask("Dũng", {"action": "deal", "ply": here.table.state.ply})
    assert (last["names"], last["view"]["seat"]) == (["Lan", "Em", "Dũng"], 2)
    assert last["view"]["scores"] == [scores[0], scores[1], scores[3]]
    here.finish_deal()
    assert here.ask("Chi", {"end": True})["code"] == "bad_message"
    assert here.ask("Lan", {"end": True})["view"]["is_over"]
    assert records.loads(here.save.read_bytes()).winners == here.table.state.winners != ()


def test_at_a_table_that_cannot_grow_the_fifth_waits_for_a_seat(room):
    here = room("terceti", clock=0)
    here.join("Aina", "Biel", "Cati", "Dani", "Eva", "Fina")
    here.finish_deal()
    assert here.ask("Aina", {"end": True})["code"] == "bad_message"
    here.table.tick()
    assert (here.table.state.deal_number, here.latest("Eva")["view"]["seat"]) == (2, None)
    here.ask("Eva", {"leave": True})
    assert here.ask("Biel", {"leave": True})["names"] == ["Aina", "Fina", "Cati", "Dani"]


def test_nothing_grows_with_the_sitting(room):
    here = room("samloc", clock=0, players=2, max_deals=None)
    here.ask("Lan", {"name": "Lan", "whole": True})
    while here.table.state.deal_number < 6:
        here.table.tick()
    assert max(len(message["view"]["results"]) for message in here.mail["Lan"][1:]) == 2
    assert len(json.loads(here.save.read_bytes())["deals"]) == 2
    assert len(here.table.state.results) == 1


def test_bad_moves_and_messages_are_answered_and_change_nothing(room):
    here, state = room("hearts"), cardrules.new_game("hearts", seed=5, after_pass=False)
    first = here.ask("Biel", {"name": "Biel", "language": "ca-ES"})
    action = first["view"]["legal_actions"][0]
    for message, code in [
        ({"action": action, "ply": 1}, "stale"),
        ({"action": "fold", "ply": 0}, "bad_action"),
        ({"action": action, "ply": False}, "bad_message"),
        ({"action": 7, "ply": 0}, "bad_message"),
        *[(text, "bad_message") for text in ("", "[]", "{", "[" * 4000, b"\xff")],
    ]:
        assert here.ask("Biel", message)["code"] == code
    wrong = str(cardrules.legal_actions(state, 1)[0])
    refusal = here.ask("Biel", {"action": wrong, "ply": 0})
    assert (refusal["code"], refusal["message"][:11]) == ("card_not_held", "Biel no té ")
    after = news(apply(state, action), 0, 0, first["names"], "ca")
    assert here.ask("Biel", {"action": action, "ply": 0}) == after
    assert here.ask("Biel", {"action": action, "ply": 0})["code"] == "stale"


def test_only_its_token_opens_a_seat_and_a_bad_hello_takes_none(room):
    here = room("hearts")
    first = here.join("Lan")
    token, move = here.mail["Lan"][0]["token"], {"action": first["view"]["legal_actions"][0]}
    for wrong in ("", "é", None, 0, [token], token[:-1]):
        assert here.ask("other", {"token": wrong})["code"] == "bad_token"
    for hello in [
        *[{"name": name} for name in ("", " ", None, "a\nb", "x" * 21)],
        {"name": "Minh", "language": "fr"},
        {"name": "Minh", "since": "yesterday"},
    ]:
        assert here.ask("other", hello)["code"] == "bad_message"
    assert here.ask("other", {"seat": 0}) == news(here.table.state, None, None, first["names"])
    assert here.ask("other", {**move, "ply": 0, "seat": 0})["code"] == "spectator"
    assert token not in str(here.mail["other"])
    assert here.ask("Lan's phone", {"token": token}) == first


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_move_that_cannot_be_saved_is_not_made_and_leaves_no_draft(room, monkeypatch, step):
    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    here = room("hearts")
    move = {"action": here.join("Lan")["view"]["legal_actions"][0], "ply": 0}
    saved = here.save.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, step, full_disk)
        assert here.ask("Lan", move)["code"] == "not_saved"
        assert here.ask("Minh", {"name": "Minh"})["code"] == "not_saved"
    assert (os.listdir(here.save.parent), here.save.read_bytes()) == (["table.json"], saved)
    after = here.ask("Lan", move)
    assert (after["view"]["ply"], after["names"][1]) == (1, "Bot 2")


@pytest.mark.parametrize(
    "content",
    [
        "notes",
        records.dumps(cardrules.new_game("hearts", seed=1)),
        records.dumps(cardrules.new_game("phom", seed=1), meta={"people": [], "fewest": 4}),
    ],
    ids=["no record", "another program's", "another game's"],
)
def test_some_other_file_is_not_overwritten(room, tmp_path, content):
    (tmp_path / "table.json").write_text(content)
    with pytest.raises(ValueError, match="not this server's save"):
        room("hearts")
    assert (tmp_path / "table.json").read_text() == content


@contextlib.contextmanager
def running(game, save, *flags):
    """Run the server, give its address, and then kill it without warning."""
    command = [*SERVER, game, str(save), "--port", "0", "--seed", "5", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            address = server.stdout.readline().decode().strip()
            assert address.startswith("ws://127.0.0.1:"), server.stderr.read()
            yield address
        finally:
            server.kill()
        assert server.stderr.read() == b""


def ask(client, message):
    client.send(json.dumps(message))
    return json.loads(client.recv(timeout=60))


@pytest.mark.parametrize("sites", [[], ["http://localhost:3000", "https://club.example"]])
def test_a_web_page_is_admitted_only_from_a_site_that_is_named(tmp_path, sites):
    flags = [f"--origin={site}" for site in sites]
    with running("hearts", tmp_path / "table.json", *flags) as address:
        for origin in ("https://other.example", "http://localhost:3001", "null"):
            with pytest.raises(InvalidStatus, match="403"):
                connect(address, origin=origin, proxy=None)
        for origin in (None, *sites):
            with connect(address, origin=origin, proxy=None) as client:
                assert ask(client, {"name": "Lan"})["type"] == "joined"


def test_saving_touches_no_other_file(room, tmp_path):
    (tmp_path / "table.json.draft").write_text("mine")
    room("hearts").join("Lan")
    assert sorted(os.listdir(tmp_path)) == ["table.json", "table.json.draft"]
    assert (tmp_path / "table.json.draft").read_text() == "mine"


def test_a_second_server_is_refused_until_the_first_has_gone(tmp_path):
    save, slow = tmp_path / "table.json", ("--pause", "1000")
    with running("hearts", save, *slow) as address, connect(address, proxy=None) as client:
        token = ask(client, {"name": "Lan"})["token"]
        action = json.loads(client.recv(timeout=60))["view"]["legal_actions"][0]
        command = [*SERVER, "hearts", "table.json", "--port", "0"]
        second = subprocess.run(command, capture_output=True, timeout=60, cwd=tmp_path)
        assert (second.returncode, b"another server is using" in second.stderr) == (2, True)
        before = ask(client, {"action": action, "ply": 0})
    with running("hearts", save, *slow) as address, connect(address, proxy=None) as client:
        assert ask(client, {"token": token, "since": 0}) == before
    assert before["view"]["ply"] == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_in_another_process_plays_a_match_from_json_alone(tmp_path, game):
    save = tmp_path / "table.json"
    one_deal = {"target": 1, "cantons": 1} if game == "terceti" else {"max_deals": 1}
    flags = ("--pause", "0.005", "--clock", "1000", "--options", json.dumps(one_deal))
    with running(game, save, *flags) as address:
        bot = [sys.executable, "-X", "utf8", str(EXAMPLES / "remote_bot.py"), address, "Minh"]
        done = subprocess.run(bot, capture_output=True, timeout=120, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    end = records.loads(save.read_bytes())
    assert end.is_over
    assert any(seat == 0 for seat, _ in end.history)
    said = cardrules.events(end, 0)
    names = ["Minh", "Bot 2", "Bot 3", "Bot 4"]
    assert done.stdout.splitlines() == [event.describe(names=names) for event in said]
