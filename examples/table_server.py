"""One table of any game, served over WebSockets to clients on this computer.

    pip install websockets
    python examples/table_server.py hearts table.json

It prints its address and a secret token for each seat. Every message is a JSON object.

A client first sends {"token": "...", "language": "vi", "since": 12}. Each key is optional,
and with no token it is a spectator. It gets {"type": "view", "view": ..., "events": ...} at
once and after every action, and moves with {"action": "play QS", "ply": 13}, where ply is
that of its latest view. Anything refused gets {"type": "error", "code": ..., "message": ...}.
"""

import argparse
import asyncio
import contextlib
import json
import secrets
import tempfile
from pathlib import Path
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

import cardrules
from cardrules import IllegalAction, NotationError, State, records


class Refused(Exception):
    """Raised with a code and a sentence, which go to the client."""


class Table:
    """A match and its clients. No method awaits, so messages cannot interleave."""

    def __init__(self, game: str, save: Path, preset: str, seed: str | None) -> None:
        self.save = save
        self.clients: dict[ServerConnection, tuple[int | None, str]] = {}
        self.state = cardrules.new_game(game, preset, seed=seed)
        self.tokens = [secrets.token_urlsafe(16) for _ in self.state.hands]
        if save.exists():
            self.resume(save.read_bytes())
        else:
            self.commit(self.state)

    def resume(self, text: bytes) -> None:
        saved = records.loads(text)
        meta = json.loads(text).get("meta")
        if type(saved) is not type(self.state) or not (isinstance(meta, dict) and "tokens" in meta):
            raise ValueError(f"{self.save} is not this server's save of that game")
        self.state, self.tokens = saved, meta["tokens"]

    def commit(self, state: State) -> None:
        """Save a state, whole and for its owner's eyes only, and only then adopt it."""
        with tempfile.NamedTemporaryFile(dir=self.save.parent, delete=False) as draft:
            draft.write(records.dumps(state, meta={"tokens": self.tokens}).encode())
        Path(draft.name).replace(self.save)
        self.state = state

    def tell(self, client: ServerConnection, seat: int | None, language: str, since: Any) -> None:
        """Send a seat its view, and what it saw happen after ply *since*."""
        view = cardrules.view(self.state, seat).to_dict(language)
        events = [event.to_dict(language) for event in cardrules.events(self.state, seat, since)]
        send(client, type="view", view=view, events=events)

    def join(self, client: ServerConnection, message: dict[str, Any]) -> None:
        seat = None
        if "token" in message:
            given = ascii(message["token"])
            fits = [secrets.compare_digest(given, ascii(token)) for token in self.tokens]
            if not any(fits):
                raise Refused("bad_token", "no seat has that token")
            seat = fits.index(True)
        language = message.get("language", "en")
        self.tell(client, seat, language, message.get("since"))
        self.clients[client] = seat, language

    def move(self, client: ServerConnection, message: dict[str, Any]) -> None:
        seat, language = self.clients[client]
        action, ply = message.get("action"), message.get("ply")
        if not isinstance(action, str) or type(ply) is not int:
            raise Refused("bad_message", "a move has an action, as text, and a ply, as a number")
        if ply != self.state.ply:
            raise Refused("stale", f"the table is at ply {self.state.ply}")
        try:
            self.commit(cardrules.apply(self.state, action, seat))
        except IllegalAction as error:
            raise Refused(error.code, error.violation.describe(language)) from None
        except NotationError as error:
            raise Refused("bad_action", str(error)) from None
        except OSError:
            raise Refused("not_saved", "the table cannot be saved, so nothing changed") from None
        for other, (seat, language) in self.clients.items():
            self.tell(other, seat, language, since=ply)

    def receive(self, client: ServerConnection, text: str | bytes) -> None:
        try:
            message = json.loads(text)
            if not isinstance(message, dict):
                raise Refused("bad_message", "a message is a JSON object")
            (self.move if client in self.clients else self.join)(client, message)
        except Refused as refusal:
            send(client, type="error", code=refusal.args[0], message=refusal.args[1])
        except (ValueError, TypeError, RecursionError) as error:
            send(client, type="error", code="bad_message", message=str(error))


def send(client: ServerConnection, **message: object) -> None:
    """Send without waiting, so that a slow client holds nobody up."""
    broadcast([client], json.dumps(message))


async def host(table: Table, port: int) -> None:
    async def attend(client: ServerConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for text in client:
                table.receive(client, text)
        table.clients.pop(client, None)

    async with serve(attend, "127.0.0.1", port, max_size=4096) as server:
        print(f"ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}")
        print(*(f"seat {n}: {token}" for n, token in enumerate(table.tokens)), sep="\n", flush=True)
        await server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve one table of a card game.")
    parser.add_argument("game")
    parser.add_argument("save", type=Path, help="the match is resumed from here if it exists")
    parser.add_argument("--preset", default="default", help="the rules of a new match")
    parser.add_argument("--seed", help="for tests only: whoever knows it knows every hand")
    parser.add_argument("--port", type=int, default=8765, help="0 picks a free one")
    given = parser.parse_args()
    try:
        asyncio.run(host(Table(given.game, given.save, given.preset, given.seed), given.port))
    except (ValueError, OSError, OverflowError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()
