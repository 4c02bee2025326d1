"""A position in Phỏm, and what a seat knows of it."""

from cardrules.cards import FRENCH, Card, CardSet
from cardrules.core import Payment, _state, _view
from cardrules.core._sight import result_of
from cardrules.phom._actions import Action
from cardrules.phom._events import eat_payments
from cardrules.phom._hands import first_card
from cardrules.phom._options import Rules, Start
from cardrules.phom._play import Phom
from cardrules.phom._result import WHENS, Result, TableEat, TableMeld


class Fields(_state.Fields):
    """What everyone knows in Phỏm."""

    __slots__ = ()
    _table: Phom
    rules: Rules
    results: tuple[Result, ...]

    @property
    def starter(self) -> int:
        """The seat that was dealt ten cards."""
        starter: int = self._table.start.starter
        return starter

    @property
    def first_down(self) -> int:
        """The seat due to lay down first. Each eat moves it on one seat, unless there is no tái."""
        return self._table.first_down

    @property
    def is_lay_down_turn(self) -> bool:
        """Whether ``turn`` has taken its card with three in its pile, and so may lay down."""
        return self._table.is_lay_down_turn()

    @property
    def stock_size(self) -> int:
        """How many cards the stock holds."""
        return self._table.stock_size

    @property
    def offered(self) -> Card | None:
        """The card just discarded, while ``turn`` has yet to draw or eat."""
        return first_card(self._table.offered) if self._table.offered else None

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's discards, from the bottom up, as evened out after eats."""
        piles = map(self._table.from_the_bottom, range(self._table.players))
        return tuple(tuple(map(FRENCH.at, pile)) for pile in piles)

    @property
    def eaten(self) -> tuple[CardSet, ...]:
        """The cards that each seat has eaten and still holds."""
        return tuple(map(FRENCH.from_mask, map(self._table.eaten, range(self._table.players))))

    @property
    def melds(self) -> tuple[TableMeld, ...]:
        """The melds on the table, in the order laid down."""
        return tuple(TableMeld(m.seat, FRENCH.from_mask(m.cards)) for m in self._table.melds)

    @property
    def payments(self) -> tuple[Payment, ...]:
        """This deal's payments so far. Scores take them in when it ends."""
        result = result_of(self) if self.is_deal_over else None
        return result.payments if isinstance(result, Result) else eat_payments(self._table)


class State(Fields, _state.State):
    """A position in Phỏm."""

    __slots__ = ()
    _action: Action
    _view: "View"

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be drawn, from the top. Views do not have it."""
        return tuple(map(FRENCH.at, self._secrets._stock[self._table._stock_used :]))

    @property
    def eats(self) -> tuple[TableEat, ...]:
        """This deal's eats, in order, as ``position`` and ``settle`` take them."""
        eats = [(e.seat, e.card, WHENS[(e.fourths >= 0) + e.is_fourth]) for e in self._table.eats]
        return tuple(TableEat(s, first_card(card) if card else None, at) for s, card, at in eats)

    @property
    def laid_off(self) -> tuple[int, ...]:
        """The seats that have laid a card off in this deal."""
        return tuple(s for s in range(self._table.players) if self._table.laid_off >> s & 1)


class View(Fields, _view.ShowsHands):
    """A view of Phỏm."""

    __slots__ = ()
    _state: State
    legal_actions: tuple[Action, ...]
    start: Start
