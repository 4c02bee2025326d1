"""Whist, as a fifth game that installs beside cardrules.

Seats 0 and 2 play against 1 and 3. Trumps go round the suits from deal to deal, and a pair
scores a point for each trick past six.
"""

from types import MappingProxyType

import attrs

from cardrules import core, kit
from cardrules.cards import FRENCH, Suit
from cardrules.trickgame import State, TrickGame

BOOK = 6


@attrs.frozen(kw_only=True)
class Rules(core.Rules):
    """The options. Records, ``--suggest`` and the schema find each by itself."""

    max_deals: int | None = kit.deal_limit()
    trumps: bool = kit.flag(True, about="Whether deals have a suit of trumps.")


class Whist(TrickGame):
    """Follow suit if you can, which is all that a trick game asks unless it says more."""

    name = "whist"
    title = "Whist"
    presets = MappingProxyType({"default": Rules()})
    points_range = (0, 13 - BOOK)

    def trump(self, rules: Rules, start: core.Start) -> Suit | None:
        return FRENCH.suits[start.deal_number % 4] if rules.trumps else None

    def leader(self, rules: Rules, start: core.Start) -> int:
        return start.deal_number % 4

    def points(self, state: State) -> list[int]:
        won = state.tricks_won
        return [max(0, won[seat] + won[seat - 2] - BOOK) for seat in range(4)]


core.register(Whist())
