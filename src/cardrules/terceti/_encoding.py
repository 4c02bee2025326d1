"""Terceti in numbers."""

from collections.abc import Sequence
from typing import Final, final

from cardrules import core, kit
from cardrules.cards import Card
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, without
from cardrules.kit import (
    Feature,
    Row,
    cards_gone,
    cards_held,
    cards_playable,
    cards_played,
    cards_taken,
    cards_won,
    seat_leading,
    suits_void,
)
from cardrules.terceti._actions import PLAYS, Ask, Play
from cardrules.terceti._declarations import CLAIM_BITS
from cardrules.terceti._options import Rules
from cardrules.terceti._scoring import MOST_POINTS, NOBODY, partner_of, share, thirds
from cardrules.terceti._state import State, phase

_OUT_OF_REACH: Final = MOST_POINTS + 1


@final
class Encoding(kit.Encoding):
    """A play is its card, after the word ``cercar`` if that is said."""

    __slots__ = ()

    def __init__(self, game: core.Game) -> None:
        super().__init__(
            most_seats=4,
            words=("pass", "declare", "ask", "cercar"),
            features=(Feature("calling", 3), Feature("cercar", 4)),
            seat_features=(
                Feature("opener"),
                Feature("leader"),
                Feature("questioned"),
                Feature("trick", 40),
                Feature("played", 40),
                Feature("voids", 4),
                Feature("declarations", CLAIM_BITS),
                Feature("missing_cards", 40),
                Feature("thirds", 1, 32),
                Feature("needed", 1, _OUT_OF_REACH),
            ),
        )

    def needs_past(self) -> bool:
        return False

    def hand(self, state: State, seat: Small) -> Mask:
        return cards_held(state, seat)

    def write(self, state: State, viewer: Small, row: Row) -> None:
        now = phase(state)
        calling = 2 if now.questioned != NOBODY else 1 if cards_gone(state) else 0
        row.flags(NO_CARDS if now.asking is None else bit(calling))
        row.suits(now.told.searched)

    def write_seat(self, state: State, seat: Small, row: Row) -> None:
        now, played = phase(state), cards_played(state, seat)
        row.truth(seat == now.opener)
        row.truth(seat == seat_leading(state))
        row.truth(seat == now.questioned)
        row.cards(without(played, cards_taken(state)))
        row.cards(played)
        row.suits(suits_void(state, seat))
        row.flags(now.told.claim(seat))
        row.cards(now.told.named_by(seat))
        row.number(thirds(cards_won(state, seat) | cards_won(state, partner_of(seat))))
        row.number(min(share(now.race.needed, seat), _OUT_OF_REACH))

    def spell(self, action: core.Action) -> Sequence[Card | str]:
        if isinstance(action, Play):
            return ["cercar", action.card] if action.cercar else [action.card]
        return ["ask" if isinstance(action, Ask) else str(action)]

    def cards_open(self, state: State, picked: Mask) -> Mask:
        return cards_playable(state) if cards_gone(state) else NO_CARDS

    def action_of(self, state: State, picked: Mask) -> core.Action | None:
        action: core.Action = PLAYS.one(picked)
        return action

    def payoff_bounds(self, rules: Rules) -> tuple[int, int]:
        return 0, MOST_POINTS

    def most_picks(self, rules: Rules) -> int:
        # The cards and a cercar, two rounds of declaring, and one of asking for each tercet.
        return 40 + 1 + 2 * 4 + 3 * 3
