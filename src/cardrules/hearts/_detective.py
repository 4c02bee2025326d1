"""What the actions of Hearts tell about unseen cards."""

from collections.abc import Sequence

import attrs
from typing_extensions import override

from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import index_of
from cardrules.core import Action, Hidden, Start, cards_used
from cardrules.deduction import Clue, Guess, Log, TrickDetective, possible_leaders
from cardrules.hearts import _options
from cardrules.hearts._actions import Pass
from cardrules.hearts._play import Agreed, Duties


def _is_pass(action: Action) -> bool:
    return isinstance(action, Pass) or (isinstance(action, Hidden) and action.verb == "pass")


def _is_of_three(action: Action) -> bool:
    return cards_used(action).bit_count() + getattr(action, "unknown", 0) == 3


class Detective(TrickDetective):
    """Each seat has a place for the cards that it kept, and one for those that it passed."""

    is_exact = True

    def __init__(self, log: Log, dice: Dice) -> None:
        self._passes: dict[int, int] = {}
        """For each seat that passed, the index of that step."""
        self._seats_on = Agreed(log.rules, log.start, log.fields).seats_on
        if self._seats_on:
            seats = range(len(log.hands))
            for step, (seat, action) in enumerate(log.steps[: len(seats)]):
                waiting = [seat for seat in seats if seat not in self._passes]
                passer = waiting[0] if seat is None else seat
                if not (_is_pass(action) and _is_of_three(action) and passer in waiting):
                    break
                self._passes[passer] = step
            self._has_begun = len(self._passes) == len(seats)
        else:
            self._has_begun = True
        super().__init__(log, dice)

    @classmethod
    @override
    def duties(cls, log: Log) -> Duties:
        return Duties(log.rules)

    @classmethod
    @override
    def openings(cls, log: Log) -> list[Log]:
        passes = any(_is_pass(action) for _, action in log.steps)
        if log.steps and not passes and not any(log.hands) and "after_pass" not in log.fields:
            log = attrs.evolve(log, fields={"after_pass": True})  # a log of the plays alone
        opener = log.start.opener
        return possible_leaders(log) if opener is None else [attrs.evolve(log, leader=opener)]

    @classmethod
    @override
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: object) -> list[Start]:
        opener = None if log.start.opener is None else (log.start.opener + 1) % len(log.hands)
        return [_options.Start(cls.scores_after(log, points), log.start.deal_number + 1, opener)]

    @override
    def places(self) -> list[tuple[int | None, int]]:
        passed = [3 if seat in self._passes else 0 for seat in range(self.players)]
        kept = [size - away for size, away in zip(self.sizes, passed, strict=True)]
        return [*enumerate(kept), *enumerate(passed)]

    def _passed_by(self, seat: int) -> int:
        return 1 << self.players + seat

    def _passed_to(self, seat: int) -> int:
        return self._passed_by((seat - self._seats_on) % self.players)

    @override
    def gather(self) -> None:
        log, add = self.log, self.clues.add
        for seat, hand in enumerate(log.hands):
            add(Clue(-1, seat, hand.mask, 1 << seat | self._passed_by(seat)))
        for seat, step in self._passes.items():
            add(Clue(step, seat, cards_used(log.steps[step][1]), self._passed_by(seat)))
        if not self._has_begun or log.leader is None:
            return
        held = [1 << seat | self._passed_to(seat) for seat in range(self.players)]
        duties = self.duties(log)
        if not duties.is_rotating:
            club = FRENCH.at(index_of(duties.lowest_club))
            self.opens(len(self._passes), log.leader, club, held[log.leader])
        self.gather_plays(held)

    @override
    def arrange(self, holds: Sequence[int]) -> Guess:
        kept, passed = holds[: self.players], holds[self.players :]
        steps = [
            (seat, Pass("") if isinstance(action, Hidden) and _is_pass(action) else action)
            for seat, action in self.log.steps
        ]
        for seat, step in self._passes.items():
            if isinstance(self.log.steps[step][1], Hidden):
                steps[step] = seat, Pass(FRENCH.from_mask(passed[seat]))
        hands = self.as_sets([a | b for a, b in zip(kept, passed, strict=True)])
        return Guess(hands, self.log.fields, tuple(steps))

    @override
    def knows_points(self) -> bool:
        return True
