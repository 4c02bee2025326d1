"""How a game is put into numbers, for the adapters. It needs no array library."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

import attrs

from cardrules._native import mypyc_attr
from cardrules.cards import Card
from cardrules.cards.masks import NO_CARDS, Mask, Small, index_of, without_lowest
from cardrules.core import Action, Move, Secrets
from cardrules.core._secrets import MOST_SEATS
from cardrules.kit._tricks import Tricks

# Every index fits this mask, which spares compiled code its tests for negative and huge ones.
_PLACES: Final[Small] = 0xFFFF_FFFF_FFFF
_IN_ORDER: Final = bytes(range(64))


def trick_features(pack: int) -> dict[str, int]:
    """Return the features that :meth:`Row.plays` writes, for a pack of so many cards."""
    return {"trick": pack, "played": pack, "voids": 4}


class Row:
    """An observation being written into zeros. Each call writes the next feature."""

    def __init__(self, columns: bytes, starts: bytes, out: bytearray) -> None:
        self._columns: Final = columns
        self._starts: Final = starts  # two bytes a feature, the low one first
        self._out: Final = out
        self._base: Small = 0
        self._next: Small = 0

    def _begin(self, base: Small, picks: bytes) -> None:
        self._base, self._next = base, 0
        for at in range(len(picks)):
            pick: Small = picks[at]
            self._out[base + pick] = 1

    def _start(self) -> Small:
        at = self._next & _PLACES
        low: Small = self._starts[at]
        high: Small = self._starts[at + 1]
        return self._base + low + (high << 8)

    def cards(self, cards: Mask) -> None:
        """Write a feature with an entry for each card of the pack."""
        if cards:
            flag_cards(cards, self._columns, self._out, self._start())
        self._next += 2

    def suits(self, cards: Mask) -> None:
        """Write a feature with an entry for each suit, which is 1 if *cards* have its ace."""
        self.flags((cards & 1) | (cards >> 12 & 2) | (cards >> 24 & 4) | (cards >> 36 & 8))

    def plays(self, table: Tricks, seat: Small) -> None:
        """Write a seat's card in the trick, all that it has played, and its voids."""
        self.cards(table.played(seat) & ~table.taken)
        self.cards(table.played(seat))
        self.suits(table.voids(seat))

    def flags(self, bits: Mask) -> None:
        """Write a feature with an entry for each of some *bits*, from the lowest."""
        if bits:
            flag_cards(bits, _IN_ORDER, self._out, self._start())
        self._next += 2

    def number(self, value: Small) -> None:
        """Write a feature of one entry, which for a truth is 1 or 0."""
        if value:
            self._out[self._start() & _PLACES] = value
        self._next += 2


def flag_cards(cards: Mask, columns: bytes, out: bytearray, start: Small) -> None:
    """Write 1 for each of some *cards*, as far after *start* as *columns* has for its index."""
    start &= _PLACES
    while cards:
        column: Small = columns[index_of(cards)]
        out[start + column] = 1
        cards = without_lowest(cards)


def most_seats(game: Any) -> int:
    """Return the most seats that a game's options allow."""
    rules = game.presets["default"]
    option: Any = attrs.fields_dict(type(rules)).get("players")
    if option is None:
        return int(game.players(rules))
    return min(MOST_SEATS, int(option.metadata.get("schema", {}).get("maximum", MOST_SEATS)))


@mypyc_attr(allow_interpreted_subclasses=True)
class Encoding:
    """One game's action ids and observation. Any change to them needs a new ``version``.

    The ids are the pack's cards and then ``words``. Every observation has the picks in progress,
    the viewer's hand, and each seat's presence, turn and hand size. A game adds ``features``,
    written once, and ``seat_features``, written for each of up to ``most_seats`` from the viewer.
    Each has so many entries, which are 0 or 1 unless ``highs`` gives it a greater limit.
    """

    version = 0

    def __init__(
        self,
        game: Any,
        words: Sequence[str],
        features: dict[str, int],
        seat_features: dict[str, int],
        highs: dict[str, int] | None = None,
    ) -> None:
        self.game: Final = game
        self.most_seats: Final = most_seats(game)
        self.words: Final = tuple(words)
        self.features: Final = features
        self.seat_features: Final = seat_features
        self.highs: Final = highs or {}

    def write(self, table: Any, viewer: Small, secrets: Secrets, row: Row) -> None:
        """Write ``features``, from only those secrets that *viewer* has seen. A spectator is -1."""
        raise NotImplementedError

    def write_seat(self, table: Any, seat: Small, row: Row) -> None:
        """Write ``seat_features`` for *seat*."""
        raise NotImplementedError

    def spell(self, action: Action) -> Sequence[Card | str]:
        """Return an action's cards and words.

        No spelling may begin with that of another action which is legal at the same time.
        Its length must follow from what every seat sees of the action.
        """
        raise NotImplementedError

    def cards_open(self, table: Any, hand: Mask, picked: Mask) -> Mask:
        """Return the cards that ``turn`` may pick next, which saves listing.

        Bit 52 and those above it open the first ``words``, at an action's first pick. With nothing
        returned, the legal actions are listed and spelled.
        """
        return NO_CARDS

    def after_word(self, table: Any, hand: Mask, word: Small) -> Sequence[Any]:
        """Return the legal actions that begin with a *word* that :meth:`cards_open` opened."""
        raise NotImplementedError

    def action_of(self, table: Any, hand: Mask, picked: Mask) -> Move | None:
        """Return the action that cards from :meth:`cards_open` spell, once they are enough."""
        raise NotImplementedError

    def payoff_bounds(self, rules: Any) -> tuple[int, int]:
        """Return numbers that no seat's payoff for a deal is below, and above."""
        least, most = self.game.points_range
        return (-most, -least) if self.game.lowest_wins else (least, most)

    def later_episodes(self, rules: Any) -> Sequence[Mapping[str, object]]:
        """Return the deal fields of each episode after the first, before they go round again."""
        return ()

    def most_picks(self, rules: Any) -> int:
        """Return a number of picks that no deal takes more than."""
        raise NotImplementedError
