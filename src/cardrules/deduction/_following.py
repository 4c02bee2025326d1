"""Reads a log with no hands, by running its table alone."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from cardrules.cards.masks import Small
from cardrules.core import PASS, Move, Table
from cardrules.core._moving import announced, could_be_legal, last_move, table_after

_PASS: Final[Move] = PASS


class Deed:
    """The ``move`` at index ``step`` of a log, by ``seat``, and the ``table`` before it."""

    def __init__(self, step: int, seat: Small, move: Move, table: Table) -> None:
        self.step: Final = step
        self.seat: Final = seat
        self.move: Final = move
        self.table: Final[Any] = table


def follow(
    table: Table, steps: Sequence[Any], announce: Callable[[Table], Any]
) -> tuple[list[Deed], Any]:
    """Return the deeds of some logged *steps* from a blank table, and the table after the last.

    A step is a seat, or ``None`` for ``turn``, and an action. Passes that a log may omit are
    supplied. It stops before a step that no hand would make legal. *announce* stands in for the
    table's ``look``.
    """
    deeds: list[Deed] = []
    announced(table, announce)
    for step, (named, action) in enumerate(steps):
        now = table
        while not could_be_legal(now, now.turn if named is None else named, now._resolve(action)):
            if now.is_over or not now._may_be_silent():
                return deeds, table
            now = announced(table_after(now, now.turn, _PASS), announce)
        deed = Deed(step, now.turn if named is None else named, now._resolve(action), now)
        deeds.append(deed)
        table = announced(table_after(now, deed.seat, deed.move), announce)
    return deeds, table


def deeds_to(table: Table) -> list[Deed]:
    """Return the deeds that led to a table, as the other seats saw them."""
    deeds = []
    while (before := table._before) is not None:
        deeds.append(Deed(before._depth, table._actor, last_move(table), before))
        table = before
    deeds.reverse()
    return deeds
