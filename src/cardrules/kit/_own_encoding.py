"""The ids and observation of a game of one's own, which follow from its actions and its table."""

from collections.abc import Sequence
from typing import Any

import attrs

from cardrules.cards import NO_CARDS, Card, Small, bit
from cardrules.core._action import snake_case
from cardrules.core._game import Shown
from cardrules.core._secrets import Secrets, share
from cardrules.kit._encoding import Encoding, Row, most_seats

_HIGHEST = 127
_LONGEST_NUMBER = 9
_TAKEN = ("picks", "hand", "seated", "turn", "hand_size", "seat", "laid", "played", "picked_up")


class PlainEncoding(Encoding):
    """An action is its verb and then its field, but the usual one with a card is just the card.

    Several cards, or the digits of a number, are followed by ``end``. The observation has what
    the library counts, and then each field that the table shows, under its own name.
    """

    def __init__(self, game: Any) -> None:
        pack, seats = len(game.pack), most_seats(game)
        kinds = {snake_case(kind): "".join(attrs.fields_dict(kind)) for kind in game.actions}
        self._kinds = kinds
        self._unsaid = game._card_verb if kinds.get(game._card_verb) == "card" else ""
        words = [verb for verb in kinds if verb != self._unsaid]
        words += [*map(str, game.pack.suits)] * ("suit" in kinds.values())
        words += [*"0123456789"] * ("number" in kinds.values())
        words += ["end"] * bool({"number", "cards"} & {*kinds.values()})
        once = {"seat": seats, "laid": pack, "stock_size": 1}
        by_seat, highs = {"played": pack, "picked_up": pack}, {"stock_size": pack}
        for field in game._shown:
            name = field.name + "_" * (field.name in _TAKEN)
            widths = {"cards": pack, "pile": pack, "choice": len(field.choices)}
            features = by_seat if field.is_by_seat else once
            features[name] = widths.get(field.kind, 1)
            features |= {f"{name}.last": pack} if field.kind == "pile" else {}
            highs |= {name: _HIGHEST} if field.kind == "number" else {}
        super().__init__(game, list(dict.fromkeys(words)), once, by_seat, highs)

    def write(self, table: Any, viewer: Small, secrets: Secrets, row: Row) -> None:
        row.flags(NO_CARDS if viewer < 0 else bit(viewer))
        row.cards(NO_CARDS if viewer < 0 else secrets.laid(viewer))
        row.number(table.stock_size)
        for field in self.game._shown:
            if not field.is_by_seat:
                _write(field, getattr(table, field.name), row)

    def write_seat(self, table: Any, seat: Small, row: Row) -> None:
        row.cards(table.played(seat))
        row.cards(share(table._open, seat))
        for field in self.game._shown:
            if field.is_by_seat:
                values = getattr(table, field.name) or [None]
                _write(field, values[seat % len(values)], row)

    def spell(self, action: Any) -> Sequence[Card | str]:
        kind = self._kinds.get(action.verb) if type(action) in self.game.actions else None
        if kind is None:
            return ()
        if kind in ("cards", "number"):
            return [action.verb, *(action.cards if kind == "cards" else str(action.number)), "end"]
        return str(action).split()[action.verb == self._unsaid :]

    def most_picks(self, rules: Any) -> int:
        longest = {"": 1, "cards": len(self.game.pack) + 2, "number": _LONGEST_NUMBER + 2}
        return int(self.game.longest_deal * max(longest.get(k, 2) for k in self._kinds.values()))


def _write(field: Shown, value: Any, row: Row) -> None:
    if field.kind == "choice":
        row.flags(bit(field.choices.index(value)) if value in field.choices else NO_CARDS)
    elif field.kind == "pile":
        row.cards(sum({card.mask for card in value or ()}))
        row.cards(value[-1].mask if value else NO_CARDS)
    elif field.kind == "cards":
        row.cards(value.mask if value else NO_CARDS)
    else:
        row.number(min(max(int(value or 0), 0), _HIGHEST))


def encoding_of(game: Any) -> Encoding:
    """Return a game's ids and observation."""
    encoding: Encoding = (game._encoding or PlainEncoding)(game)
    return encoding
