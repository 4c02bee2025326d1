"""Sâm lốc in numbers."""

from collections.abc import Sequence

from typing_extensions import override

from cardrules.cards import FRENCH, Card
from cardrules.core import _encoding
from cardrules.core._action import Action
from cardrules.core._encoding import Flags, Number, is_seat
from cardrules.samloc._actions import Play
from cardrules.samloc._events import Chopped, RoundWon
from cardrules.samloc._options import Rules, by_power
from cardrules.samloc._result import KINDS
from cardrules.samloc._view import View

_MOST_CHOPS = 2  # by one seat: each takes four or more of its ten cards


def _played(view: View, seat: int) -> list[Card]:
    plays = [action for actor, action in view.history if actor == seat and isinstance(action, Play)]
    return [card for play in plays for card in play.cards]


def _chops(view: View, seat: int) -> int:
    chops = 0
    for event in view.events:
        chops = 0 if isinstance(event, RoundWon) else chops + isinstance(event, Chopped)
    return chops


class Encoding(_encoding.Encoding):
    """A single is its card. A longer play is a word for its size and then its cards."""

    most_seats = 5
    words = ("pass", "sam", "instant_win", *[f"play {size}" for size in range(2, 11)])
    features = (
        Flags("to_beat", FRENCH, lambda view, _: view.to_beat.cards if view.to_beat else ()),
        Flags("kind", KINDS, lambda view, _: [view.to_beat and view.to_beat.kind]),
        Number("is_calling", 1, lambda view, _: view.is_calling),
        Number("chops", _MOST_CHOPS * most_seats, _chops),
    )
    seat_features = (
        is_seat("leader"),
        is_seat("sam_caller"),
        is_seat("last_player"),
        Number("out_of_round", 1, lambda view, seat: seat in view.out_of_round),
        Flags("played", FRENCH, _played),
    )

    @override
    def spell(self, action: Action) -> Sequence[Card | str]:
        if not isinstance(action, Play):
            return [str(action)]
        cards = by_power(action.cards)
        return cards if len(cards) == 1 else [f"play {len(cards)}", *cards]

    @override
    def payoff_bounds(self, rules: Rules) -> tuple[int, int]:
        others = rules.players - 1
        pairs = max(rules.three_pairs_stake, rules.four_pairs_stake)
        bill = max(9, rules.cong_stake) + 4 * rules.two_stake + 2 * rules.quad_stake + pairs
        played_out = others * bill + _MOST_CHOPS * rules.players * rules.chop_stake
        most = max(played_out, others * rules.sam_stake, others * rules.instant_win_stake)
        return -most, most

    @override
    def most_picks(self, rules: Rules) -> int:
        # The calls, and then at worst every card as a single that all the others pass on.
        return rules.players + 10 * rules.players * rules.players
