"""Follows a deal of Phỏm from its actions alone, as a spectator does."""

from typing import Final, final

from cardrules.cards import FRENCH
from cardrules.cards.masks import NO_CARDS, Mask, Small, among, count, together, without
from cardrules.core import Move, Violation
from cardrules.phom._moves import (
    Discarding,
    Drawing,
    Eating,
    LayingOff,
    Melding,
    SayingU,
    ShowingUKhan,
)
from cardrules.phom._options import Rules
from cardrules.phom._play import (
    HOLDING,
    OVER,
    TAKING,
    why_no_u_khan,
    why_not_discard,
    why_not_eat,
    why_not_lay_off,
    why_not_meld,
    why_not_now,
)
from cardrules.phom._public import eaten_and_held
from cardrules.phom._refusals import MUST_LAY_MELDS
from cardrules.phom._table import bare_table

DEALT: Final = 9
"""The cards dealt to each seat but the starter, which has one more."""

_PACK: Final[Mask] = FRENCH.mask


@final
class Course:
    """Where a deal stands. It changes as it follows each move.

    ``shed`` is every card that has left a hand, and is not in another by being eaten.
    """

    __slots__ = ("discards", "offered", "shed", "sizes", "stage", "table", "turn")

    def __init__(self, rules: Rules, starter: int) -> None:
        self.table = bare_table(rules, starter)
        self.turn: Small = starter
        self.stage: Small = HOLDING
        self.discards: Small = 0
        self.offered: Mask = NO_CARDS
        self.shed: Mask = NO_CARDS
        self.sizes: Final = [DEALT + int(seat == starter) for seat in range(rules.players)]

    def knows(self, seat: int, move: Move) -> bool:
        """Say whether the rules of play have a word on this *move* by this *seat*."""
        is_own = isinstance(
            move, (Discarding, Drawing, Eating, Melding, LayingOff, SayingU, ShowingUKhan)
        )
        return is_own and self.stage != OVER and 0 <= seat < len(self.sizes)

    def why_not(self, seat: Small, move: Move) -> Violation | None:
        """Return a rule that the move would break even if the seat held every unseen card."""
        table, discards = self.table, self.discards
        if isinstance(move, ShowingUKhan):
            is_in_time = table.agreed.u_khan and discards == 0
            return None if is_in_time else why_no_u_khan(seat, table, discards)
        if seat != self.turn or isinstance(move, (Drawing, Eating)) != (self.stage == TAKING):
            return why_not_now(seat, self.turn, self.stage, table)
        unseen = without(_PACK, together(self.shed, table.eaten))
        hand = together(unseen, eaten_and_held(seat, table))
        if isinstance(move, Eating):
            return why_not_eat(seat, hand, table, self.offered)
        if isinstance(move, Melding):
            return why_not_meld(seat, hand, table, discards, move.cards)
        if isinstance(move, LayingOff):
            on = table.name_of(move.on)
            return why_not_lay_off(seat, hand, table, discards, move.cards, on)
        if isinstance(move, Discarding):
            held = hand if self.sizes[seat] > 1 else among(hand, move.cards)
            why = why_not_discard(seat, held, table, discards, move.cards)
            return None if why is None or why.code == MUST_LAY_MELDS.code else why
        return None

    def follow(self, seat: Small, move: Move) -> None:
        """Move on by a move against which there is nothing."""
        table, is_u = self.table, isinstance(move, (SayingU, ShowingUKhan))
        self.sizes[seat] += int(self.stage == TAKING) - count(move.cards)
        self.shed = together(self.shed, move.cards)
        self.turn, self.stage = seat, OVER if is_u or not self.sizes[seat] else HOLDING
        if isinstance(move, Eating):
            self.table = table.after_eat(seat, self.offered, self.discards)
            self.shed = without(self.shed, self.offered)
        elif isinstance(move, Melding):
            self.table = table.after_meld(seat, move.cards)
        elif isinstance(move, LayingOff):
            self.table = table.after_layoff(seat, move.cards, table.name_of(move.on))
        elif isinstance(move, Discarding):
            self.discards += 1
            self.offered, self.turn = move.cards, table.seat_after(seat)
            self.stage = OVER if table.is_played_out(self.discards) else TAKING
