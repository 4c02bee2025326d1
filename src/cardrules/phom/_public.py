"""The fields that a state of Phỏm shares with its views, worked out from what all have seen."""

from cardrules.cards import Card, CardSet
from cardrules.cards.masks import Mask, Small, without
from cardrules.phom._hands import as_set, hand_of
from cardrules.phom._result import TableMeld
from cardrules.phom._rows import Rows, in_order
from cardrules.phom._table import Table


def piles_in_order(piles: Rows, table: Table) -> tuple[tuple[Card, ...], ...]:
    """Return every pile, from the bottom up."""
    return tuple([tuple(in_order(hand_of(piles, seat))) for seat in range(table.agreed.players)])


def eaten_and_held(seat: Small, table: Table) -> Mask:
    """Return the cards that *seat* has eaten and not yet laid down."""
    return without(hand_of(table.eaten_by, seat), table.laid)


def eaten_cards(table: Table) -> tuple[CardSet, ...]:
    """Return the eaten cards that each seat holds."""
    seats = range(table.agreed.players)
    return tuple([as_set(eaten_and_held(seat, table)) for seat in seats])


def table_melds(table: Table) -> tuple[TableMeld, ...]:
    """Return the melds, in the order laid down."""
    return tuple([TableMeld(meld.seat, as_set(meld.cards)) for meld in table.melds])
