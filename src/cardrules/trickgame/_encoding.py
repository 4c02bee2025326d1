"""A trick game in numbers."""

from collections.abc import Sequence
from typing import Any

from cardrules.cards import NO_CARDS, Card, Mask, Small
from cardrules.core import Action, Move, Secrets
from cardrules.core._secrets import share
from cardrules.kit import _encoding
from cardrules.kit._encoding import Row, trick_features
from cardrules.trickgame._actions import Play
from cardrules.trickgame._play import TrickTable


class Encoding(_encoding.Encoding):
    """A play is its card, and a bid is a word. A seat's bid is its place in ``bids``, from 1."""

    def __init__(self, game: Any) -> None:
        pack, bid = len(game.pack), {"bid": 1} if game.bids else {}
        stock = {"turned": pack, "stock_size": 1} if game.has_stock else {}
        drawn = {"picked_up": pack} if game.draws else {}
        super().__init__(
            game,
            words=[str(bid) for bid in game._bids],
            features={"trump": 4, **stock},
            seat_features={"leader": 1, **trick_features(pack), "taken": pack, **bid, **drawn},
            highs={"bid": len(game.bids), "stock_size": pack},
        )

    def write(self, table: TrickTable, viewer: Small, secrets: Secrets, row: Row) -> None:
        row.suits(table.trumps)
        if self.game.has_stock:
            row.cards(table.turned)
            row.number(table.stock_size)

    def write_seat(self, table: TrickTable, seat: Small, row: Row) -> None:
        row.number(seat == table.leader)
        row.plays(table, seat)
        row.cards(table.won(seat))
        if self.game.bids:
            bids = table.bids[(seat - table.opener) % table.players :]
            row.number(1 + list(self.game.bids).index(bids[0]) if bids else 0)
        if table.draws:
            row.cards(share(table._open, seat))

    def spell(self, action: Action) -> Sequence[Card | str]:
        return [action.card if isinstance(action, Play) else str(action)]

    def cards_open(self, table: TrickTable, hand: Mask, picked: Mask) -> Mask:
        return NO_CARDS if table.is_bidding else table.playable(hand)

    def action_of(self, table: TrickTable, hand: Mask, picked: Mask) -> Move:
        return table.plays.one(picked)

    def most_picks(self, rules: Any) -> int:
        return len(self.game.cards(rules)) + (self.most_seats if self.game.bids else 0)
