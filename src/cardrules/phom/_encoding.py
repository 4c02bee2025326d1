"""Phỏm in numbers."""

from collections.abc import Sequence

from typing_extensions import override

from cardrules.cards import FRENCH, Card
from cardrules.core import _encoding
from cardrules.core._action import Action
from cardrules.core._encoding import Flags, Number, is_seat
from cardrules.phom._actions import Discard, Layoff, Meld, by_rank
from cardrules.phom._events import Ate, Discarded
from cardrules.phom._options import Rules
from cardrules.phom._view import View

_MOST_EATS = 3  # by one seat: each needs a meld of its own, out of ten cards


def _discarded(view: View, seat: int) -> list[Card]:
    return [e.card for e in view.events if isinstance(e, Discarded) and e.seat == seat]


def _ate(view: View, seat: int) -> list[Card]:
    return [e.card for e in view.events if isinstance(e, Ate) and e.seat == seat]


def _melded(view: View, seat: int) -> list[Card]:
    return [card for meld in view.melds if meld.seat == seat for card in meld.cards]


def _targets(view: View, seat: int) -> list[Card]:
    return [by_rank(meld.cards)[0] for meld in view.melds]


class Encoding(_encoding.Encoding):
    """A discard is its card. A meld or a lay-off is a word and then its cards."""

    most_seats = 4
    words = ("draw", "eat", "u", "u_khan", "layoff", *[f"meld {size}" for size in range(3, 11)])
    stock_field = "stock"
    features = (
        Flags("offered", FRENCH, lambda view, _: [view.offered]),
        Flags("targets", FRENCH, _targets),
        Number("is_lay_down_turn", 1, lambda view, _: view.is_lay_down_turn),
        Number("stock_size", 33, lambda view, _: view.stock_size),
    )
    seat_features = (
        is_seat("first_down"),
        Flags("pile", FRENCH, lambda view, seat: view.piles[seat]),
        Flags("discarded", FRENCH, _discarded),
        Flags("ate", FRENCH, _ate),
        Flags("melded", FRENCH, _melded),
    )

    @override
    def spell(self, action: Action) -> Sequence[Card | str]:
        if isinstance(action, Meld):
            return [f"meld {len(action.cards)}", *by_rank(action.cards)]
        if isinstance(action, Layoff):
            return ["layoff", action.card, action.on]
        return [action.card if isinstance(action, Discard) else str(action)]

    @override
    def payoff_bounds(self, rules: Rules) -> tuple[int, int]:
        ending = max(rules.mom_stake, rules.u_stake, rules.u_tron_stake, *rules.place_stakes)
        most = _MOST_EATS * max(rules.chot_stake, *rules.eat_stakes) + (rules.players - 1) * ending
        return -most, most

    @override
    def most_picks(self, rules: Rules) -> int:
        # Each eat adds a turn of two picks, and no card takes more than three to lay down.
        return rules.players * (2 * (4 + _MOST_EATS) + 3 * 10)
