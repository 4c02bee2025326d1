"""Phỏm in numbers."""

from collections.abc import Sequence
from typing import Final

from cardrules.cards import NO_CARDS, Card, Mask, Small
from cardrules.core import Action, Move, Secrets
from cardrules.kit import _encoding
from cardrules.kit._encoding import Row
from cardrules.phom._actions import Discard, Layoff, Meld, by_rank
from cardrules.phom._hands import may_say_u
from cardrules.phom._options import Rules
from cardrules.phom._play import DISCARDS, Phom

_MOST_EATS: Final = 3  # by one seat: each needs a meld of its own, out of ten cards


class Encoding(_encoding.Encoding):
    """A discard is its card. A meld or a lay-off is a word and then its cards."""

    def __init__(self, game: object) -> None:
        super().__init__(
            game,
            words=["draw", "eat", "u", "u_khan", "layoff"] + [f"meld {n}" for n in range(3, 11)],
            features={"offered": 52, "targets": 52, "is_lay_down_turn": 1, "stock_size": 1},
            seat_features={"first_down": 1, "pile": 52, "discarded": 52, "ate": 52, "melded": 52},
            highs={"stock_size": 33},
        )

    def write(self, table: Phom, viewer: Small, secrets: Secrets, row: Row) -> None:
        targets = NO_CARDS
        for meld in table.melds:
            targets |= meld.name
        row.cards(table.offered)
        row.cards(targets)
        row.number(table.is_lay_down_turn())
        row.number(table.stock_size)

    def write_seat(self, table: Phom, seat: Small, row: Row) -> None:
        discarded, ate, melded = table.played(seat), NO_CARDS, NO_CARDS
        for meld in table.melds:
            discarded &= ~meld.cards
            melded |= meld.cards if meld.seat == seat else NO_CARDS
        for eat in table.eats:
            discarded |= eat.card if eat.victim == seat else NO_CARDS
            ate |= eat.card if eat.seat == seat else NO_CARDS
        row.number(seat == table.first_down)
        row.cards(table.pile(seat))
        row.cards(discarded)
        row.cards(ate)
        row.cards(melded)

    def spell(self, action: Action) -> Sequence[Card | str]:
        if isinstance(action, Meld):
            return [f"meld {len(action.cards)}", *by_rank(action.cards)]
        if isinstance(action, Layoff):
            return ["layoff", action.card, action.on]
        return [action.card if isinstance(action, Discard) else str(action)]

    def cards_open(self, table: Phom, hand: Mask, picked: Mask) -> Mask:
        if table.offered or table.must_show(table.turn, hand) or table.has_cards_to_lay(hand):
            return NO_CARDS
        return NO_CARDS if may_say_u(hand, table.eaten(table.turn)) else table.discardable(hand)

    def action_of(self, table: Phom, hand: Mask, picked: Mask) -> Move | None:
        return DISCARDS.one(picked)

    def payoff_bounds(self, rules: Rules) -> tuple[int, int]:
        for_u = max(rules.u_stake, rules.u_tron_stake, rules.u_khan_stake or 0)
        ending = max(rules.mom_stake, for_u, *rules.place_stakes)
        most = _MOST_EATS * max(rules.chot_stake, *rules.eat_stakes) + (rules.players - 1) * ending
        return -most, most

    def most_picks(self, rules: Rules) -> int:
        # Each eat adds a turn of two picks, and no card takes more than three to lay down.
        return rules.players * (2 * (4 + _MOST_EATS) + 3 * 10)
