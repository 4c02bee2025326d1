"""How a game is put into numbers, for the adapters. It needs no array library."""

from collections.abc import Sequence
from typing import Any, Final, final

from cardrules._checks import integer
from cardrules._native import mypyc_attr
from cardrules.cards import Card
from cardrules.cards.masks import NO_CARDS, Mask, Small, index_of, without_lowest
from cardrules.core._action import Action
from cardrules.core._state import State


@final
class Feature:
    """A part of an observation: ``width`` entries, each from 0 to ``high`` (at most 127)."""

    __slots__ = ("high", "name", "width")

    def __init__(self, name: str, width: int = 1, high: int = 1) -> None:
        self.name: Final = name
        self.width: Final = integer("width", width, 1)
        self.high: Final = integer("high", high, 1, 127)


@final
class Row:
    """An observation being written into zeros. Each call writes the next feature."""

    __slots__ = ("_base", "_columns", "_next", "_out", "_players", "_starts")

    def __init__(self, columns: bytes, starts: list[int], out: bytearray, players: Small) -> None:
        self._columns: Final = columns
        self._starts: Final = starts
        self._out: Final = out
        self._players: Final = players
        self._base: Small = 0
        self._next: Small = 0

    def _begin(self, base: Small, picks: bytes) -> None:
        self._base, self._next = base, 0
        for at in range(len(picks)):
            pick: Small = picks[at]
            self._out[base + pick] = 1

    def _start(self) -> Small:
        start: Small = self._starts[self._next]
        self._next += 1
        return self._base + start

    def cards(self, cards: Mask) -> None:
        """Write a feature with an entry for each card of the pack."""
        start, out, columns = self._start(), self._out, self._columns
        while cards:
            column: Small = columns[index_of(cards)]
            out[start + column] = 1
            cards = without_lowest(cards)

    def suits(self, cards: Mask) -> None:
        """Write a feature with an entry for each suit, which is 1 if *cards* have its ace."""
        self.flags((cards & 1) | (cards >> 12 & 2) | (cards >> 24 & 4) | (cards >> 36 & 8))

    def flags(self, bits: Mask) -> None:
        """Write a feature with an entry for each of some *bits*, from the lowest."""
        start = self._start()
        while bits:
            self._out[start + index_of(bits)] = 1
            bits = without_lowest(bits)

    def number(self, value: Small) -> None:
        """Write a feature of one entry."""
        self._out[self._start()] = value

    def truth(self, value: bool) -> None:
        """Write a feature of one entry, which is 1 or 0."""
        start = self._start()
        if value:
            self._out[start] = 1


@mypyc_attr(allow_interpreted_subclasses=True)
class Encoding:
    """One game's action ids and observation. Any change to them needs a new ``version``.

    The ids are the pack's cards and then ``words``. Every observation has the picks in progress,
    the viewer's hand, and each seat's presence, turn and hand size. A game adds ``features``,
    written once, and ``seat_features``, written for each of up to ``most_seats`` from the viewer.
    ``stock_field`` is the deal field for the cards left after the hands, if their order matters.
    """

    __slots__ = ("features", "most_seats", "seat_features", "stock_field", "version", "words")

    def __init__(
        self,
        *,
        most_seats: int,
        words: Sequence[str],
        features: Sequence[Feature],
        seat_features: Sequence[Feature],
        stock_field: str | None = None,
        version: int = 0,
    ) -> None:
        self.most_seats: Final = most_seats
        self.words: Final = tuple(words)
        self.features: Final = tuple(features)
        self.seat_features: Final = tuple(seat_features)
        self.stock_field: Final = stock_field
        self.version: Final = version

    def hand(self, state: Any, seat: Small) -> Mask:
        """Return the cards that *seat* holds. A game may have a quicker way than ``hook_hand``."""
        position: State = state
        return position.hook_hand(seat).mask

    def write(self, state: Any, viewer: Small, row: Row) -> None:
        """Write ``features``, from only what *viewer* knows. A spectator is -1."""
        raise NotImplementedError

    def write_seat(self, state: Any, seat: Small, row: Row) -> None:
        """Write ``seat_features`` for *seat*, from only what everyone knows."""
        raise NotImplementedError

    def spell(self, action: Action) -> Sequence[Card | str]:
        """Return an action's cards and words.

        No spelling may begin with that of another action which is legal at the same time.
        Its length must follow from what every seat sees of the action.
        """
        raise NotImplementedError

    def cards_open(self, state: Any, picked: Mask) -> Mask:
        """Return the cards that may follow those *picked*, where no word may. It saves listing.

        With nothing returned, the legal actions are listed and spelled.
        """
        return NO_CARDS

    def action_of(self, state: Any, picked: Mask) -> Action | None:
        """Return the action that cards from :meth:`cards_open` spell, once they are enough."""
        raise NotImplementedError

    def payoff_bounds(self, rules: Any) -> tuple[int, int]:
        """Return numbers that no seat's payoff for a deal is below, and above."""
        raise NotImplementedError

    def most_picks(self, rules: Any) -> int:
        """Return a number of picks that no deal takes more than."""
        raise NotImplementedError
