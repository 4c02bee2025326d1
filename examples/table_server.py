"""One table of any game, served over WebSockets to clients on this computer.

    pip install websockets
    python examples/table_server.py phom table.json --options '{"max_deals": null}'

It prints its address. Every message is a JSON object; docs/apps.md lists them, and
remote_bot.py is a client. Bots play the empty seats, and for anyone whose clock runs out.
A web page may connect only if --origin names its site.
"""

import argparse
import asyncio
import contextlib
import json
import os
import secrets
import sqlite3
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin

import cardrules
from cardrules import CardRulesError, IllegalAction, NotationError, State, bots, records

# By seat, each player's name and token, or None for a bot. Any more are waiting for a seat.
People = list[dict[str, str] | None]


class Refused(Exception):
    """Raised with a code and a sentence, which go to the client."""


class Client(NamedTuple):
    token: str | None
    language: str
    is_brief: bool


class Table:
    """A match and its clients. No method awaits, so messages cannot interleave."""

    def __init__(self, state: State, save: Path, clock: float) -> None:
        self.save, self.clock = save, clock
        self.clients: dict[ServerConnection, Client] = {}
        self.fewest_seats = state.rules.players
        people: People = [None] * self.fewest_seats
        if save.exists():
            report = records.validate(save.read_bytes())
            is_ours = isinstance(report.meta, dict) and report.meta.keys() == {"people", "fewest"}
            if not (is_ours and report.ok and report.state and report.state.game == state.game):
                raise ValueError(f"{save} is not this server's save of that game")
            state, people = report.state, report.meta["people"]
            self.fewest_seats = report.meta["fewest"]
        self.state, self.people, self.deadline = state, people, time.monotonic() + clock
        self.commit(state, people)

    def commit(self, state: State, people: People) -> None:
        """Save the table, and only then adopt it and tell everyone."""
        meta = {"people": people, "fewest": self.fewest_seats}
        text = records.dumps(state, meta=meta, last_deals=2)
        write_whole(self.save, text)
        since, is_new_deal = self.state.ply, state.deal_number != self.state.deal_number
        self.state = records.loads(text) if is_new_deal else state  # which forgets older deals
        if state.ply != since or not any(self.people):
            self.deadline = time.monotonic() + self.clock
        self.people = people
        for socket, client in self.clients.items():
            send(socket, **self.news(client, since))

    def place(self, client: Client) -> int | None:
        """Return where a client is among the people."""
        for place, person in enumerate(self.people):
            if person and secrets.compare_digest(ascii(person["token"]), ascii(client.token)):
                return place
        return None

    def seat(self, client: Client) -> int | None:
        place = self.place(client)
        return place if place is not None and place < self.state.rules.players else None

    def names(self) -> list[str]:
        seated = enumerate(self.people[: self.state.rules.players], 1)
        return [person["name"] if person else f"Bot {number}" for number, person in seated]

    def news(self, client: Client, since: Any) -> dict[str, Any]:
        """Return a client's view, and what it saw happen after ply *since*."""
        seat, names, language = self.seat(client), self.names(), client.language
        view, events = cardrules.view(self.state, seat), cardrules.events(self.state, seat, since)
        return {
            "type": "view",
            "view": view.to_dict(language, names=names, brief=client.is_brief),
            "events": [event.to_dict(language, names=names) for event in events],
            "names": names,
        }

    def greet(self, socket: ServerConnection, hello: dict[str, Any]) -> None:
        client = Client(hello.get("token"), hello.get("language", "en"), not hello.get("whole"))
        self.news(client, hello.get("since"))  # raises for a bad hello, before anyone sits down
        if "token" in hello and self.place(client) is None:
            raise Refused("bad_token", "nobody here has that token")
        if "token" not in hello and "name" in hello:
            client = client._replace(token=self.join(hello["name"]))
            send(socket, type="joined", token=client.token)
        self.clients[socket] = client
        send(socket, **self.news(client, hello.get("since")))

    def join(self, name: object) -> str:
        """Seat a newcomer in place of a bot, or else at the back of the queue."""
        if not (isinstance(name, str) and name.strip() and name.isprintable() and len(name) <= 20):
            raise Refused("bad_message", "a name is from 1 to 20 printable characters")
        people, token = list(self.people), secrets.token_urlsafe(16)
        place = people.index(None) if None in people else len(people)
        people[place : place + 1] = [{"name": name, "token": token}]
        self.commit(self.state, people)
        return token

    def leave(self, place: int) -> None:
        """Give a place to the first who is waiting, or else to a bot."""
        people, seats = list(self.people), self.state.rules.players
        if place < seats:
            people[place] = people.pop(seats) if len(people) > seats else None
        else:
            del people[place]
        self.commit(self.state, people)

    def act(self, action: cardrules.Action | str, seat: int | None) -> None:
        after = cardrules.apply(self.state, action, seat)
        changed = self.next_table() if self.state.is_deal_over else None
        self.commit(*changed or (after, self.people))

    def next_table(self) -> tuple[State, People] | None:
        """Deal to as many who wait as the game has room for, and to no bot that is extra."""
        seats = range(self.state.rules.players)
        kept = [n for n, person in enumerate(self.people) if person or n < self.fewest_seats]
        old_seats = [n if n in seats else None for n in kept]
        while old_seats and old_seats != list(seats):
            try:
                return cardrules.reseat(self.state, old_seats), [self.people[n] for n in kept]
            except CardRulesError:  # the game has no table of that size
                old_seats.pop()
        return None

    def tick(self) -> None:
        """Play for one bot, or for one player whose time is up. An empty table rests."""
        is_late = time.monotonic() >= self.deadline
        for seat in self.state.waiting if any(self.people) else ():
            if is_late or not (self.people[seat] or self.state.is_deal_over):
                return self.act(bots.simple(cardrules.view(self.state, seat)), seat)
        return None

    def obey(self, client: Client, message: dict[str, Any]) -> None:
        place, seat = self.place(client), self.seat(client)
        if message.get("leave") and place is not None:
            self.leave(place)
        elif message.get("end") and seat is not None:
            self.commit(cardrules.end_match(self.state), self.people)
        elif not isinstance(message.get("action"), str) or type(message.get("ply")) is not int:
            raise Refused("bad_message", "a move has an action, as text, and a ply, as a number")
        elif message["ply"] != self.state.ply:
            raise Refused("stale", f"the table is at ply {self.state.ply}")
        else:
            self.act(message["action"], seat)

    def receive(self, socket: ServerConnection, text: str | bytes) -> None:
        try:
            message = json.loads(text)
            if not isinstance(message, dict):
                raise Refused("bad_message", "a message is a JSON object")
            if socket in self.clients:
                return self.obey(self.clients[socket], message)
            return self.greet(socket, message)
        except Refused as refusal:
            code, why = refusal.args
        except IllegalAction as error:
            language = self.clients[socket].language
            code, why = error.code, error.violation.describe(language, names=self.names())
        except NotationError as error:
            code, why = "bad_action", str(error)
        except (ValueError, TypeError, RecursionError) as error:
            code, why = "bad_message", str(error)
        except OSError:
            code, why = "not_saved", "the table cannot be saved, so nothing changed"
        return send(socket, type="error", code=code, message=why)


def send(socket: ServerConnection, **message: object) -> None:
    """Send without waiting, so that a slow client holds nobody up."""
    broadcast([socket], json.dumps(message))


def write_whole(save: Path, text: str) -> None:
    """Replace the save, for its owner's eyes only, or else leave everything as it was."""
    descriptor, name = tempfile.mkstemp(".draft", f".{save.name}.", save.parent)
    draft = Path(name)
    try:
        with open(descriptor, "wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(save)
    finally:
        draft.unlink(missing_ok=True)


def lock(save: Path) -> sqlite3.Connection:
    """Claim a save until this process ends, however it ends. SQLite's lock is portable."""
    held = sqlite3.connect(f"{save}.lock", timeout=0)
    try:
        held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        raise ValueError(f"another server is using {save}") from None
    return held


async def host(table: Table, port: int, pause: float, origins: Sequence[Origin] = ()) -> None:
    async def attend(socket: ServerConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for text in socket:
                table.receive(socket, text)
        table.clients.pop(socket, None)

    # A browser always sends its page's origin. Other clients send none.
    async with serve(attend, "127.0.0.1", port, origins=[None, *origins], max_size=4096) as server:
        print(f"ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}", flush=True)
        while True:
            await asyncio.sleep(pause)
            with contextlib.suppress(OSError):  # not saved, so not made; it is tried again
                table.tick()


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve one table of a card game.")
    parser.add_argument("game")
    parser.add_argument("save", type=Path, help="the match is resumed from here if it exists")
    parser.add_argument("--preset", default="default", help="the rules of a new match")
    parser.add_argument("--options", type=json.loads, default={}, help="changes to them, as JSON")
    parser.add_argument("--clock", type=float, default=30, help="a player's seconds for a move")
    parser.add_argument("--pause", type=float, default=1, help="a bot's seconds for a move")
    parser.add_argument("--seed", help="for tests only: whoever knows it knows every hand")
    parser.add_argument("--port", type=int, default=8765, help="0 picks a free one")
    parser.add_argument(
        "--origin",
        action="append",
        default=[],
        help="also admit the pages of this site, such as http://localhost:3000; may be repeated",
    )
    given = parser.parse_args()
    try:
        state = cardrules.new_game(given.game, given.preset, seed=given.seed, **given.options)
        save = given.save.resolve()
        with contextlib.closing(lock(save)):
            asyncio.run(
                host(Table(state, save, given.clock), given.port, given.pause, given.origin)
            )
    except (ValueError, TypeError, OSError, OverflowError, sqlite3.Error) as error:
        parser.error(str(error))


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()
