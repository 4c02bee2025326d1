"""A trick game in numbers."""

from collections.abc import Sequence
from typing import Any

import attrs
from typing_extensions import override

from cardrules import core, kit
from cardrules.cards import Card
from cardrules.cards.masks import Mask, Small, without
from cardrules.kit import (
    Feature,
    Row,
    cards_playable,
    cards_played,
    cards_taken,
    cards_won,
    seat_leading,
    suits_void,
)
from cardrules.trickgame._actions import Play
from cardrules.trickgame._state import State, phase

MOST_SEATS = 8


def _most_seats(rules: Any) -> int:
    option = attrs.fields_dict(type(rules)).get("players")
    if option is None:
        return int(rules.players)
    return min(MOST_SEATS, int(option.metadata.get("schema", {}).get("maximum", MOST_SEATS)))


class Encoding(kit.Encoding):
    """A play is its card, and a bid is a word. A seat's bid is its place in ``bids``, from 1."""

    __slots__ = ("_game",)

    def __init__(self, game: Any) -> None:
        pack = len(game.pack)
        super().__init__(
            most_seats=_most_seats(game.presets["default"]),
            words=[str(bid) for bid in game._bids],
            features=[Feature("trump", 4)],
            seat_features=[
                Feature("leader"),
                Feature("trick", pack),
                Feature("played", pack),
                Feature("voids", 4),
                Feature("taken", pack),
                *([Feature("bid", high=len(game.bids))] if game.bids else []),
            ],
        )
        self._game = game

    @override
    def write(self, state: State, viewer: Small, row: Row) -> None:
        row.suits(phase(state).agreed.trumps)

    @override
    def write_seat(self, state: State, seat: Small, row: Row) -> None:
        played = cards_played(state, seat)
        row.truth(seat == seat_leading(state))
        row.cards(without(played, cards_taken(state)))
        row.cards(played)
        row.suits(suits_void(state, seat))
        row.cards(cards_won(state, seat))
        if self._game.bids:
            bid = state.bids[seat]
            row.number(0 if bid is None else 1 + list(self._game.bids).index(bid))

    @override
    def spell(self, action: core.Action) -> Sequence[Card | str]:
        return [action.card if isinstance(action, Play) else str(action)]

    @override
    def cards_open(self, state: State, picked: Mask) -> Mask:
        return cards_playable(state)

    @override
    def action_of(self, state: State, picked: Mask) -> core.Action:
        play: core.Action = phase(state).agreed.plays.one(picked)
        return play

    @override
    def payoff_bounds(self, rules: Any) -> tuple[int, int]:
        least, most = self._game.points_range
        return (-most, -least) if self._game.lowest_wins else (least, most)

    @override
    def most_picks(self, rules: Any) -> int:
        return len(self._game.dealing.cards(rules)) + (self.most_seats if self._game.bids else 0)
