"""Checks that what a seat is told does not depend on cards that it has not seen."""

import json
from collections.abc import Iterator
from typing import Any

import attrs

from cardrules import records
from cardrules.cards import Card, CardSet
from cardrules.core import Action, Secrets, State, View, view
from cardrules.core._play import events, why_illegal
from cardrules.core._sight import path_to
from cardrules.core._view import fields_sent
from cardrules.deduction._sampling import announces_alike
from cardrules.testing._trial import Trial

_SWAPS = 4


def check_leaks(trial: Trial, path: list[State], at: int) -> None:
    """Swap two cards that a seat has not seen: all that it is told stays the same.

    A game shows cards by its events, so a swap that changes those, or who is asked, tells
    nothing. So does one that changes a fact which the whole table is told once, such as a trump
    turned up.
    """
    state = path[at]
    if state.is_deal_over:
        return
    seat = trial.rng.choice([*range(len(state.hands)), state.turn, None])
    seen = view(state, seat)
    course = _course(state, seat)
    known = {*_named((course, seen.history))}
    held = {str(card) for hand in state.hands for card in hand} - known
    for name, value in _own_fields(seen).items():
        shown = sorted(held.intersection(_named(value)))
        trial.require(
            len(shown) < 2,
            f"{name} shows seat {seat} the cards {' '.join(shown)}, which no event has shown it",
        )
    unseen = [str(c) for c in trial.game.cards(state.rules) if str(c) not in known]
    for _ in range(_SWAPS if len(unseen) > 1 else 0):
        pair = trial.rng.sample(unseen, 2)
        twin = _swapped(state, *pair)
        if twin is not None and _course(twin, seat) == course:
            _compare(trial, path, state, twin, seat, pair)


def check_stock(trial: Trial, state: State) -> None:
    """Shuffle the rest of the stock: nothing that the table has announced would be different."""
    table, true = state._table, state._secrets
    taken, rest = true._stock[: table._stock_used], true._stock[table._stock_used :]
    for _ in range(_SWAPS if rest and table._told else 0):
        secrets = Secrets(true._dealt, taken + bytes(trial.rng.sample(rest, len(rest))))
        secrets._laid = true._laid
        trial.require(
            announces_alike(table, secrets),
            "look leaks the stock: what it announces changes when the cards that nobody has "
            "drawn are shuffled. To show one of those, call turn_up",
        )


def _compare(
    trial: Trial, path: list[State], state: State, twin: State, seat: int | None, pair: list[str]
) -> None:
    mine, theirs = _fields(view(state, seat)), _fields(view(twin, seat))
    changed = [name for name in mine if mine[name] != theirs[name]]
    if any(_is_announced(name, path, state, twin) for name in changed):
        return
    swap = f"when {pair[0]} and {pair[1]}, which seat {seat} has not seen, change places"
    trial.require(not changed, f"the view's {', '.join(changed)} changes {swap}")
    if seat is None:
        return
    for action in trial.candidates(state):
        is_same = why_illegal(state, action, seat) == why_illegal(twin, action, seat)
        trial.require(is_same, f"the refusal of '{action}' changes {swap}")


def _is_announced(name: str, path: list[State], state: State, twin: State) -> bool:
    """Say whether a field is told to everyone, and has one value in the deal once it has any."""
    if name not in _own_fields(view(state, None)):
        return False
    told, twin_told = (getattr(view(s, None), name) for s in (state, twin))
    return told != twin_told and len({getattr(view(s, None), name) for s in path} - {None}) <= 1


def _fields(seen: View) -> dict[str, object]:
    kind: type = type(seen)
    return {name: getattr(seen, name) for name in fields_sent(kind)}


def _own_fields(seen: View) -> dict[str, object]:
    common: type = View
    return {name: value for name, value in _fields(seen).items() if name not in fields_sent(common)}


def _course(state: State, seat: int | None) -> object:
    """Return what the seat has rightly seen: who was asked, its hands, events and cards turned."""
    path = path_to(state)
    asked = [(earlier.turn, earlier.waiting, earlier.is_deal_over) for earlier in path]
    own = [earlier.hands[seat] for earlier in path if seat is not None]
    return asked, own, events(state, seat)


def _named(value: Any) -> Iterator[str]:
    """Yield the text of every card that *value* names, among other words."""
    if isinstance(value, Card | CardSet | Action | str):
        yield from str(value).split()
    elif isinstance(value, tuple | list | frozenset):
        for item in value:
            yield from _named(item)
    elif attrs.has(type(value)):
        yield from _named(attrs.astuple(value, recurse=False))


def _swapped(state: State, one: str, other: str) -> State | None:
    """Return the state had two cards of this deal changed places, if that breaks no rule."""

    def swap(value: Any) -> Any:
        if isinstance(value, str):
            return " ".join({one: other, other: one}.get(word, word) for word in value.split())
        return [swap(item) for item in value] if isinstance(value, list) else value

    record = json.loads(records.dumps(state))
    record["deals"][-1] = {key: swap(value) for key, value in record["deals"][-1].items()}
    report = records.validate(record)
    return report.state if report.ok else None
