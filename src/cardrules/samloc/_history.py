"""Reads a deal's history from its table, which keeps the calls and the plays but no other pass."""

from typing import Final

from cardrules.cards.masks import Small, index_of, without_lowest
from cardrules.core import Step, step_of
from cardrules.kit import PASS
from cardrules.samloc._actions import INSTANT_WIN, NO_SAM, SAM, Action
from cardrules.samloc._opening import NOBODY
from cardrules.samloc._play import Laid, Table, first_table

_NO_CARD: Final[Small] = 64  # no card has so high an index


def history_key(table: Table) -> bytes:
    """Return bytes that are equal exactly when two deals in progress, at one turn, went alike."""
    agreed, calls = table.agreed, table.calls
    opened = (agreed.leader + 1) << 4 | (table.caller + 1) << 1
    key: list[int] = [opened + 1 if agreed.is_opening else opened, calls >> 8, calls & 255]
    play = table.latest
    while play is not None:
        key.append(_NO_CARD + (play.seat << 3 | play.turn))
        cards = play.gone if play.earlier is None else play.gone ^ play.earlier.gone
        while cards:
            key.append(index_of(cards))
            cards = without_lowest(cards)
        play = play.earlier
    key.append(255)
    return bytes(key)


def steps_to(end: Table) -> list[Step]:
    """Return the steps that led to a table."""
    if end.is_over and end.latest is None:
        return [step_of(end.turn, INSTANT_WIN)]
    steps: list[Step] = []
    table = first_table(end.agreed)
    for seat in _declined(end.calls):
        table = _take(table, seat, NO_SAM, steps)
    if end.caller != NOBODY:
        table = _take(table, end.caller, SAM, steps)
    for play in _plays(end.latest):
        table = _take(_pass_to(table, play.turn, steps), play.seat, play.combo.action, steps)
    _pass_to(table, end.turn, steps)
    return steps


def _declined(calls: Small) -> list[int]:
    return [*_declined(calls >> 3), (calls & 7) - 1] if calls else []


def _plays(latest: Laid | None) -> list[Laid]:
    plays = []
    while latest is not None:
        plays.append(latest)
        latest = latest.earlier
    plays.reverse()
    return plays


def _pass_to(table: Table, turn: Small, steps: list[Step]) -> Table:
    while table.turn != turn:
        table = _take(table, table.turn, PASS, steps)
    return table


def _take(table: Table, seat: Small, action: Action, steps: list[Step]) -> Table:
    steps.append(step_of(seat, action))
    after = table.after(seat, action, steps[-1].cards)
    assert isinstance(after, Table)
    return after
