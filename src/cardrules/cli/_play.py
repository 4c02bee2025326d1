"""``cardrules play``: a new match or a saved one, until the player stops."""

import argparse
import contextlib
import gzip
import itertools
import json
import os
from pathlib import Path
from typing import Any

import attrs

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules._language import Names, Phrase
from cardrules.bots import Bot, Random, simple
from cardrules.cards._chance import seed_text
from cardrules.cli._output import write_whole
from cardrules.cli._prompt import ADVISER, HOW, take_turn
from cardrules.cli._screen import Screen
from cardrules.core import Game, Rules, State, apply, find_game, new_game, read_rules, view
from cardrules.core._events import Paid
from cardrules.core._play import events
from cardrules.display._page import names_in
from cardrules.records import dumps
from cardrules.records._files import read_entries
from cardrules.records._record import HouseRules
from cardrules.records._validate import report_on

_SEAT_KEY, _LEVEL_KEY = "human_seat", "computer_level"
_RESUMED = Phrase("Resuming {file}.", "Chơi tiếp {file}.", "Es reprèn {file}.")
_SAVED = Phrase(
    "The match is saved in {file}.",
    "Trận đấu đã được lưu trong {file}.",
    "La partida és desada a {file}.",
)
_NOT_SAVED = Phrase(
    "This match is not saved; --save FILE would keep it.",
    "Trận này không được lưu; dùng --save TỆP để lưu.",
    "Aquesta partida no es desa; --save FITXER la desaria.",
)


# Each choice depends on the view alone, so a resumed match goes on as it would have.
LEVELS: dict[str, Bot] = {"random": lambda v: Random(v.ply)(v), "simple": simple, "search": ADVISER}


class Save:
    """A record on disk. It replaces only what it has itself read or written."""

    def __init__(self, path: str) -> None:
        if path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
            raise CardRulesError(f"--save needs the name of a file, which {path!r} is not")
        self.path = path
        self._content = self._on_disk()
        self._seats: tuple[str, ...] = ()
        self.meta: dict[str, Any] = {}
        """The record's own, which also keeps the player's seat and any level that was asked for."""
        self.names: Names = ()
        """What the record calls the players."""

    def _on_disk(self) -> bytes:
        return Path(self.path).read_bytes() if os.path.exists(self.path) else b""

    def read(self, seed: str | None) -> State | None:
        """Return the match to resume, or ``None`` if the file is missing or empty."""
        if not self._content:
            return None
        entries = list(itertools.islice(read_entries(self.path), 2))
        if not entries:
            raise self.refusal("it holds no record")
        _, line, text = entries[0]
        report = report_on(text, HouseRules(), line=line, seed=seed_text(seed))
        if not report.ok:
            raise self.refusal(str(report) if line is None else f"line {report}")
        if len(entries) > 1:
            raise self.refusal("there is more in it than one record")
        # All that may go unchecked is the points that the table set for a stopped deal.
        state = report.state
        if state is None or len(report.unchecked) > sum(r.is_stopped for r in state.results):
            raise self.refusal("its cards are not all known")
        if not isinstance(report.meta, dict | None):
            raise self.refusal("its meta is not an object, and would be lost")
        self.meta, self._seats = report.meta or {}, report.names
        self.names = report.names or names_in(report, len(state.hands))
        return state

    def refusal(self, why: str) -> CardRulesError:
        """Return the error for a file that cannot be resumed."""
        return CardRulesError(f"cannot resume {self.path}, which is left as it is: {why}")

    def write(self, state: State) -> None:
        """Save the match up to *state*."""
        text = dumps(state, meta=self.meta)
        content = f"{_with_seats(text, self._seats) if self._seats else text}\n".encode()
        if self.path.lower().endswith(".gz"):
            content = gzip.compress(content, mtime=0)
        if self._on_disk() not in (self._content, b""):
            raise CardRulesError(f"another program has changed {self.path}, so play stops here")
        write_whole(self.path, content, is_secret=True)
        self._content = content


def _with_seats(text: str, seats: tuple[str, ...]) -> str:
    """Return a record with *seats*. Its actions go by them, since a name may be a number."""
    record = json.loads(text)
    for deal in record["deals"]:
        numbered = (action.split(" ", 1) for action in deal["actions"])
        deal["actions"] = [f"{seats[int(seat)]}: {action}" for seat, action in numbered]
    return json.dumps({**record, "seats": seats})


def run(arguments: argparse.Namespace) -> int:
    """Play as the command line asks."""
    game = find_game(arguments.game)
    rules = _rules(game, arguments)
    save = None if arguments.save is None else Save(arguments.save)
    resumed = None if save is None else _resume(save, game, rules, arguments)
    state = resumed or new_game(game.name, rules, seed=arguments.seed)
    seat, bot = _seating({} if save is None else save.meta, arguments)
    integer("the seat", seat, 0, len(state.hands) - 1)
    screen = Screen(game.pack, arguments.language, save.names if save else (), arguments.save)
    if save is None:
        screen.tell(_NOT_SAVED, "dim")
    elif resumed is None:
        save.write(state)
    else:
        screen.tell(_RESUMED, file=save.path)
    try:
        with contextlib.suppress(EOFError):
            _play(screen, state, seat, bot, save, arguments.deals)
    except KeyboardInterrupt:
        screen.say("")
        _sign_off(screen, save)
        raise
    _sign_off(screen, save)
    return 0


def _sign_off(screen: Screen, save: Save | None) -> None:
    if save is not None:
        screen.tell(_SAVED, file=save.path)


def _seating(meta: dict[str, Any], arguments: argparse.Namespace) -> tuple[int, Bot]:
    """Return the player's seat and the others' bot. What is asked for is noted in the *meta*."""
    if arguments.level is not None:
        meta[_LEVEL_KEY] = arguments.level
    seat = meta.get(_SEAT_KEY) if arguments.seat is None else arguments.seat
    meta[_SEAT_KEY] = seat if type(seat) is int else 0
    return meta[_SEAT_KEY], LEVELS.get(str(meta.get(_LEVEL_KEY)), simple)


def _rules(game: Game, arguments: argparse.Namespace) -> Rules:
    options = dict(arguments.rule)
    # A match with no limit by default is played to a target, and may be resumed after the deals.
    if arguments.deals and getattr(game.presets["default"], "max_deals", None) is not None:
        options.setdefault("max_deals", arguments.deals)
    try:
        return read_rules(game, arguments.preset or "default", options)
    except TypeError as error:
        raise CardRulesError(str(error)) from None


def _resume(save: Save, game: Game, rules: Rules, arguments: argparse.Namespace) -> State | None:
    """Return the saved match, unless the command line describes another."""
    state = save.read(arguments.seed)
    if state is None:
        return None
    saved = state._table._terms
    if saved.game is not game:
        raise save.refusal(f"it is a match of {saved.game.title}, not of {game.title}")
    if arguments.seed is not None and seed_text(arguments.seed) != state._setup.seed:
        raise save.refusal("it has another seed; leave out --seed, or name a new file")
    asked = dict(arguments.rule)
    for name in attrs.fields_dict(type(rules)):
        is_asked = name in asked or (arguments.preset and name != "max_deals")
        if is_asked and getattr(rules, name) != getattr(saved.rules, name):
            raise save.refusal(
                f"its {name} is different; leave out --preset and --rule, or name a new file"
            )
    return state


def _play(
    screen: Screen, state: State, seat: int, bot: Bot, save: Save | None, deals: int | None
) -> None:
    last_deal = None if deals is None else len(state.results) + deals
    screen.tell(HOW, "dim")
    told: int | None = None
    while True:
        for event in events(state, seat, since=told):
            is_at_the_end = event.ply == state.ply and state.is_deal_over
            if not (is_at_the_end and isinstance(event, Paid)):  # which the bill will show
                screen.say(screen.words(event), indent=2)
        told = state.ply
        if state.is_over or len(state.results) == last_deal:
            screen.table(view(state, seat))
            return
        if state.is_deal_over or state.turn == seat:
            state = take_turn(screen, state, seat)
        else:
            state = apply(state, bot(view(state, state.turn)))
        if save is not None:
            save.write(state)
