"""Sâm lốc in numbers."""

from collections.abc import Sequence
from typing import Final

from cardrules.cards import Card
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, count
from cardrules.core import Action, Move, Secrets
from cardrules.kit import _encoding
from cardrules.kit._encoding import Row
from cardrules.samloc._actions import Play
from cardrules.samloc._combinations import TWOS, kind_of
from cardrules.samloc._listing import lead_sizes, leads_of, play_of
from cardrules.samloc._options import Rules, by_power
from cardrules.samloc._play import SamLoc
from cardrules.samloc._result import KINDS
from cardrules.samloc._scoring import NOBODY, most_for_chops

_ROLES: Final = ("leader", "sam_caller", "last_player", "out_of_round")
_WORD_OF_SIZE: Final[Small] = 1  # added to a play's size, the number of its word
_MOST_CHOPS: Final = 10  # two by each seat: a chop takes four or more of its ten cards


class Encoding(_encoding.Encoding):
    """A single is its card. A longer play is a word for its size and then its cards."""

    def __init__(self, game: object) -> None:
        super().__init__(
            game,
            words=("pass", "sam", "instant_win", *[f"play {size}" for size in range(2, 11)]),
            features={"to_beat": 52, "kind": len(KINDS), "is_calling": 1, "chops": 1},
            seat_features=dict.fromkeys(_ROLES, 1) | {"played": 52},
            highs={"chops": _MOST_CHOPS},
        )

    def write(self, table: SamLoc, viewer: Small, secrets: Secrets, row: Row) -> None:
        to_beat = table.to_beat
        row.cards(NO_CARDS if to_beat is None else to_beat.mask)
        row.flags(NO_CARDS if to_beat is None else bit(kind_of(to_beat)))
        row.number(table.awaited != 0)
        row.number(len(table.chops))

    def write_seat(self, table: SamLoc, seat: Small, row: Row) -> None:
        row.number(seat == table.leader)
        row.number(seat == table.caller)
        row.number(seat == table.last_player)
        row.number(table.is_out(seat))
        row.cards(table.played(seat))

    def spell(self, action: Action) -> Sequence[Card | str]:
        if not isinstance(action, Play):
            return [str(action)]
        cards = by_power(action.cards)
        return cards if len(cards) == 1 else [f"play {len(cards)}", *cards]

    def cards_open(self, table: SamLoc, hand: Mask, picked: Mask) -> Mask:
        """A leader may play any card, or any size that it holds, if none could leave only 2s."""
        if table.to_beat is not None or table.awaited or table.instant_winner != NOBODY:
            return NO_CARDS
        sizes = lead_sizes(table.climbing, hand)
        may_leave_twos = (sizes | bit(1)) >> count(hand & ~TWOS) != 0
        if may_leave_twos or table.card_owed(hand):
            return NO_CARDS
        return hand | sizes << 52 + _WORD_OF_SIZE

    def after_word(self, table: SamLoc, hand: Mask, word: Small) -> Sequence[Move]:
        return leads_of(table.climbing, hand, word - _WORD_OF_SIZE)

    def action_of(self, table: SamLoc, hand: Mask, picked: Mask) -> Move | None:
        return play_of(picked)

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
