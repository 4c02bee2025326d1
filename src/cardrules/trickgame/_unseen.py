"""What the plays of a trick game tell about unseen cards, for records and for samples."""

from collections.abc import Sequence
from typing import Any

import attrs
from typing_extensions import override

from cardrules import core, deduction
from cardrules.cards import Dice
from cardrules.cards.masks import count
from cardrules.core import Start, step_of
from cardrules.deduction import Log, Placing, TrickClues, TrickDetective, turns
from cardrules.trickgame._play import Duties
from cardrules.trickgame._state import as_own
from cardrules.trickgame._view import View

_MOST_ATTEMPTS = 2000


class Detective(TrickDetective):
    """Each seat held what it played, and no card that would have forbidden a play."""

    @classmethod
    @override
    def duties(cls, log: Log) -> Duties:
        return Duties(log.game, log.rules, log.start)

    @classmethod
    @override
    def openings(cls, log: Log) -> list[Log]:
        return [attrs.evolve(log, leader=cls.duties(log).leader)]

    @classmethod
    @override
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: object) -> list[Start]:
        return [Start(cls.scores_after(log, points), log.start.deal_number + 1)]

    @classmethod
    @override
    def ends_match(cls, log: Log, points: Sequence[int]) -> bool:
        game: Any = log.game
        return not game._states("winners") and super().ends_match(log, points)

    @override
    def gather(self) -> None:
        self.gather_hands()
        self.gather_plays([1 << seat for seat in range(self.players)])


class Sampling(deduction.Sampling):
    """Places the unplayed cards in the hands, and what was not dealt in one more place."""

    __slots__ = ("_placing", "_played", "_replayed")

    def __init__(self, view: View) -> None:
        super().__init__(view)
        duties, sizes = Duties(self.game, view.rules, view.start), view.hand_sizes
        history = [(seat, as_own(duties, action)) for seat, action in view.history]
        plays = turns(history, duties, len(sizes), duties.leader)
        clues = TrickClues(plays, duties, self.game.dealing.cards(view.rules).mask, len(sizes))
        if view.seat is not None:
            clues.give(view.seat, view.hand.mask)
        undealt = count(clues.cards) - sum(sizes)
        allowed = [*clues.allowed, clues.cards & ~view.hand.mask]
        self._placing = Placing(clues.cards, [*sizes, undealt], allowed)
        self._played = clues.played
        self._replayed = [step_of(seat, action) for seat, action in history]

    @override
    def most_attempts(self) -> int:
        # Where each bar to a play is one card, as in most games, the first attempt succeeds.
        return _MOST_ATTEMPTS if self._placing.ways > 0 else 0

    @override
    def attempt(self, dice: Dice, seed: str) -> core.State | None:
        places = zip(self._placing.draw(dice), self._played, strict=False)
        dealt = [held | played for held, played in places]
        return self.replay(self.begin(dealt, seed), self._replayed)
