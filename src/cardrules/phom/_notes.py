"""What a seat's view of Phỏm is worked out from."""

from typing import Final, final

from cardrules import core
from cardrules.cards import Card, CardSet
from cardrules.core import Payment, Step
from cardrules.phom._public import eaten_cards, piles_in_order, table_melds
from cardrules.phom._result import Result, TableMeld
from cardrules.phom._rows import in_order
from cardrules.phom._scoring import eat_debts
from cardrules.phom._seen import own_draws, recall
from cardrules.phom._state import State


@final
class Notes(core.Notes):
    """A seat's notes, with a property for each field that a view of Phỏm adds."""

    __slots__ = (
        "_discarded",
        "_drawn",
        "_draws",
        "_mark",
        "_piles",
        "_table",
        "is_lay_down_turn",
        "offered",
        "shown_hands",
        "stock_size",
    )

    def __init__(self, state: State, seat: int | None) -> None:
        super().__init__(state, seat)
        table, draws = state._table, state._drawn()
        self._table: Final = table
        self._piles: Final = state._piles
        self._discarded: Final = state._discarded
        self._mark: Final = state._mark
        self._draws: Final = draws
        self._drawn: Final = own_draws(seat, table, state._stock, draws)
        self.is_lay_down_turn: Final = state.is_lay_down_turn
        self.offered: Final = state.offered
        self.stock_size: Final = state.stock_size
        self.shown_hands: Final[tuple[CardSet, ...]] = state.hands if state.is_deal_over else ()

    def steps_seen(self, state: core.State) -> list[Step] | None:
        return None

    def steps_recalled(self) -> list[Step]:
        return recall(self._table, self._discarded, self._draws, self._mark)

    def shown(self) -> bytes:
        seen = bytes([card.index for card in self.drawn])
        for hand in self.shown_hands:
            seen += hand.mask.to_bytes(7, "big")
        return seen

    @property
    def drawn(self) -> list[Card]:
        """The cards that the seat has drawn, in order."""
        return in_order(self._drawn)

    @property
    def starter(self) -> int:
        return self._table.agreed.starter

    @property
    def first_down(self) -> int:
        return self._table.first_down()

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        return piles_in_order(self._piles, self._table)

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
