"""Reads a table as the fields that states and views share."""

from cardrules.cards.masks import Small
from cardrules.samloc._opening import NOBODY
from cardrules.samloc._play import Table
from cardrules.samloc._result import Combination


def seat_or_none(seat: Small) -> int | None:
    """Return a seat, or ``None`` for nobody."""
    return None if seat == NOBODY else int(seat)


def combination_to_beat(table: Table) -> Combination | None:
    """Return the play on the table."""
    return None if table.to_beat is None else table.to_beat.combo.public()


def player_to_beat(table: Table) -> int | None:
    """Return the seat that made the play on the table."""
    return None if table.to_beat is None else int(table.to_beat.seat)


def seats_out(table: Table) -> tuple[int, ...]:
    """Return the seats that have passed in this round."""
    return tuple([int(seat) for seat in range(table.agreed.players) if table.is_out(seat)])
