"""Briscola: two seats hold three cards each, draw after every trick, and need not follow suit."""

from types import MappingProxyType

import attrs

from cardrules import core, kit
from cardrules.cards import SPANISH, RankOrder
from cardrules.cards.masks import Mask
from cardrules.trickgame import State, TrickGame, TrickSoFar

WORTH = {1: 11, 3: 10, 12: 4, 11: 3, 10: 2}


@attrs.frozen(kw_only=True)
class Rules(core.Rules):
    players = 2
    max_deals: int | None = kit.deal_limit(1)


class Briscola(TrickGame):
    name = "briscola"
    title = "Briscola"
    presets = MappingProxyType({"default": Rules()})
    order = RankOrder(SPANISH, [2, 4, 5, 6, 7, 10, 11, 12, 3, 1])
    turns_trump = True
    draws = True
    points_range = (0, 120)

    def hand_sizes(self, rules: Rules, start: core.Start) -> tuple[int, ...]:
        return 3, 3

    def may_play(self, hand: Mask, trick: TrickSoFar) -> Mask:
        return hand

    def points(self, state: State) -> list[int]:
        return [sum(WORTH.get(card.rank, 0) for card in won) for won in state.cards_won]


core.register(Briscola())
