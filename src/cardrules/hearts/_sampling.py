"""Draws deals of Hearts that give a view, each as likely as any other."""

from typing import Final

from cardrules.cards import Dice, Mask
from cardrules.core import Secrets, Sight, shares_of, tables_to
from cardrules.core._moving import is_face_down
from cardrules.core._secrets import given, with_laid
from cardrules.deduction import _sampling
from cardrules.deduction._following import TrickClues
from cardrules.deduction._sampling import Placing
from cardrules.hearts._play import PASSED, Hearts


class Sampling(_sampling.Sampling):
    """Places the cards as they lay after the pass, and then makes up the passes not seen.

    Any three of a seat's cards may be those that it was passed, so the passes favour no placing.
    """

    def __init__(self, view: Sight) -> None:
        super().__init__(view)
        table: Hearts = self.table
        tables, clues = tables_to(table), TrickClues(table, table.pack)
        self._passers: Final = [int(each._actor) for each in tables if is_face_down(each._move)]
        # Until all have passed, a seat's passed cards are placed with its own.
        self._takers: Final = [s if table.awaited else table.taker(s) for s in range(table.players)]
        opening = tables[len(self._passers)]
        if opening._told is not None:
            clues.give(opening.turn, table.lowest_club())
        clues.give(self.viewer, self.hand)
        clues.give(self._takers[self.viewer], table.passed(self.viewer, self.seen))
        self._placing: Final = Placing(table._terms.cards, list(table._terms.sizes), clues.allowed)
        self.most_attempts = 1 if self._placing.ways > 0.0 else 0

    def attempt(self, dice: Dice) -> Secrets | None:
        held = self._placing.draw(dice)
        dealt, passes = shares_of(held), []
        for passer in self._passers:
            cards: Mask = self.seen.laid(passer) or dice.some(held[self._takers[passer]], PASSED)
            dealt = given(dealt, passer, cards)
            passes.append(cards)
        secrets = Secrets(dealt, b"")
        for at in range(len(passes)):
            secrets = with_laid(secrets, self._passers[at], passes[at])
        return secrets
