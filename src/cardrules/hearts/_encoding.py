"""Hearts in numbers."""

from collections.abc import Sequence

from typing_extensions import override

from cardrules.cards import FRENCH, Card
from cardrules.core import _encoding
from cardrules.core._action import Action
from cardrules.core._encoding import Flags, Number, in_trick, is_seat, played, voids
from cardrules.hearts._actions import Pass, Play
from cardrules.hearts._rules import ORDER, PACKS, Rules
from cardrules.hearts._view import View


def _taken(view: View, seat: int) -> list[Card]:
    return [card for trick in view.tricks if trick.winner == seat for card in trick.cards]


class Encoding(_encoding.Encoding):
    """A play is its card, and a pass is its three cards."""

    most_seats = 5
    words = ("moon add", "moon subtract")
    features = (
        Flags("passed", FRENCH, lambda view, _: view.passed),
        Flags("received", FRENCH, lambda view, _: view.received),
        Flags("direction", ("left", "across", "right", "hold"), lambda view, _: [view.direction]),
        Number("is_passing", 1, lambda view, _: view.is_passing),
        Number("hearts_broken", 1, lambda view, _: view.hearts_broken),
    )
    seat_features = (
        is_seat("leader"),
        Flags("trick", FRENCH, in_trick),
        Flags("played", FRENCH, played),
        Flags("voids", FRENCH.suits, voids),
        Flags("taken", FRENCH, _taken),
    )

    @override
    def spell(self, action: Action) -> Sequence[Card | str]:
        if isinstance(action, Pass):
            return ORDER.sorted(action.cards)
        return [action.card if isinstance(action, Play) else str(action)]

    @override
    def payoff_bounds(self, rules: Rules) -> tuple[int, int]:
        most = max(26, rules.no_tricks) + max(0, rules.jack_of_diamonds)
        least = min(0 if rules.moon == "add" else -26, rules.no_tricks)
        return -most, -least - min(0, rules.jack_of_diamonds)

    @override
    def most_picks(self, rules: Rules) -> int:
        return 3 * rules.players + len(PACKS[rules.players]) + 1
