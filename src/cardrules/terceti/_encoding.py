"""Terceti in numbers."""

from collections.abc import Sequence

from typing_extensions import override

from cardrules.cards import SPANISH, Card
from cardrules.core import _encoding
from cardrules.core._action import Action
from cardrules.core._encoding import Flags, Number, in_trick, is_seat, played, voids
from cardrules.terceti._actions import Ask, Play
from cardrules.terceti._options import Rules
from cardrules.terceti._view import View

_MOST_POINTS = 11 + 21  # every trick, four politanes and three tercets
_DECLARATIONS = (
    *[("politana", suit) for suit in SPANISH.suits],
    *[(kind, rank) for kind in ("tercet", "quartet") for rank in (1, 2, 3)],
)


def _declared(view: View, seat: int) -> list[tuple[str, object]]:
    return [(each.kind, each.suit or each.rank) for each in view.declarations[seat]]


def _needed(view: View, seat: int) -> int:
    return min(view.rules.target - view.start.scores[seat], _MOST_POINTS + 1)


class Encoding(_encoding.Encoding):
    """A play is its card, after the word ``cercar`` if that is said."""

    most_seats = 4
    words = ("pass", "declare", "ask", "cercar")
    features = (
        Flags("calling", ("early", "declare", "ask"), lambda view, _: [view.calling]),
        Flags("cercar", SPANISH.suits, lambda view, _: [view.cercar]),
    )
    seat_features = (
        is_seat("opener"),
        is_seat("leader"),
        is_seat("questioned"),
        Flags("trick", SPANISH, in_trick),
        Flags("played", SPANISH, played),
        Flags("voids", SPANISH.suits, voids),
        Flags("declarations", _DECLARATIONS, _declared),
        Flags("missing_cards", SPANISH, lambda view, seat: view.missing_cards[seat]),
        Number("thirds", 32, lambda view, seat: view.thirds[seat]),
        Number("needed", _MOST_POINTS + 1, _needed),
    )

    @override
    def spell(self, action: Action) -> Sequence[Card | str]:
        if isinstance(action, Play):
            return ["cercar", action.card] if action.cercar else [action.card]
        return ["ask" if isinstance(action, Ask) else str(action)]

    @override
    def payoff_bounds(self, rules: Rules) -> tuple[int, int]:
        return 0, _MOST_POINTS

    @override
    def most_picks(self, rules: Rules) -> int:
        # The cards and a cercar, two rounds of declaring, and one of asking for each tercet.
        return 40 + 1 + 2 * 4 + 3 * 3
