"""Reads a view back from its data, and proves that some deal gives it."""

from collections.abc import Mapping
from typing import Any

import attrs

from cardrules._errors import CardRulesError, quoted
from cardrules._wire._catalogue import catalogue
from cardrules._wire._forms import TEXT, BadData, placed
from cardrules.core import Game, View, stand_in
from cardrules.core._events import Dealt
from cardrules.core._match import read_start
from cardrules.core._plain import public_names
from cardrules.core._registry import find_game
from cardrules.core._telling import whole_view
from cardrules.core._view import LEFT_OUT_WHEN_BRIEF

_NO_DEAL = "no deal gives this view"


class NotAnObject(CardRulesError, TypeError):
    """A wrong type to its caller, and bad data to a program that reads it from a wire."""


def read_view(kind: type[View], data: object) -> Any:
    """Return the view, of the class *kind* or one below it, that ``to_dict`` gave as *data*."""
    if not isinstance(data, Mapping):
        raise NotAnObject(f"data must be the dict that to_dict gives, not {type(data).__name__}")
    try:
        game = _game(kind, data)
        told: View = catalogue(game).view.read(data, "view")
        _check_table(game, told)
        # A game with no notes may have no better sampler than guessing, which can give up.
        return told if game.secrecy.notes is None else _proved(told)
    except BadData as error:
        raise CardRulesError(f"cannot read the view: {error}") from None
    except RecursionError:
        raise CardRulesError("cannot read the view: it is nested too deeply") from None


def _game(kind: type[View], data: Mapping[str, Any]) -> Game:
    if "game" not in data:
        raise BadData("view lacks the key 'game'")
    name = TEXT.read(data["game"], "view.game")
    with placed("view.game"):
        game = find_game(name)
    if name != game.name:
        raise BadData(f"view.game must be {game.name!r}, not {quoted(name)}")
    if not issubclass(catalogue(game).view.kind, kind):
        raise BadData(f"it is of {game.title}; read it with cardrules.View.from_dict")
    if "hand" in data and not any(key in data for key in LEFT_OUT_WHEN_BRIEF):
        raise BadData(
            "it is brief, so it lacks the events and history that a view is rebuilt from; "
            "send to_dict() without brief=True"
        )
    return game


def _check_table(game: Game, view: View) -> None:
    """Check what holds in every game, so that no sampler meets a seat that is not there."""
    players = game.dealing.players(view.rules)
    a_seat_each = {"hand_sizes": view.hand_sizes, "scores": view.scores}
    a_seat_each["start.scores"] = view.start.scores
    for at, result in enumerate(view.results):
        a_seat_each[f"results[{at}].points"] = result.points
        a_seat_each[f"results[{at}].payoffs"] = result.payoffs
    for name, values in a_seat_each.items():
        if len(values) != players:
            raise BadData(f"view.{name} must have {players} entries, not {len(values)}")
    seats = {
        "seat": () if view.seat is None else (view.seat,),
        "turn": (view.turn,),
        "waiting": view.waiting,
        "winners": view.winners,
        "history": [seat for seat, _ in view.history],
    }
    for name, named in seats.items():
        for seat in named:
            if not 0 <= seat < players:
                raise BadData(f"view.{name} names seat {quoted(seat)}, at a table of {players}")
    if min(view.hand_sizes) < 0 or sum(view.hand_sizes) > len(game.pack):
        raise BadData(f"view.hand_sizes cannot be {quoted(list(view.hand_sizes))}")
    if len(view.hand) != (0 if view.seat is None else view.hand_sizes[view.seat]):
        raise BadData(f"view.hand cannot have {len(view.hand)} cards, by seat and hand_sizes")
    if view.ply < len(view.history):
        raise BadData(f"view.ply must be at least {len(view.history)}, as long as the history")
    if not view.events or not isinstance(view.events[0], Dealt):
        raise BadData("view.events must begin with the type 'dealt'")
    numbers = [*(result.deal_number for result in view.results), view.deal_number]
    if numbers != sorted(numbers) or (view.is_deal_over and not view.results):
        raise BadData("view.results must be of the finished deals, in order")
    if game.secrecy.notes is not None:
        with placed("view.start"):
            read_start(game, view.rules, attrs.asdict(view.start, recurse=False), "", ())


def _proved(told: View) -> View:
    """Return the equal view of a real state, which is as quick and as sure as any other."""
    try:
        true = whole_view(stand_in(told), told.seat)
    except (ValueError, LookupError, ArithmeticError, AttributeError, TypeError) as error:
        # A sampler trusts its view, so one that contradicts itself can fail in any way.
        raise BadData(f"{_NO_DEAL}: its cards and its history do not agree") from error
    for name in public_names(type(told)):
        if getattr(true, name) != getattr(told, name):
            raise BadData(f"{_NO_DEAL}: view.{name} does not agree with the rest")
    return true
