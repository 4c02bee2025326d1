"""Sâm lốc, as the rest of the library meets it."""

import functools
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Unpack

from typing_extensions import override

from cardrules import core
from cardrules.cards import Seed
from cardrules.core import (
    CardReader,
    CardRulesError,
    Game,
    GivenHands,
    Parts,
    register,
    start_match,
)
from cardrules.kit import boolean, integer, integers
from cardrules.samloc._actions import VERBS
from cardrules.samloc._drawing import Drawing
from cardrules.samloc._events import Secrecy
from cardrules.samloc._opening import what_matters
from cardrules.samloc._options import ORDER, PRESETS, Options, Rules, Start
from cardrules.samloc._state import State, begin

_shared_start = functools.lru_cache(maxsize=64)(Start)  # a batch deals thousands from one start


class Dealing(core.Dealing):
    """Each seat gets ten cards, and the rest stay unseen."""

    @override
    def hand_sizes(self, rules: Rules, start: Start) -> tuple[int, ...]:
        return (10,) * rules.players

    @override
    def start(
        self,
        rules: Rules,
        common: core.Start,
        given: Mapping[str, Any],
        seed: str,
        sizes: Sequence[int | None],
    ) -> Start:
        players, leader, runs = rules.players, given.get("leader"), given.get("cong_streaks")
        streaks = (0,) * players if runs is None else integers("cong_streaks", runs, players, 0)
        if leader is not None:
            leader = integer("leader", leader, 0, players - 1)
            if streaks[leader]:
                raise CardRulesError(
                    f"cong_streaks must be 0 for the leader, seat {leader}, which won the last deal"
                )
        return _shared_start(common.scores, common.deal_number, leader, streaks)

    @override
    def what_matters(self, rules: Rules, start: Start) -> Hashable:
        return what_matters(rules, start)

    @override
    def reseat(self, start: Start, old_seats: Sequence[int | None]) -> Mapping[str, Any]:
        has_stayed = start.leader is not None and start.leader in old_seats
        return {
            "leader": old_seats.index(start.leader) if has_stayed else None,
            "cong_streaks": [0 if seat is None else start.cong_streaks[seat] for seat in old_seats],
        }

    @override
    def read_fields(self, given: Mapping[str, Any], read_cards: CardReader) -> dict[str, Any]:
        return {name: True for name, value in given.items() if boolean(name, value)}


class SamLoc(Game):
    """The game of Sâm lốc."""

    name = "samloc"
    title = "Sâm lốc"
    order = ORDER
    presets = PRESETS
    verbs = VERBS
    start_type = Start
    deal_fields = ("opening",)
    zero_sum = True
    clockwise = False
    parts = Parts(
        dealing=Dealing,
        secrecy=Secrecy,
        drawing=Drawing,
        detective="cardrules.samloc._detective:Detective",
        sampling="cardrules.samloc._sampling:Sampling",
        policy="cardrules.samloc._policy:Policy",
        encoding="cardrules.samloc._encoding:Encoding",
    )

    begin = staticmethod(begin)


GAME = SamLoc()
register(GAME)


def new_game(
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: GivenHands | None = None,
    scores: Sequence[int] | None = None,
    deal_number: int = 1,
    leader: int | None = None,
    cong_streaks: Sequence[int] | None = None,
    opening: bool = False,
    **options: Unpack[Options],
) -> State:
    """Start a match of Sâm lốc under some *rules* or a preset's name, with any *options* changed.

    *hands* fix the first deal, and the *seed* deals the rest. *leader* is the last winner;
    with none, or with *opening*, the first deal is an opening deal.
    """
    state: State = start_match(
        GAME,
        rules,
        seed,
        hands,
        scores=scores,
        deal_number=deal_number,
        leader=leader,
        cong_streaks=cong_streaks,
        opening=opening,
        **options,
    )
    return state
