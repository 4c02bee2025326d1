"""What a seat's view of Phỏm is worked out from."""

from typing import Final, final

from cardrules import core
from cardrules.cards import Card, CardSet
from cardrules.core import Payment, move_of
from cardrules.phom._moves import Drawing
from cardrules.phom._public import Piles, eaten_cards, table_melds
from cardrules.phom._result import Result, TableMeld
from cardrules.phom._scoring import eat_debts
from cardrules.phom._state import State


@final
class Notes(core.Notes):
    """A seat's notes, with a property for each field that a view of Phỏm adds.

    ``drawn`` is the cards that the seat has drawn, in order.
    """

    __slots__ = ("_table", "drawn", "is_lay_down_turn", "offered", "shown_hands", "stock_size")

    def __init__(self, state: State, seat: int | None) -> None:
        super().__init__(state, seat)
        drawn: list[Card] = []
        draws = 0
        for step in self.steps:
            if not step.cards and isinstance(move_of(step.action), Drawing):
                if seat is not None and step.seat == seat:
                    drawn.append(state._stock[draws])
                draws += 1
        self._table: Final = state._table
        self.drawn: Final = drawn
        self.is_lay_down_turn: Final = state.is_lay_down_turn
        self.offered: Final = state.offered
        self.stock_size: Final = state.stock_size
        self.shown_hands: Final[tuple[CardSet, ...]] = state.hands if state.is_deal_over else ()

    def shown(self) -> bytes:
        seen = bytes([card.index for card in self.drawn])
        for hand in self.shown_hands:
            seen += hand.mask.to_bytes(7, "big")
        return seen

    @property
    def starter(self) -> int:
        return self._table.agreed.starter

    @property
    def first_down(self) -> int:
        return self._table.first_down()

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        return Piles(self.steps, self._table.agreed).in_order()

    @property
    def eaten(self) -> tuple[CardSet, ...]:
        return eaten_cards(self._table)

    @property
    def melds(self) -> tuple[TableMeld, ...]:
        return table_melds(self._table)

    @property
    def payments(self) -> tuple[Payment, ...]:
        latest = self.ledger.latest
        if self.is_deal_over and isinstance(latest, Result):
            return latest.payments
        return eat_debts(self._table).payments()
