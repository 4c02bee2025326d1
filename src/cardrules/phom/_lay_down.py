"""Finds the best way through a lay-down turn."""

from typing import Any, Final, final

from cardrules.cards.masks import Mask, Small, in_every_suit, lowest, ranks_held, without_lowest
from cardrules.core._move import Move
from cardrules.core._moving import make
from cardrules.phom._actions import GO_U
from cardrules.phom._hands import may_say_u
from cardrules.phom._play import DISCARDS, Phom
from cardrules.phom._scoring import card_count

LEFT_BY_U_TRON: Final = -2
LEFT_BY_U: Final = -1
_STUCK: Final = 1000


@final
class Line:
    """An ``action`` and the ``rest`` of a turn, after which the hand counts ``left``."""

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


def best_line(table: Phom, hand: Mask) -> Line:
    """Return the first of the lines of ``turn`` that leave least, and are shortest."""
    return _best_line(table, hand, {})


def _best_line(table: Phom, hand: Mask, known: dict[object, Line]) -> Line:
    best = _NO_LINE
    if may_say_u(hand, table.eaten(table.turn)):
        best = _u_line(table, hand, GO_U)
        if best.left == LEFT_BY_U_TRON or not table.may_be_tron(table.turn):
            return best
    ways = table.ways_to_lay(hand)
    for way in ways:
        move: Move = way
        after, kept = table._copy(), hand & ~move.mask
        make(after, table.turn, move)
        if after.is_over:
            line = _u_line(after, kept, move)
        else:
            is_forced = len(ways) == 1
            rest = _best_line(after, kept, known) if is_forced else _remembered(after, kept, known)
            line = Line(rest.left, move, rest)
        if line.beats(best):
            best = line
    if table.owed_first(hand) is None:
        card = lowest(highest_rank(hand))
        line = Line(card_count(hand & ~card), DISCARDS.one(card), None)
        if line.beats(best):
            best = line
    return best


def _remembered(table: Phom, hand: Mask, known: dict[object, Line]) -> Line:
    position = frozenset([meld.cards for meld in table.melds]), table.laid_off
    line = known.get(position)
    if line is None:
        line = known[position] = _best_line(table, hand, known)
    return line


def _u_line(table: Phom, hand: Mask, action: object) -> Line:
    return Line(LEFT_BY_U_TRON if table.kind_of_u(hand) == "u_tron" else LEFT_BY_U, action, None)


def highest_rank(cards: Mask) -> Mask:
    """Return those of some *cards* that count most."""
    ranks = ranks_held(cards, 1)
    while without_lowest(ranks):
        ranks = without_lowest(ranks)
    return cards & in_every_suit(ranks)
