"""Terceti in numbers."""

from collections.abc import Sequence
from typing import Final

from cardrules.cards import NO_CARDS, Card, Mask, Small, bit
from cardrules.core import Action, Move, Secrets
from cardrules.kit import _encoding
from cardrules.kit._encoding import Row, trick_features
from cardrules.terceti._actions import Play
from cardrules.terceti._options import Rules
from cardrules.terceti._play import Terceti
from cardrules.terceti._scoring import CLAIM_BITS, MOST_POINTS, share

_CALLINGS: Final = ("early", "declare", "ask")
_OUT_OF_REACH: Final = MOST_POINTS + 1


class Encoding(_encoding.Encoding):
    """A play is its card, after the word ``cercar`` if that is said."""

    def __init__(self, game: object) -> None:
        super().__init__(
            game,
            words=("pass", "declare", "ask", "cercar"),
            features={"calling": 3, "cercar": 4},
            seat_features={"opener": 1, "leader": 1, "questioned": 1, **trick_features(40)}
            | {"declarations": CLAIM_BITS, "missing_cards": 40, "thirds": 1, "needed": 1},
            highs={"thirds": 32, "needed": _OUT_OF_REACH},
        )

    def write(self, table: Terceti, viewer: Small, secrets: Secrets, row: Row) -> None:
        row.flags(bit(_CALLINGS.index(table.calling())) if table.awaited else NO_CARDS)
        row.suits(table.searched)

    def write_seat(self, table: Terceti, seat: Small, row: Row) -> None:
        row.number(seat == table.race.ma)
        row.number(seat == table.leader)
        row.number(seat == table.questioned)
        row.plays(table, seat)
        row.flags(table.claim(seat))
        row.cards(table.named_by(seat))
        row.number(share(table.thirds, seat))
        row.number(min(share(table.race.needed, seat), _OUT_OF_REACH))

    def spell(self, action: Action) -> Sequence[Card | str]:
        if isinstance(action, Play):
            return ["cercar", action.card] if action.cercar else [action.card]
        return [action.verb]

    def cards_open(self, table: Terceti, hand: Mask, picked: Mask) -> Mask:
        return NO_CARDS if table.awaited or table.may_search(hand) else table.playable(hand)

    def action_of(self, table: Terceti, hand: Mask, picked: Mask) -> Move | None:
        return table.plays.one(picked)

    def payoff_bounds(self, rules: Rules) -> tuple[int, int]:
        return 0, MOST_POINTS

    def most_picks(self, rules: Rules) -> int:
        # The cards and a cercar, two rounds of declaring, and one of asking for each tercet.
        return 40 + 1 + 2 * 4 + 3 * 3
