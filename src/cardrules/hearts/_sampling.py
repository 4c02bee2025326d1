"""Draws deals of Hearts that give a view, each as likely as any other."""

from typing import Final, final

from cardrules import core, deduction
from cardrules.cards import Dice
from cardrules.cards.masks import Mask, together, without
from cardrules.core import step_of
from cardrules.deduction import Placing, TrickClues, turns
from cardrules.hearts._actions import PASSES
from cardrules.hearts._play import Agreed
from cardrules.hearts._view import View


@final
class Sampling(deduction.Sampling):
    """Places the cards still held, and then makes up the passes that the seat did not see.

    Any three of a seat's cards may be those that it was passed, so the passes favour no placing.
    """

    __slots__ = ("_fields", "_is_passing", "_known", "_passers", "_placing", "_played", "_seats_on")

    def __init__(self, view: View) -> None:
        super().__init__(view)
        fields: dict[str, object] = {"after_pass": view.after_pass}
        if view.direction != Agreed(view.rules, view.start, fields).direction:
            fields["direction"] = view.direction
        agreed = Agreed(view.rules, view.start, fields)
        seat, sizes = view.seat, list(view.hand_sizes)
        players = len(sizes)
        passers = [step.seat for step in self.steps[:players]] if agreed.seats_on else []
        opener = self.steps[len(passers)].seat if len(self.steps) > len(passers) else view.turn
        plays = turns(view.history, agreed.duties, players, opener)
        clues = TrickClues(plays, agreed.duties, agreed.duties.pack, players)
        known = [0] * players
        if view.is_passing:
            for passer in passers:
                sizes[passer] += 3
        elif not agreed.duties.is_rotating:
            clues.give(opener, agreed.duties.lowest_club)
        if seat is not None:
            known[(seat - agreed.seats_on) % players] = view.received.mask
            known[seat] = view.passed.mask
            clues.give(seat, view.hand.mask)
            clues.give(seat if view.is_passing else (seat + agreed.seats_on) % players, known[seat])
        self._fields: Final = fields
        self._seats_on: Final = agreed.seats_on
        self._is_passing: Final = view.is_passing
        self._passers: Final = passers
        self._known: Final = known
        self._played: Final = clues.played
        self._placing: Final = Placing(clues.cards, sizes, clues.allowed)

    def most_attempts(self) -> int:
        return 1 if self._placing.ways > 0.0 else 0

    def attempt(self, dice: Dice, seed: str) -> core.State | None:
        held = self._placing.draw(dice)
        for seat in range(len(held)):
            held[seat] = together(held[seat], self._played[seat])
        dealt, steps = list(held), list(self.steps)
        for at, passer in enumerate(self._passers):
            holder = passer if self._is_passing else (passer + self._seats_on) % len(held)
            cards: Mask = self._known[passer] or dice.some(held[holder], 3)
            dealt[holder] = without(dealt[holder], cards)
            dealt[passer] = together(dealt[passer], cards)
            steps[at] = step_of(passer, PASSES.of(cards))
        return self.replay(self.begin(dealt, seed, self._fields), steps)
