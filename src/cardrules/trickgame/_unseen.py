"""What the plays of a trick game tell about unseen cards, for records and for samples."""

from collections.abc import Sequence
from typing import Any

import attrs

from cardrules.cards import Dice
from cardrules.cards.masks import count
from cardrules.core import Position, Secrets, shares_of
from cardrules.core._table import SPECTATOR
from cardrules.deduction import _sampling
from cardrules.deduction._detective import Log
from cardrules.deduction._placing import Placing
from cardrules.deduction._trick_clues import TrickDetective
from cardrules.deduction._trick_turns import TrickClues
from cardrules.trickgame._play import TrickTable

_MOST_ATTEMPTS = 2000


class Detective(TrickDetective):
    """Each seat held what it played, and no card that would have forbidden a play."""

    @classmethod
    def openings(cls, log: Log) -> list[Log]:
        return [attrs.evolve(log, leader=log.blank_table().leader)]

    @classmethod
    def ends_match(cls, log: Log, points: Sequence[int]) -> bool:
        game: Any = log.game
        return not game._states("winners") and super().ends_match(log, points)

    def gather(self) -> None:
        self.gather_hands()
        self.gather_plays([1 << seat for seat in range(self.players)])


class Sampling(_sampling.Sampling):
    """Places the unplayed cards in the hands, and what was not dealt in one more place."""

    def __init__(self, view: Position) -> None:
        super().__init__(view)
        table, seats = self.table, range(self.table.players)
        assert isinstance(table, TrickTable)
        clues = TrickClues(table, table._terms.cards)
        if self.viewer != SPECTATOR:
            clues.give(self.viewer, self.hand)
        sizes = [table.hand_size(seat) for seat in seats]
        undealt = count(clues.cards) - sum(sizes)
        self._placing = Placing(clues.cards, [*sizes, undealt], [*clues.allowed, ~self.hand])
        self._played = [table.played(seat) for seat in seats]

    def most_attempts(self) -> int:
        # Where each bar to a play is one card, as in most games, the first attempt succeeds.
        return _MOST_ATTEMPTS if self._placing.ways > 0 else 0

    def attempt(self, dice: Dice) -> Secrets | None:
        places = zip(self._placing.draw(dice), self._played, strict=False)
        secrets = Secrets(shares_of([held | played for held, played in places]), b"")
        is_sure = not self.table._terms.game._states("may_play") and not self.table.is_over
        return secrets if is_sure or self.fits(secrets) else None
