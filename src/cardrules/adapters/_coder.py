"""Spells a game's actions as ids, and lays its features out as one flat row of numbers."""

import functools
from typing import Any, Final

from cardrules._checks import integer
from cardrules._errors import CardRulesError, quoted
from cardrules.cards.masks import NO_CARDS, Small
from cardrules.core import Move, Secrets, Table, find_game
from cardrules.core._registry import learn_from_pickle, packed
from cardrules.kit._encoding import Row
from cardrules.kit._own_encoding import encoding_of

_MOST_IDS: Final = 256  # a run of picks is kept as bytes
_MOST_ENTRIES: Final = 65536  # and the start of a feature as two


class Coder:
    """One game's ids and observation.

    A row has the picks in progress, the viewer's features, and then those of every seat.
    """

    def __init__(self, game: Any) -> None:
        cards, encoding = list(game.pack), encoding_of(game)
        self.name: Final = f"{game.name}_v{encoding.version}"
        self.game: Final = game
        self.encoding: Final = encoding
        self.names: Final = tuple([str(card) for card in cards]) + encoding.words
        if len(self.names) > _MOST_IDS:
            raise CardRulesError(f"{self.name} may have {_MOST_IDS} ids, not {len(self.names)}")
        self.ids: Final = {word: pick for pick, word in enumerate(self.names)}
        self.card_indexes: Final = bytes([card.index for card in cards])
        self.card_ids: Final = bytes([max(self.card_indexes.find(i), 0) for i in range(52)])
        self.layout: Final = {"picks": slice(0, len(self.names))}
        self.highs: Final = [1] * len(self.names)
        once = {"hand": len(cards), **encoding.features}
        by_seat = {"seated": 1, "turn": 1, "hand_size": 1, **encoding.seat_features}
        highs = {"hand_size": len(cards), **encoding.highs}
        for feature, width in {**once, **by_seat}.items():
            size = width if feature in once else width * encoding.most_seats
            self.layout[feature] = slice(len(self.highs), len(self.highs) + size)
            self.highs.extend([integer(feature, highs.get(feature, 1), 1, 127)] * size)
        starts: list[int] = [self.layout[feature].start for feature in once]
        for row in range(encoding.most_seats):
            starts.extend([self.layout[f].start + row * width for f, width in by_seat.items()])
        if len(self.highs) > _MOST_ENTRIES:
            room = f"an observation of {self.name} may have {_MOST_ENTRIES} entries"
            raise CardRulesError(f"{room}, not {len(self.highs)}")
        self._starts: Final = b"".join([start.to_bytes(2, "little") for start in starts])

    def spell(self, action: Move) -> bytes:
        """Return the ids of an action. It keeps them with their coder, as games share ``pass``."""
        known = action._spelling
        return known[1] if known and known[0] is self else self._spell_anew(action)

    def _spell_anew(self, action: Any) -> bytes:
        picks = [self.ids.get(str(word), -1) for word in self.encoding.spell(action)]
        if not picks or -1 in picks:
            raise CardRulesError(f"{self.name} has no ids for {quoted(str(action))}")
        ids = bytes(picks)
        object.__setattr__(action, "_spelling", (self, ids))
        return ids

    def check_seats(self, players: int) -> None:
        """Raise if an observation has no room for so many seats."""
        if players > self.encoding.most_seats:
            room = f"{self.name} has room for {self.encoding.most_seats} seats"
            raise CardRulesError(f"{room}, not {players}")

    def row_into(self, out: bytearray, table: Table) -> Row:
        """Return what :meth:`observe` needs to write tables of this size into *out*."""
        self.check_seats(table.players)
        return Row(self.card_ids, self._starts, out)

    def observe(
        self, table: Table, secrets: Secrets, viewer: Small, picks: bytes, row: Row, at: Small
    ) -> None:
        """Write what *viewer*, or with -1 a spectator, observes into zeros from index *at*."""
        row._begin(at, picks)
        row.cards(NO_CARDS if viewer < 0 else table.hand(viewer, secrets))
        self.encoding.write(table, viewer, secrets, row)
        seat = max(viewer, 0)
        for _ in range(table.players):
            row.number(1)
            row.number(seat == table.turn)
            row.number(table.hand_size(seat))
            self.encoding.write_seat(table, seat, row)
            seat = table.after(seat)

    def illegal_pick(self, pick: int, legal: list[int]) -> CardRulesError:
        """Return the error for an id that is not among the *legal* ones."""
        listed = ", ".join([f"{n} ({self.names[n]})" for n in legal])
        return CardRulesError(
            f"action id {pick} ({self.names[pick]}) is illegal here; "
            + (f"the legal ids are {listed}" if legal else "no id is legal")
        )

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.name, self.game.name, packed(self.game.name))


@functools.cache
def coder_of(game: Any) -> Coder:
    """Return the one coder of a game."""
    return Coder(game)


def _restore(versioned: str, name: str, packed_game: bytes | None) -> Coder:
    learn_from_pickle(name, packed_game)
    coder = coder_of(find_game(name))
    if coder.name != versioned:
        raise CardRulesError(f"the game registered as {name!r} has no encoding {versioned}")
    return coder
