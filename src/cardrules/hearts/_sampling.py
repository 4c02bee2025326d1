"""Draws deals of Hearts that give a view, each as likely as any other."""

from typing import Final, final

from cardrules import core, deduction
from cardrules.cards import Dice
from cardrules.cards.masks import Mask, count, together, without
from cardrules.deduction import TrickClues, turns
from cardrules.hearts._passes import pass_of
from cardrules.hearts._play import agreed_on, direction_of, first_phase
from cardrules.hearts._state import State
from cardrules.hearts._view import View


@final
class Sampling(deduction.Sampling):
    """Places the cards still held, and then makes up the passes that the seat did not see.

    Any three of a seat's cards may be those that it was passed, so the passes favour no placing.
    """

    __slots__ = ("_agreed", "_fields", "_is_passing", "_known", "_passers", "_placing", "_plays")

    def __init__(self, view: View) -> None:
        super().__init__(view)
        fields: dict[str, object] = {"after_pass": view.after_pass}
        if view.direction != direction_of(view.rules, view.start.deal_number, fields):
            fields["direction"] = view.direction
        agreed = agreed_on(view.rules, view.start, fields)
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
        self._agreed: Final = agreed
        self._fields: Final = fields
        self._is_passing: Final = view.is_passing
        self._passers: Final = passers
        self._known: Final = known
        self._plays: Final = self.steps[len(passers) :]
        self._placing: Final = clues.placing(sizes)

    def most_attempts(self) -> int:
        return 1 if self._placing.ways > 0.0 else 0

    def attempt(self, dice: Dice, seed: str) -> core.State | None:
        held = self._placing.draw(dice)
        dealt, passes = list(held), []
        for passer in self._passers:
            holder = passer if self._is_passing else (passer + self._agreed.seats_on) % len(held)
            cards: Mask = self._known[passer] or dice.some(held[holder], 3)
            if count(cards) != 3:
                return None
            dealt[holder] = without(dealt[holder], cards)
            dealt[passer] = together(dealt[passer], cards)
            passes.append(pass_of(cards))
        setup = self.setup(dealt, seed, self._fields)
        state: core.State = State(
            None, 0, None, None, first_phase(self._agreed, setup.hands), setup
        )
        for at in range(len(passes)):
            after = state.hook_apply(self._passers[at], passes[at])
            if not isinstance(after, State):
                return None
            state = after
        return self.replay(state, self._plays)
