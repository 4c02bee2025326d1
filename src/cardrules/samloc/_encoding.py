"""Sâm lốc in numbers."""

from collections.abc import Sequence
from typing import Final, final

from cardrules import core, kit
from cardrules.cards import Card
from cardrules.cards.masks import NO_CARDS, Mask, Small, among, bit, count, index_of, without_lowest
from cardrules.kit import Feature, Row
from cardrules.samloc._actions import Play
from cardrules.samloc._combinations import powers
from cardrules.samloc._options import LOW_TO_HIGH, Rules
from cardrules.samloc._result import KINDS
from cardrules.samloc._scoring import most_for_chops
from cardrules.samloc._state import State, cards_dealt, cards_held, table_of

_MOST_CHOPS: Final = 10  # two by each seat: a chop takes four or more of its ten cards
_NO_CHOPS: Final[Small] = 0


@final
class Encoding(kit.Encoding):
    """A single is its card. A longer play is a word for its size and then its cards."""

    __slots__ = ()

    def __init__(self, game: core.Game) -> None:
        super().__init__(
            most_seats=5,
            words=("pass", "sam", "instant_win", *[f"play {size}" for size in range(2, 11)]),
            features=(
                Feature("to_beat", 52),
                Feature("kind", len(KINDS)),
                Feature("is_calling"),
                Feature("chops", 1, _MOST_CHOPS),
            ),
            seat_features=(
                Feature("leader"),
                Feature("sam_caller"),
                Feature("last_player"),
                Feature("out_of_round"),
                Feature("played", 52),
            ),
        )

    def needs_past(self) -> bool:
        return False

    def hand(self, state: State, seat: Small) -> Mask:
        return cards_held(state, seat)

    def write(self, state: State, viewer: Small, row: Row) -> None:
        table = table_of(state)
        to_beat = table.to_beat
        row.cards(NO_CARDS if to_beat is None else to_beat.combo.cards)
        row.flags(NO_CARDS if to_beat is None else bit(to_beat.combo.kind))
        row.truth(table.asking is not None)
        row.number(_NO_CHOPS if to_beat is None else to_beat.chops())

    def write_seat(self, state: State, seat: Small, row: Row) -> None:
        table = table_of(state)
        row.truth(seat == table.agreed.leader)
        row.truth(seat == table.caller)
        row.truth(table.to_beat is not None and seat == table.to_beat.seat)
        row.truth(table.is_out(seat))
        row.cards(among(cards_dealt(state, seat), table.gone))

    def spell(self, action: core.Action) -> Sequence[Card | str]:
        if not isinstance(action, Play):
            return [str(action)]
        left = powers(action.cards.mask)
        spelling: list[Card | str] = [f"play {count(left)}"] if without_lowest(left) else []
        while left:
            spelling.append(LOW_TO_HIGH[index_of(left)])
            left = without_lowest(left)
        return spelling

    def payoff_bounds(self, rules: Rules) -> tuple[int, int]:
        others = rules.players - 1
        twos = 4 * max(rules.two_stake, rules.red_two_stake or 0)
        pairs = max(rules.three_pairs_stake, rules.four_pairs_stake)
        bill = max(9, rules.cong_stake) + twos + 2 * rules.quad_stake + pairs
        played_out = others * max(bill, rules.out_on_twos_stake or 0) + most_for_chops(rules)
        most = max(played_out, others * rules.sam_stake, others * rules.instant_win_stake)
        return -most, most

    def most_picks(self, rules: Rules) -> int:
        # The calls, and then at worst every card as a single that all the others pass on.
        return rules.players + 10 * rules.players * rules.players
