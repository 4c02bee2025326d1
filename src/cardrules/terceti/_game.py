"""Terceti, as the rest of the library meets it."""

from collections.abc import Mapping, Sequence
from typing import Any

from typing_extensions import override

from cardrules import core
from cardrules.cards import Card, CardSet, Seed, deal, draw_lot
from cardrules.core import CardRulesError, Game, GivenHands, Parts, register, start_match
from cardrules.kit import integer, integers
from cardrules.terceti._actions import VERBS
from cardrules.terceti._drawing import Drawing
from cardrules.terceti._events import Secrecy
from cardrules.terceti._options import ORDER, PRESETS, Rules, Start
from cardrules.terceti._state import State, begin


def _by_pair(name: str, given: object, limit: int) -> tuple[int, ...]:
    values = (0, 0, 0, 0) if given is None else integers(name, given, 4, 0, limit - 1)
    if values[:2] != values[2:]:
        raise CardRulesError(f"{name} must be equal for partners: seats 0 and 2, seats 1 and 3")
    return values


class Dealing(core.Dealing):
    """Ten cards each, five at a time, from a dealer first drawn by lot."""

    @override
    def start(
        self,
        rules: Rules,
        common: core.Start,
        given: Mapping[str, Any],
        seed: str,
        sizes: Sequence[int | None],
    ) -> Start:
        dealer, opener = given.get("dealer"), given.get("opener")
        return Start(
            _by_pair("scores", common.scores, rules.target),
            common.deal_number,
            _by_pair("cantons_won", given.get("cantons_won"), rules.cantons),
            draw_lot(seed, "dealer", 4) if dealer is None else integer("dealer", dealer, 0, 3),
            None if opener is None else integer("opener", opener, 0, 3),
        )

    @override
    def deal(
        self, rules: Rules, start: Start, shuffled: Sequence[Card], fields: Mapping[str, Any]
    ) -> tuple[tuple[CardSet, ...], Mapping[str, Any]]:
        # The packets always begin at seat 0, so that who deals has no effect on the cards.
        return deal(shuffled, self.hand_sizes(rules, start), packet=5)[0], fields


class Terceti(Game):
    """The game of Terceti."""

    name = "terceti"
    title = "Terceti"
    order = ORDER
    presets = PRESETS
    verbs = VERBS
    start_type = Start
    clockwise = False
    parts = Parts(
        dealing=Dealing,
        secrecy=Secrecy,
        drawing=Drawing,
        detective="cardrules.terceti._detective:Detective",
        sampling="cardrules.terceti._sampling:Sampling",
        encoding="cardrules.terceti._encoding:Encoding",
        policy="cardrules.terceti._policy:Policy",
    )

    begin = staticmethod(begin)


GAME = Terceti()
register(GAME)


def new_game(
    rules: Rules | str = "default",
    *,
    seed: Seed | None = None,
    hands: GivenHands | None = None,
    scores: Sequence[int] | None = None,
    cantons_won: Sequence[int] | None = None,
    deal_number: int = 1,
    dealer: int | None = None,
    opener: int | None = None,
    **options: object,
) -> State:
    """Start a match of Terceti under some *rules* or a preset's name, with any *options* changed.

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
        **options,
    )
    return state
