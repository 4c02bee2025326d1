"""What the plays of a trick game tell about unseen cards, for records and for samples."""

from collections.abc import Sequence
from typing import Any

import attrs

from cardrules.cards import Dice
from cardrules.cards.masks import count
from cardrules.core import Secrets, Sight, shares_of
from cardrules.deduction import _detectives, _sampling
from cardrules.deduction._detective import Log
from cardrules.deduction._detectives import TrickDetective
from cardrules.deduction._following import Deed, TrickClues
from cardrules.deduction._sampling import Placing
from cardrules.kit._tricks import ruled_out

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


class StockDetective(_detectives.StockDetective):
    """As that, in a game with a turned card or with drawing."""

    def deduce(self, deed: Deed, places: int) -> None:
        barring = ruled_out(deed.table, deed.move.mask, self.cards.mask) if deed.move.mask else 0
        for cards, violation in _detectives.duties(deed, barring):
            self.lacked(deed.step, deed.seat, cards, places, violation)

    def knows_points(self) -> bool:
        return not self.doubts


class Sampling(_sampling.Sampling):
    """Places the cards in the hands, and what was not dealt in one more place."""

    def __init__(self, view: Sight) -> None:
        super().__init__(view)
        table, terms = self.table, self.table._terms
        cards = terms.cards & ~table.turned
        clues = TrickClues(table, cards)
        clues.give(self.viewer, self.hand)
        sizes = [*terms.sizes, count(cards) - sum(terms.sizes)]
        self._placing = Placing(cards, sizes, [*clues.allowed, clues.unplayed & ~self.hand])
        # Where each bar to a play is one card, as in most games, the first attempt succeeds.
        self.most_attempts = _MOST_ATTEMPTS if self._placing.ways > 0 else 0

    def attempt(self, dice: Dice) -> Secrets | None:
        *dealt, undealt = self._placing.draw(dice)
        stock = self.seen._stock[: self.table._stock_used]
        if self.table.stock_size:
            stock += bytes(dice.shuffle([at for at in range(52) if undealt >> at & 1]))
        secrets = Secrets(shares_of(dealt), stock)
        is_sure = not self.table._terms.game._states("may_play") and not self.table.is_over
        return secrets if is_sure or self.fits(secrets) else None
