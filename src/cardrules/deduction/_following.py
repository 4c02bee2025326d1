"""Reads a log with no hands by running its table alone, and notes what tricks tell."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, Final, cast

from cardrules.cards.masks import Mask, Small, count
from cardrules.core import PASS, Hidden, Move, Table, tables_to
from cardrules.core._moving import announced, could_be_legal, last_move, part_with, table_after
from cardrules.kit._tricks import Tricks, ruled_out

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
    pairs = pairwise(tables_to(table))
    return [Deed(before._depth, after._actor, last_move(after), before) for before, after in pairs]


def turns(steps: Iterable[Any], table: Tricks) -> tuple[list[Deed], Any]:
    """Return the plays among logged *steps*, with any seats worked out, and the table after them.

    Only the tricks are followed, from a *table* at the first lead. They end at a play out of turn
    or face down, after which nothing can be told.
    """
    plays: list[Deed] = []
    for step, (seat, action) in enumerate(steps):
        move: Move = action
        if move.verb == "play":
            if isinstance(action, Hidden) or (seat is not None and seat != table.turn):
                break
            plays.append(Deed(step, table.turn, move, table))
            table = cast("Tricks", table._copy())
            part_with(table, table.turn, move)
            table.play_card(table.turn, move.mask)
    return plays, table


def hands_played(steps: Sequence[Any], first: Tricks, cards: Mask) -> list[int] | None:
    """Return what each seat played, if the steps play all *cards*, once each and evenly shared.

    A card belongs to the seat named with it, even out of turn, and otherwise to the seat in turn.
    """
    table, is_in_turn = cast("Tricks", first._copy()), True
    for step in steps:
        move: Move = step[1]
        named: int | None = step[0]
        if move.verb != "play" or not move.mask or table.gone == cards:
            continue
        is_in_turn = is_in_turn and (named is None or named == table.turn)
        is_lost = not is_in_turn if named is None else named >= table.players
        if is_lost or not move.mask & cards & ~table.gone:
            return None
        part_with(table, table.turn if named is None else named, move)
        table.play_card(table.turn, move.mask)
    hands = [int(table.played(seat)) for seat in range(table.players)]
    return hands if table.gone == cards and len({int(count(h)) for h in hands}) == 1 else None


class TrickClues:
    """The cards that each seat is ``allowed``: those it played, and ``unplayed`` ones that fit."""

    def __init__(self, table: Tricks, cards: Mask) -> None:
        self.unplayed: Final = cards & ~table.gone
        self.allowed: Final = [int(self.unplayed | table.played(s)) for s in range(table.players)]
        later = table
        while isinstance(before := later._before, Tricks):
            if card := later.gone & ~before.gone:
                self.deny(later._actor, ruled_out(before, card, cards))
            later = before
        for seat in range(0 if table._terms.position is None else table.players):
            for barred, _ in later._barred(seat):
                self.deny(seat, barred)

    def give(self, seat: Small, cards: Mask) -> None:
        """Note that any of *cards* still unplayed are with *seat*."""
        for other in range(len(self.allowed)):
            if other != seat:
                self.deny(other, cards)

    def deny(self, seat: Small, cards: Mask) -> None:
        """Note that none of *cards* is with *seat*."""
        if cards:
            self.allowed[seat] &= ~int(cards & self.unplayed)
