"""Terceti, as the rest of the library meets it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from typing_extensions import override

from cardrules._checks import integer, integers
from cardrules._errors import CardRulesError
from cardrules.cards import Card, CardSet, deal
from cardrules.cards._dice import Dice, Seed
from cardrules.core import _setup
from cardrules.core._game import Game
from cardrules.core._match import Hands, start_match
from cardrules.core._registry import register
from cardrules.terceti import _events, _state, _table
from cardrules.terceti._actions import VERBS
from cardrules.terceti._options import ORDER, PRESETS, Rules, Start
from cardrules.terceti._state import State

if TYPE_CHECKING:
    from cardrules.core._detective import Detective
    from cardrules.core._encoding import Encoding


def _by_pair(name: str, given: object, limit: int) -> tuple[int, ...]:
    values = (0, 0, 0, 0) if given is None else integers(name, given, 4, 0, limit - 1)
    if values[:2] != values[2:]:
        raise CardRulesError(f"{name} must be equal for partners: seats 0 and 2, seats 1 and 3")
    return values


class Terceti(Game):
    """The game of Terceti."""

    __slots__ = ()

    name = "terceti"
    title = "Terceti"
    order = ORDER
    presets = PRESETS
    verbs = VERBS
    start_type = Start
    clockwise = False

    begin = staticmethod(_state.begin)
    events = staticmethod(_events.events)
    spots = staticmethod(_table.spots)

    @override
    def hand_sizes(self, rules: Rules, start: Start) -> tuple[int, ...]:
        return 10, 10, 10, 10

    @override
    def start(
        self,
        rules: Rules,
        common: _setup.Start,
        given: Mapping[str, Any],
        seed: str,
        sizes: Sequence[int | None],
    ) -> Start:
        dealer, opener = given.get("dealer"), given.get("opener")
        return Start(
            _by_pair("scores", common.scores, rules.target),
            common.deal_number,
            _by_pair("cantons_won", given.get("cantons_won"), rules.cantons),
            Dice(seed, "dealer").below(4) if dealer is None else integer("dealer", dealer, 0, 3),
            None if opener is None else integer("opener", opener, 0, 3),
        )

    @override
    def deal(
        self, rules: Rules, start: Start, shuffled: Sequence[Card], fields: Mapping[str, Any]
    ) -> tuple[tuple[CardSet, ...], Mapping[str, Any]]:
        # The packets always begin at seat 0, so that who deals has no effect on the cards.
        return deal(shuffled, self.hand_sizes(rules, start), packet=5)[0], fields

    @override
    def detective(self) -> "type[Detective]":
        from cardrules.terceti._detective import Detective

        return Detective

    @override
    def encoding(self) -> "Encoding":
        from cardrules.terceti._encoding import Encoding

        return Encoding()


GAME = Terceti()
register(GAME)


def new_game(
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: Hands | None = None,
    scores: Sequence[int] | None = None,
    cantons_won: Sequence[int] | None = None,
    deal_number: int = 1,
    dealer: int | None = None,
    opener: int | None = None,
) -> State:
    """Start a match of Terceti under some *rules* or a preset's name.

    *hands* fix the first deal, and the *seed* deals the rest. By default the *dealer* is
    drawn by lot, and the *opener* is whoever holds the five of oros.
    """
    state: State = start_match(
        GAME,
        rules,
        seed,
        hands,
        scores=scores,
        cantons_won=cantons_won,
        deal_number=deal_number,
        dealer=dealer,
        opener=opener,
    )
    return state
