"""What the seats have seen happen in a deal of Phỏm, in a form that is quick to copy and compare.

Turns go strictly round the table, and are numbered by the discards made before them. So each
seat's discards, and a mark for each rarer action, tell the whole history.
"""

import struct
from typing import Final, final

from cardrules.cards import Card
from cardrules.cards.masks import Small, among, bit, count, holds
from cardrules.core import Step, step_of
from cardrules.phom._actions import DISCARDS, DRAW
from cardrules.phom._hands import hand_of
from cardrules.phom._rows import EMPTY, Row, Rows, in_order, with_top
from cardrules.phom._table import Table

_PACKED: Final = struct.Struct("<2b5q").pack


@final
class Mark:
    """A ``step`` that is no draw or discard, in the ``turn`` of that number."""

    __slots__ = ("code", "earlier", "step", "turn")

    def __init__(self, earlier: "Mark | None", turn: Small, step: Step) -> None:
        self.earlier: Final = earlier
        self.turn: Final = turn
        self.step: Final = step
        self.code: bytes | None = None


def _code_of(mark: Mark | None) -> bytes:
    """Return bytes that tell a *mark* and those before it from any others."""
    if mark is None:
        return b"\xff"
    if mark.code is None:
        mark.code = bytes([mark.turn]) + mark.step.code + _code_of(mark.earlier)
    return mark.code


def own_draws(viewer: int | None, table: Table, stock: tuple[Card, ...], draws: Small) -> Row:
    """Return the cards that a seat, or a spectator, had of the first so many *draws*."""
    if viewer is None:
        return EMPTY
    seat: Small = viewer
    players, drawn = table.agreed.players, EMPTY
    turn = (seat - table.agreed.starter + players - 1) % players + 1
    while True:
        depth = turn - 1 - count(among(table.eating_turns, bit(turn) - 1))
        if depth >= draws:
            return drawn
        if not holds(table.eating_turns, bit(turn)):
            drawn = with_top(drawn, stock[depth].mask)
        turn += players


def key_of(discarded: Rows, drawn: Row, draws: Small, mark: Mark | None) -> bytes:
    """Return bytes for the history and a seat's own draws, with which no other key begins."""
    a, b, c, d = discarded
    fixed: bytes = _PACKED(-1, draws, a, b, c, d, drawn)
    return fixed + _code_of(mark)


def recall(table: Table, discarded: Rows, draws: Small, mark: Mark | None) -> list[Step]:
    """Return the steps of a deal in which there have been so many *draws*."""
    players, starter = table.agreed.players, table.agreed.starter
    rows = [in_order(hand_of(discarded, seat)) for seat in range(players)]
    discards: Small = sum([len(row) for row in rows])
    steps: list[Step] = []
    turn = discards
    while turn >= 0:
        seat = (starter + turn) % players
        if turn < discards:
            steps.append(step_of(seat, DISCARDS.one(rows[seat].pop().mask)))
        while mark is not None and mark.turn == turn:
            steps.append(mark.step)
            mark = mark.earlier
        has_drawn = turn < discards or draws + len(table.eats) == discards
        if turn > 0 and has_drawn and not holds(table.eating_turns, bit(turn)):
            steps.append(step_of(seat, DRAW))
        turn -= 1
    steps.reverse()
    return steps
