"""Finds the best way through a lay-down turn."""

from typing import Any, Final, final

from cardrules.cards.masks import (
    NO_CARDS,
    Mask,
    Small,
    among,
    in_every_suit,
    lowest,
    ranks_held,
    without,
    without_lowest,
)
from cardrules.core import Move, move_of
from cardrules.phom._actions import GO_U
from cardrules.phom._listing import DISCARDS, ways_to_lay
from cardrules.phom._moves import LayingOff
from cardrules.phom._play import may_say_u, owed_before_discard
from cardrules.phom._scoring import card_count, kind_of_u, may_be_tron
from cardrules.phom._table import Table

LEFT_BY_U_TRON: Final = -2
LEFT_BY_U: Final = -1
_STUCK: Final = 1000


@final
class Line:
    """An ``action`` and the ``rest`` of a turn, after which the hand counts ``left``."""

    __slots__ = ("action", "left", "length", "rest")

    def __init__(self, left: Small, action: Any, rest: "Line | None") -> None:
        self.left: Final = left
        self.action: Final = action
        self.rest: Final = rest
        self.length: Final[Small] = 1 if rest is None else rest.length + 1

    def beats(self, other: "Line") -> bool:
        """Say whether it leaves less than *other*, or as much in fewer actions."""
        return self.left < other.left or (self.left == other.left and self.length < other.length)

    def actions(self) -> tuple[Any, ...]:
        """Return all its actions."""
        return (self.action,) if self.rest is None else (self.action, *self.rest.actions())


_NO_LINE: Final = Line(_STUCK, None, None)


def best_line(seat: Small, hand: Mask, table: Table) -> Line:
    """Return the first of the lines that leave least, and are shortest."""
    return _best_line(seat, hand, table, {})


def _best_line(seat: Small, hand: Mask, table: Table, known: dict[object, Line]) -> Line:
    best = _NO_LINE
    if may_say_u(hand, table.eaten):
        best = _u_line(seat, hand, table, GO_U)
        if best.left == LEFT_BY_U_TRON or not may_be_tron(seat, table):
            return best
    ways = ways_to_lay(seat, hand, table)
    for action in ways:
        move = move_of(action)
        rest_of_hand, after = without(hand, move.cards), table_after(seat, table, move)
        if not rest_of_hand:
            line = _u_line(seat, NO_CARDS, after, action)
        else:
            rest = (
                _best_line(seat, rest_of_hand, after, known)
                if len(ways) == 1
                else _remembered(seat, rest_of_hand, after, known)
            )
            line = Line(rest.left, action, rest)
        if line.beats(best):
            best = line
    if owed_before_discard(hand, table) is None:
        card = lowest(highest_rank(hand))
        line = Line(card_count(without(hand, card)), DISCARDS.one(card), None)
        if line.beats(best):
            best = line
    return best


def _remembered(seat: Small, hand: Mask, table: Table, known: dict[object, Line]) -> Line:
    position = frozenset([meld.cards for meld in table.melds]), table.laid_off
    line = known.get(position)
    if line is None:
        line = known[position] = _best_line(seat, hand, table, known)
    return line


def _u_line(seat: Small, hand: Mask, table: Table, action: object) -> Line:
    is_tron = kind_of_u(seat, hand, table) == "u_tron"
    return Line(LEFT_BY_U_TRON if is_tron else LEFT_BY_U, action, None)


def table_after(seat: Small, table: Table, move: Move) -> Table:
    """Return the table after a meld or a lay-off."""
    if isinstance(move, LayingOff):
        return table.after_layoff(seat, move.cards, move.on)
    return table.after_meld(seat, move.cards)


def highest_rank(cards: Mask) -> Mask:
    """Return those of some *cards* that count most."""
    ranks = ranks_held(cards, 1)
    while without_lowest(ranks):
        ranks = without_lowest(ranks)
    return among(cards, in_every_suit(ranks))
