"""Sâm lốc, as the rest of the library meets it."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs
from typing_extensions import override

from cardrules._checks import integer, integers
from cardrules._errors import CardRulesError
from cardrules.cards import Card
from cardrules.cards._dice import Seed
from cardrules.core import _setup
from cardrules.core._game import Game
from cardrules.core._match import Hands, start_match
from cardrules.core._registry import register
from cardrules.core._settling import shown_hands
from cardrules.core._violations import Violation
from cardrules.samloc import _events, _state, _table
from cardrules.samloc._actions import VERBS
from cardrules.samloc._options import ORDER, PRESETS, Rules, Start, by_power
from cardrules.samloc._refusals import NO_PLAY_WITH_CARD, WRONG_KIND
from cardrules.samloc._state import State

if TYPE_CHECKING:
    from cardrules.core._detective import Detective
    from cardrules.core._encoding import Encoding


class SamLoc(Game):
    """The game of Sâm lốc."""

    __slots__ = ()

    name = "samloc"
    title = "Sâm lốc"
    order = ORDER
    presets = PRESETS
    verbs = VERBS
    start_type = Start
    zero_sum = True
    clockwise = False

    begin = staticmethod(_state.begin)
    events = staticmethod(_events.events)
    spots = staticmethod(_table.spots)
    private_fields = staticmethod(shown_hands)
    sort_hand = staticmethod(by_power)

    @override
    def hand_sizes(self, rules: Rules, start: Start) -> tuple[int, ...]:
        return (10,) * rules.players

    @override
    def start(
        self,
        rules: Rules,
        common: _setup.Start,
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
        return Start(common.scores, common.deal_number, leader, streaks)

    @override
    def bearing(self, rules: Rules, start: Start) -> Hashable:
        streaks = tuple(min(streak, 2) if rules.cong_leads else 0 for streak in start.cong_streaks)
        return attrs.evolve(start, cong_streaks=streaks)

    @override
    def why_unplayable(self, state: State, seat: int, card: Card) -> Violation | None:
        alone = super().why_unplayable(state, seat, card)
        if alone is not None and alone.code == WRONG_KIND.code:
            return NO_PLAY_WITH_CARD(card=card, cards=alone.params["cards"])
        return alone

    @override
    def detective(self) -> "type[Detective]":
        from cardrules.samloc._detective import Detective

        return Detective

    @override
    def encoding(self) -> "Encoding":
        from cardrules.samloc._encoding import Encoding

        return Encoding()


GAME = SamLoc()
register(GAME)


def new_game(
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: Hands | None = None,
    scores: Sequence[int] | None = None,
    deal_number: int = 1,
    leader: int | None = None,
    cong_streaks: Sequence[int] | None = None,
) -> State:
    """Start a match of Sâm lốc under some *rules* or a preset's name.

    *hands* fix the first deal, and the *seed* deals the rest. *leader* is the last winner;
    with none, the first deal is an opening deal.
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
    )
    return state
