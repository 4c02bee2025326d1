"""Hearts in numbers."""

from collections.abc import Mapping, Sequence

from cardrules.cards import Card
from cardrules.cards.masks import Mask, Small, bit, count
from cardrules.core import Action, Move, Secrets
from cardrules.hearts._actions import Pass, Play
from cardrules.hearts._ladders import next_to_pass, pass_of
from cardrules.hearts._options import ORDER, PACKS, Rules, passing_cycle
from cardrules.hearts._play import PASSED, Hearts
from cardrules.hearts._scoring import MOON
from cardrules.kit import _encoding
from cardrules.kit._encoding import Row, trick_features


class Encoding(_encoding.Encoding):
    """A play is its card, and a pass is its three cards."""

    def __init__(self, game: object) -> None:
        super().__init__(
            game,
            words=("moon add", "moon subtract"),
            features={
                "passed": 52,
                "received": 52,
                "direction": 4,
                "is_passing": 1,
                "hearts_broken": 1,
            },
            seat_features={"leader": 1, **trick_features(52), "taken": 52},
        )

    def write(self, table: Hearts, viewer: Small, secrets: Secrets, row: Row) -> None:
        row.cards(table.passed(viewer, secrets))
        row.cards(table.received(viewer, secrets))
        row.flags(bit(table.direction))
        row.number(table.awaited != 0)
        row.number(table.is_broken())

    def write_seat(self, table: Hearts, seat: Small, row: Row) -> None:
        row.number(seat == table.leader and not table.awaited)
        row.plays(table, seat)
        row.cards(table.won(seat))

    def spell(self, action: Action) -> Sequence[Card | str]:
        if isinstance(action, Pass):
            return ORDER.sorted(action.cards)
        return [action.card if isinstance(action, Play) else str(action)]

    def cards_open(self, table: Hearts, hand: Mask, picked: Mask) -> Mask:
        return next_to_pass(hand, picked) if table.awaited else table.playable(hand)

    def action_of(self, table: Hearts, hand: Mask, picked: Mask) -> Move | None:
        if table.awaited:
            return pass_of(picked) if count(picked) == PASSED else None
        return table.plays.one(picked)

    def payoff_bounds(self, rules: Rules) -> tuple[int, int]:
        moon = 2 * MOON if rules.sun else MOON
        most = max(moon, rules.no_tricks) + max(0, rules.jack_of_diamonds)
        least = min(-moon if rules.moon in ("subtract", "choice") else 0, rules.no_tricks)
        return -most, -least - min(0, rules.jack_of_diamonds)

    def later_episodes(self, rules: Rules) -> Sequence[Mapping[str, object]]:
        return [{"direction": way} for way in passing_cycle(rules)[1:]]

    def most_picks(self, rules: Rules) -> int:
        return PASSED * rules.players + len(PACKS[rules.players]) + 1
