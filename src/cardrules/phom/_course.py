"""Follows a deal of Phỏm from its actions alone, as a spectator does."""

from typing import Final, final

from cardrules.cards.masks import NO_CARDS, Mask, Small, count, together, without
from cardrules.core import Move
from cardrules.phom._moves import Discarding, Drawing, Eating, LayingOff, Melding, SayingU
from cardrules.phom._options import Rules
from cardrules.phom._play import HOLDING, OVER, TAKING
from cardrules.phom._table import bare_table

DEALT: Final = 9
"""The cards dealt to each seat but the starter, which has one more."""


@final
class Course:
    """Where a deal stands. It changes as it follows each move.

    ``shed`` is every card that has left a hand and not been eaten.
    """

    __slots__ = ("discards", "offered", "shed", "sizes", "stage", "table", "turn")

    def __init__(self, rules: Rules, starter: int) -> None:
        self.table = bare_table(rules, starter)
        self.turn: Small = starter
        self.stage: Small = HOLDING
        self.discards: Small = 0
        self.offered: Mask = NO_CARDS
        self.shed: Mask = NO_CARDS
        self.sizes: Final = [DEALT + (seat == starter) for seat in range(rules.players)]

    def expects(self, move: Move) -> bool:
        """Say whether *move* belongs to this stage of a turn."""
        if isinstance(move, (Drawing, Eating)):
            return self.stage == TAKING
        return self.stage == HOLDING and isinstance(move, (Discarding, Melding, LayingOff, SayingU))

    def follow(self, move: Move) -> None:
        """Move on by one of the moves that it expects, taking it to be legal."""
        seat, table = self.turn, self.table
        self.sizes[seat] += int(self.stage == TAKING) - count(move.cards)
        self.shed = together(self.shed, move.cards)
        self.stage = OVER if isinstance(move, SayingU) or not self.sizes[seat] else HOLDING
        if isinstance(move, Eating):
            self.table = table.after_eat(seat, self.offered, self.discards)
            self.shed = without(self.shed, self.offered)
        elif isinstance(move, Melding):
            self.table = table.after_meld(seat, move.cards)
        elif isinstance(move, LayingOff):
            self.table = table.after_layoff(seat, move.cards, move.on)
        elif isinstance(move, Discarding):
            self.discards += 1
            self.offered, self.turn = move.cards, table.seat_after(seat)
            self.stage = OVER if table.is_played_out(self.discards) else TAKING
