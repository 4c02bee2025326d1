"""Hearts in numbers."""

from collections.abc import Sequence
from typing import final

from cardrules import core, kit
from cardrules.cards import Card
from cardrules.cards.masks import NO_CARDS, Mask, Small, among, bit, count, together, without
from cardrules.hearts._actions import Pass, Play
from cardrules.hearts._options import ORDER, PACKS, Rules
from cardrules.hearts._passes import next_to_pass, pass_of
from cardrules.hearts._scoring import MOON
from cardrules.hearts._state import State, phase
from cardrules.kit import (
    Feature,
    Row,
    cards_held,
    cards_playable,
    cards_played,
    cards_taken,
    cards_won,
    seat_leading,
    suits_void,
)


def _cards_had(state: State, seat: Small) -> Mask:
    return together(cards_held(state, seat), cards_played(state, seat))


@final
class Encoding(kit.Encoding):
    """A play is its card, and a pass is its three cards."""

    __slots__ = ()

    def __init__(self, game: core.Game) -> None:
        super().__init__(
            most_seats=5,
            words=("moon add", "moon subtract"),
            features=(
                Feature("passed", 52),
                Feature("received", 52),
                Feature("direction", 4),
                Feature("is_passing"),
                Feature("hearts_broken"),
            ),
            seat_features=(
                Feature("leader"),
                Feature("trick", 52),
                Feature("played", 52),
                Feature("voids", 4),
                Feature("taken", 52),
            ),
        )

    def needs_past(self) -> bool:
        return False

    def hand(self, state: State, seat: Small) -> Mask:
        return cards_held(state, seat)

    def write(self, state: State, viewer: Small, row: Row) -> None:
        now, passed, received = phase(state), NO_CARDS, NO_CARDS
        if viewer >= 0 and now.is_passing:
            passed = now.passed[viewer].mask
        elif viewer >= 0:
            taker: Small = (viewer + now.agreed.seats_on) % now.agreed.players
            passed = among(now.all_passed, _cards_had(state, taker))
            received = among(now.all_passed, _cards_had(state, viewer))
        row.cards(passed)
        row.cards(received)
        row.flags(bit(now.agreed.direction_number))
        row.truth(now.is_passing)
        row.truth(state.hearts_broken)

    def write_seat(self, state: State, seat: Small, row: Row) -> None:
        played = cards_played(state, seat)
        row.truth(seat == seat_leading(state) and not phase(state).is_passing)
        row.cards(without(played, cards_taken(state)))
        row.cards(played)
        row.suits(suits_void(state, seat))
        row.cards(cards_won(state, seat))

    def spell(self, action: core.Action) -> Sequence[Card | str]:
        if isinstance(action, Pass):
            return ORDER.sorted(action.cards)
        return [action.card if isinstance(action, Play) else str(action)]

    def cards_open(self, state: State, picked: Mask) -> Mask:
        if phase(state).is_passing:
            return next_to_pass(cards_held(state, state.turn), picked)
        return cards_playable(state)

    def action_of(self, state: State, picked: Mask) -> core.Action | None:
        now = phase(state)
        action: core.Action | None = None
        if not now.is_passing:
            action = now.duties.plays.one(picked)
        elif count(picked) == 3:
            action = pass_of(picked)
        return action

    def payoff_bounds(self, rules: Rules) -> tuple[int, int]:
        moon = 2 * MOON if rules.sun else MOON
        most = max(moon, rules.no_tricks) + max(0, rules.jack_of_diamonds)
        least = min(-moon if rules.moon in ("subtract", "choice") else 0, rules.no_tricks)
        return -most, -least - min(0, rules.jack_of_diamonds)

    def most_picks(self, rules: Rules) -> int:
        return 3 * rules.players + len(PACKS[rules.players]) + 1
