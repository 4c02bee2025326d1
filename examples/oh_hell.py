"""Oh Hell: four seats bid the tricks that they will win, as hands shrink from ten cards to one."""

from collections.abc import Iterable
from types import MappingProxyType

import attrs

from cardrules import core, kit
from cardrules.trickgame import State, TrickGame


@attrs.frozen(kw_only=True)
class Rules(core.Rules):
    max_deals: int | None = kit.deal_limit(10)


def cards_each(start: core.Start) -> int:
    """Ten cards in the first deal, and one in the tenth. A longer match begins again at ten."""
    return 10 - (start.deal_number - 1) % 10


class OhHell(TrickGame):
    name = "oh_hell"
    title = "Oh Hell"
    presets = MappingProxyType({"default": Rules()})
    bids = range(11)
    turns_trump = True
    points_range = (0, 20)

    def hand_sizes(self, rules: Rules, start: core.Start) -> tuple[int, ...]:
        return (cards_each(start),) * 4

    def may_bid(self, rules: Rules, start: core.Start, earlier: tuple[int, ...]) -> Iterable[int]:
        """The dealer, who bids last, may not make the bids add up to the tricks."""
        tricks, is_dealer = cards_each(start), len(earlier) == 3
        return [bid for bid in range(tricks + 1) if not is_dealer or sum(earlier) + bid != tricks]

    def points(self, state: State) -> list[int]:
        """An exact bid scores 10 and the bid, and any other nothing."""
        return [10 + won if won == state.bids[s] else 0 for s, won in enumerate(state.tricks_won)]


core.register(OhHell())
