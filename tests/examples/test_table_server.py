"""The example server, run as a program and played through by real clients."""

import contextlib
import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from playing import GAMES

import cardrules
from cardrules import apply, records, view

connect = pytest.importorskip("websockets.sync.client").connect

SERVER = [sys.executable, str(Path(__file__).parents[2] / "examples" / "table_server.py")]


class Server:
    def __init__(self, stack, game, save):
        command = [*SERVER, game, str(save), "--port", "0", "--seed", "5"]
        self.stack = stack
        self.process = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        )
        stack.callback(self.process.kill)
        self.address = self.process.stdout.readline().strip()
        assert self.address.startswith("ws://127.0.0.1:"), self.process.stderr.read()
        self.tokens = [self.process.stdout.readline().split()[-1] for _ in range(4)]

    def client(self):
        return self.stack.enter_context(connect(self.address, proxy=None))

    def join(self, **hello):
        client = self.client()
        return client, ask(client, hello)

    def crash(self):
        self.process.kill()
        assert self.process.communicate()[1] == ""


@pytest.fixture
def start(tmp_path):
    with contextlib.ExitStack() as stack:
        yield lambda game, save="table.json": Server(stack, game, tmp_path / save)


def receive(client):
    return json.loads(client.recv(timeout=30))


def ask(client, message):
    client.send(message if isinstance(message, (str, bytes)) else json.dumps(message))
    return receive(client)


def news(state, seat, since, language="en"):
    events = [event.to_dict(language) for event in cardrules.events(state, seat, since)]
    return {"type": "view", "view": view(state, seat).to_dict(language), "events": events}


@pytest.mark.parametrize("game", GAMES)
def test_four_clients_play_a_deal_across_a_crash(start, tmp_path, game):
    state, dice = cardrules.new_game(game, seed=5), random.Random(1)
    server = start(game)
    tokens = server.tokens
    for stop_at, since in ((6, None), (None, 4)):
        clients, told = zip(*(server.join(token=t, since=since) for t in tokens), strict=True)
        assert list(told) == [news(state, seat, since) for seat in range(4)]
        while not state.is_deal_over and state.ply != stop_at:
            seat = dice.choice(told[0]["view"]["waiting"])
            seen = told[seat]["view"]
            action = dice.choice([text for text in seen["legal_actions"] if text != "sam"])
            clients[seat].send(json.dumps({"action": action, "ply": seen["ply"]}))
            state = apply(state, action, seat)
            told = [receive(client) for client in clients]
            assert told == [news(state, seat, state.ply - 1) for seat in range(4)]
        server.crash()
        if stop_at:
            server = start(game)
    assert state.is_deal_over
    assert records.loads((tmp_path / "table.json").read_bytes()) == state


def test_bad_moves_and_messages_are_answered_and_change_nothing(start):
    server = start("hearts")
    client, first = server.join(token=server.tokens[0], language="ca")
    state, action = cardrules.new_game("hearts", seed=5), first["view"]["legal_actions"][0]
    for message, code in [
        ({"action": action, "ply": 1}, "stale"),
        ({"action": "fold", "ply": 0}, "bad_action"),
        ({"action": action, "ply": False}, "bad_message"),
        ({"action": 7, "ply": 0}, "bad_message"),
        *[(text, "bad_message") for text in ("", "[]", "{", "[" * 4000, b"\xff")],
    ]:
        assert ask(client, message)["code"] == code
    violation = cardrules.why_illegal(state, "play 2C", 0)
    refusal = {"type": "error", "code": violation.code, "message": violation.describe("ca")}
    assert ask(client, {"action": "play 2C", "ply": 0}) == refusal
    assert ask(client, {"action": action, "ply": 0}) == news(apply(state, action), 0, 0, "ca")
    assert ask(client, {"action": action, "ply": 0})["code"] == "stale"
    server.crash()


def test_only_its_token_opens_a_seat(start):
    server = start("hearts")
    state = cardrules.new_game("hearts", seed=5)
    action = str(cardrules.legal_actions(state)[0])
    client = server.client()
    for token in ("", "é", None, 0, [server.tokens[0]], server.tokens[0][:-1]):
        assert ask(client, {"token": token})["code"] == "bad_token"
    assert ask(client, {"language": "fr"})["code"] == "bad_message"
    assert ask(client, {"since": "yesterday"})["code"] == "bad_message"
    assert ask(client, {"seat": 0}) == news(state, None, None)
    assert ask(client, {"action": action, "ply": 0, "seat": 0})["code"] == "spectator"
    other, _ = server.join(token=server.tokens[1])
    assert ask(other, {"action": action, "ply": 0, "seat": 0})["code"] == "card_not_held"


def test_a_move_that_cannot_be_saved_is_not_made(start, tmp_path):
    (tmp_path / "saves").mkdir()
    server = start("hearts", "saves/table.json")
    client, first = server.join(token=server.tokens[0])
    move = {"action": first["view"]["legal_actions"][0], "ply": 0}
    (tmp_path / "saves").rename(tmp_path / "away")
    assert ask(client, move)["code"] == "not_saved"
    (tmp_path / "away").rename(tmp_path / "saves")
    assert ask(client, move)["view"]["ply"] == 1


@pytest.mark.parametrize(
    "content",
    ["notes", records.dumps(cardrules.new_game("phom", seed=1), meta={"tokens": list("abcd")})],
    ids=["no record", "another game"],
)
def test_some_other_file_is_not_overwritten(tmp_path, content):
    save = tmp_path / "table.json"
    save.write_text(content)
    done = subprocess.run([*SERVER, "hearts", save, "--port", "0"], capture_output=True, timeout=60)
    assert done.returncode == 2
    assert b"error:" in done.stderr
    assert save.read_text() == content
