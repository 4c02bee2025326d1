"""One sitting of ``cardrules play``: a new match or a saved one, until the player stops."""

import argparse
import contextlib

import attrs

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules._language import Phrase
from cardrules.bots import Bot
from cardrules.cards._seeds import seed_text
from cardrules.cli._levels import LEVELS, USUAL_LEVEL
from cardrules.cli._prompt import HOW, take_turn
from cardrules.cli._save import Save
from cardrules.cli._screen import Screen
from cardrules.core._dealing import read_rules
from cardrules.core._game import Game
from cardrules.core._match import new_game
from cardrules.core._play import apply, events, view
from cardrules.core._registry import find_game
from cardrules.core._rules import Rules
from cardrules.core._state import State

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


def sit_down(arguments: argparse.Namespace) -> None:
    """Play as the command line asks."""
    game = find_game(arguments.game)
    rules = _rules(game, arguments)
    save = None if arguments.save is None else Save(arguments.save)
    resumed = None if save is None else _resume(save, game, rules, arguments)
    state = resumed or new_game(game.name, rules, seed=arguments.seed)
    usual = 0 if save is None else save.seat
    seat = usual if arguments.seat is None else arguments.seat
    integer("the seat", seat, 0, len(state.hands) - 1)
    screen = Screen(arguments.language, () if save is None else save.names)
    if save is not None and arguments.level is not None:
        save.level = arguments.level
    level = arguments.level or (save and save.level) or USUAL_LEVEL
    if save is None:
        screen.tell(_NOT_SAVED, "dim")
    elif resumed is None:
        save.write(state, seat)
    else:
        screen.tell(_RESUMED, file=save.path)
    try:
        with contextlib.suppress(EOFError):
            _play(screen, state, seat, LEVELS[level], save, arguments.deals)
    except KeyboardInterrupt:
        screen.say("")
        _sign_off(screen, save)
        raise
    _sign_off(screen, save)


def _sign_off(screen: Screen, save: Save | None) -> None:
    if save is not None:
        screen.tell(_SAVED, file=save.path)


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
            screen.say(f"  {screen.words(event)}")
        told = state.ply
        if state.is_over or len(state.results) == last_deal:
            screen.table(view(state, seat))
            return
        if state.is_deal_over or state.turn == seat:
            state = take_turn(screen, state, seat)
        else:
            state = apply(state, bot(view(state, state.turn)))
        if save is not None:
            save.write(state, seat)
