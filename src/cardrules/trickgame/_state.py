"""A position in a trick game, and what a seat knows of it."""

from typing import Any

from cardrules.cards import Card, CardSet, Suit
from cardrules.cards.masks import index_of
from cardrules.core import _state, _view
from cardrules.kit._trick_fields import TrickFields
from cardrules.trickgame._play import TrickTable
from cardrules.tricks import Trick


class Fields(TrickFields):
    """What everyone knows in a trick game."""

    __slots__ = ()
    _table: TrickTable

    @property
    def trump(self) -> Suit | None:
        """The suit of trumps in this deal, if any."""
        pack, trumps = self._table.plays._pack, self._table.trumps
        return pack.suits[index_of(trumps) // 13] if trumps else None

    @property
    def turned(self) -> Card | None:
        """The card that was turned up for trumps, if any, even once it has been drawn."""
        table = self._table
        return table.plays._pack.at(index_of(table.turned)) if table.turned else None

    @property
    def stock_size(self) -> int:
        """How many cards lie face down in the stock."""
        return self._table.stock_size

    @property
    def bids(self) -> tuple[int | None, ...]:
        """Each seat's bid, or ``None`` where it has made none."""
        table = self._table
        places = [(seat - table.opener) % table.players for seat in range(table.players)]
        return tuple(table.bids[place] if place < len(table.bids) else None for place in places)

    @property
    def leader(self) -> int:
        """The seat that leads the current trick."""
        return self._table.leader

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This deal's finished tricks."""
        return tuple(Trick(*trick) for trick in self._table.finished)

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has won."""
        table, position = self._table, self._table._terms.position
        won = [0] * table.players if position is None else list(position.tricks_won)
        for _, _, winner in table.finished:
            won[winner] += 1
        return tuple(won)

    @property
    def cards_won(self) -> tuple[CardSet, ...]:
        """The cards in each seat's tricks."""
        table = self._table
        return tuple(table.plays._pack.from_mask(table.won(seat)) for seat in range(table.players))


class State(Fields, _state.State):
    """A position in a :class:`TrickGame`."""

    __slots__ = ()
    _view: "View"
    rules: Any

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards that lie face down in the stock, from the top."""
        table = self._table
        return tuple(map(table.plays._pack.at, self._secrets._stock[table._stock_used :]))


class View(Fields, _view.View):
    """A view of a :class:`TrickGame`."""

    __slots__ = ()
    _state: State
