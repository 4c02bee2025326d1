"""A trick game in numbers."""

from collections.abc import Sequence
from typing import Any

import attrs

from cardrules.cards import NO_CARDS, Card, Mask, Small
from cardrules.core import Action, Move
from cardrules.core._secrets import MOST_SEATS, Secrets
from cardrules.kit import _encoding
from cardrules.kit._encoding import Row, trick_features
from cardrules.trickgame._actions import Play
from cardrules.trickgame._play import TrickTable


def _most_seats(rules: Any) -> int:
    option = attrs.fields_dict(type(rules)).get("players")
    if option is None:
        return int(rules.players)
    return min(MOST_SEATS, int(option.metadata.get("schema", {}).get("maximum", MOST_SEATS)))


class Encoding(_encoding.Encoding):
    """A play is its card, and a bid is a word. A seat's bid is its place in ``bids``, from 1."""

    def __init__(self, game: Any) -> None:
        pack, bid = len(game.pack), {"bid": 1} if game.bids else {}
        super().__init__(
            most_seats=_most_seats(game.presets["default"]),
            words=[str(bid) for bid in game._bids],
            features={"trump": 4},
            seat_features={"leader": 1, **trick_features(pack), "taken": pack, **bid},
            highs={"bid": len(game.bids)},
        )
        self._game = game

    def write(self, table: TrickTable, viewer: Small, secrets: Secrets, row: Row) -> None:
        row.suits(table.trumps)

    def write_seat(self, table: TrickTable, seat: Small, row: Row) -> None:
        row.truth(seat == table.leader)
        row.plays(table, seat)
        row.cards(table.won(seat))
        if self._game.bids:
            bids = table.bids[(seat - table.opener) % table.players :]
            row.number(1 + list(self._game.bids).index(bids[0]) if bids else 0)

    def spell(self, action: Action) -> Sequence[Card | str]:
        return [action.card if isinstance(action, Play) else str(action)]

    def cards_open(self, table: TrickTable, hand: Mask, picked: Mask) -> Mask:
        return NO_CARDS if table.is_bidding else table.playable(hand)

    def action_of(self, table: TrickTable, hand: Mask, picked: Mask) -> Move:
        return table.plays.one(picked)

    def payoff_bounds(self, rules: Any) -> tuple[int, int]:
        least, most = self._game.points_range
        return (-most, -least) if self._game.lowest_wins else (least, most)

    def most_picks(self, rules: Any) -> int:
        return len(self._game.cards(rules)) + (self.most_seats if self._game.bids else 0)
