"""Phỏm in numbers."""

from collections.abc import Sequence
from typing import Final, final

from cardrules import core, kit
from cardrules.cards import Card
from cardrules.cards.masks import NO_CARDS, Mask, Small, together
from cardrules.kit import Feature, Row
from cardrules.phom._actions import Discard, Layoff, Meld, by_rank
from cardrules.phom._hands import hand_of
from cardrules.phom._listing import DISCARDS
from cardrules.phom._options import Rules
from cardrules.phom._play import HOLDING, discardable, has_cards_to_lay, may_say_u
from cardrules.phom._rows import cards_in
from cardrules.phom._state import State

_MOST_EATS: Final = 3  # by one seat: each needs a meld of its own, out of ten cards


@final
class Encoding(kit.Encoding):
    """A discard is its card. A meld or a lay-off is a word and then its cards."""

    __slots__ = ()

    def __init__(self, game: core.Game) -> None:
        super().__init__(
            most_seats=4,
            words=["draw", "eat", "u", "u_khan", "layoff"] + [f"meld {n}" for n in range(3, 11)],
            stock_field="stock",
            features=(
                Feature("offered", 52),
                Feature("targets", 52),
                Feature("is_lay_down_turn"),
                Feature("stock_size", 1, 33),
            ),
            seat_features=(
                Feature("first_down"),
                Feature("pile", 52),
                Feature("discarded", 52),
                Feature("ate", 52),
                Feature("melded", 52),
            ),
        )

    def needs_past(self) -> bool:
        return False

    def hand(self, state: State, seat: Small) -> Mask:
        return hand_of(state._hands, seat)

    def write(self, state: State, viewer: Small, row: Row) -> None:
        targets = NO_CARDS
        for meld in state._table.melds:
            targets = together(targets, meld.name)
        row.cards(state._on_offer())
        row.cards(targets)
        row.truth(state.is_lay_down_turn)
        row.number(state.stock_size)

    def write_seat(self, state: State, seat: Small, row: Row) -> None:
        table = state._table
        row.truth(seat == table.first_down())
        row.cards(cards_in(hand_of(state._piles, seat)))
        row.cards(cards_in(hand_of(state._discarded, seat)))
        row.cards(hand_of(table.eaten_by, seat))
        row.cards(hand_of(table.laid_by, seat))

    def spell(self, action: core.Action) -> Sequence[Card | str]:
        if isinstance(action, Meld):
            return [f"meld {len(action.cards)}", *by_rank(action.cards)]
        if isinstance(action, Layoff):
            return ["layoff", action.card, action.on]
        return [action.card if isinstance(action, Discard) else str(action)]

    def cards_open(self, state: State, picked: Mask) -> Mask:
        hand, table = hand_of(state._hands, state.turn), state._table
        if state._stage != HOLDING or may_say_u(hand, table.eaten):
            return NO_CARDS
        if state.is_lay_down_turn and has_cards_to_lay(state.turn, hand, table):
            return NO_CARDS
        return discardable(hand, table, state._discards)

    def action_of(self, state: State, picked: Mask) -> core.Action | None:
        discard: core.Action = DISCARDS.one(picked)
        return discard

    def payoff_bounds(self, rules: Rules) -> tuple[int, int]:
        for_u = max(rules.u_stake, rules.u_tron_stake, rules.u_khan_stake or 0)
        ending = max(rules.mom_stake, for_u, *rules.place_stakes)
        most = _MOST_EATS * max(rules.chot_stake, *rules.eat_stakes) + (rules.players - 1) * ending
        return -most, most

    def most_picks(self, rules: Rules) -> int:
        # Each eat adds a turn of two picks, and no card takes more than three to lay down.
        return rules.players * (2 * (4 + _MOST_EATS) + 3 * 10)
