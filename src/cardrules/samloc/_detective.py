"""What the actions of Sâm lốc tell about unseen cards."""

from collections.abc import Sequence

import attrs
from typing_extensions import override

from cardrules.cards._bits import of_rank
from cardrules.core import _detective, _view
from cardrules.core._actions import Hidden, cards_used
from cardrules.core._detective import Log
from cardrules.core._game import Game
from cardrules.core._layout import Layout
from cardrules.core._setup import Start
from cardrules.samloc._actions import InstantWin, Play, Sam
from cardrules.samloc._combinations import TWOS
from cardrules.samloc._opening import RED
from cardrules.samloc._options import LOW_TO_HIGH, ORDER
from cardrules.samloc._refusals import OPENING_CARD_MISSING
from cardrules.samloc._state import State
from cardrules.samloc._view import View


def _first_move(log: Log) -> int | None:
    """Return the index of the first step that is not a pass."""
    moves = (Play, Sam, InstantWin, Hidden)
    return next((n for n, (_, action) in enumerate(log.steps) if isinstance(action, moves)), None)


class Detective(_detective.Detective):
    """A pass tells nothing, so the clues are the cards played and who opened."""

    @classmethod
    @override
    def log_of(cls, game: Game, view: _view.View) -> Log:
        assert isinstance(view, View)
        return attrs.evolve(super().log_of(game, view), leader=view.leader)

    @classmethod
    @override
    def openings(cls, log: Log) -> list[Log]:
        if log.start.leader is not None:
            return [log]
        first, seats = _first_move(log), range(len(log.hands))
        if first is not None and isinstance(log.steps[first][1], Play):
            if log.steps[first][0] in seats:
                return [attrs.evolve(log, leader=log.steps[first][0])]
        elif all(seat is not None for seat, _ in log.steps[: None if first is None else first + 1]):
            return [log]
        return [attrs.evolve(log, leader=seat) for seat in seats]

    @classmethod
    @override
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: State | None) -> list[Start]:
        if end is None:
            return []
        return [attrs.evolve(end.hook_next_start(), scores=cls.scores_after(log, points))]

    @override
    def gather(self) -> None:
        log = self.log
        self.gather_hands()
        has_opening_card = log.start.leader is None and log.rules.opening_card
        first = _first_move(log)
        for step, seat, action in self.steps():
            cards = cards_used(action)
            self.played(step, seat, cards, 1 << seat)
            if has_opening_card and step == first and cards:
                for card in LOW_TO_HIGH[: [c._bit & cards > 0 for c in LOW_TO_HIGH].index(True)]:
                    violation = OPENING_CARD_MISSING(card=card)
                    self.lacked(step, seat, card._bit, (1 << self.players) - 1, violation)
        self.gather_shown_hands([1 << seat for seat in range(self.players)])

    @override
    def suppose(self, layout: Layout) -> None:
        log = self.log
        if log.start.leader is None and log.leader is not None:
            self._suppose_lowest_card(layout, log.leader)
        if log.view is not None and log.view.leader is None:
            self._suppose_instant_win(layout, log.view.turn)
        for _, seat, action in self.steps():
            if isinstance(action, InstantWin) and log.view is None:
                self._suppose_instant_win(layout, seat)

    def _suppose_lowest_card(self, layout: Layout, leader: int) -> None:
        """Give *leader* the lowest card dealt, leaving any below it undealt."""
        rising, cards = layout.copy(), iter(LOW_TO_HIGH)
        while True:  # the undealt cards fill up before the pack runs out
            card, trial = next(cards), rising.copy()
            if trial.confine(card._bit, 1 << leader):
                layout.become(trial)
                if self.dice.below(52) < 10 * self.players:
                    return
            if not rising.confine(card._bit, 1 << self.players):
                return

    def _suppose_instant_win(self, layout: Layout, seat: int) -> None:
        low = self.dice.below(5)
        in_a_row = [of_rank(rank) for rank in (1, 2, *ORDER.ranks)[low : low + 10]]
        ranks = self.dice.shuffle([of_rank(rank) for rank in ORDER.ranks])
        shapes = [
            [(cards, 1) for cards in in_a_row],
            [(TWOS, 4)],
            [(RED if self.dice.below(2) else self.cards.mask & ~RED, 10)],
            [(cards, 3) for cards in ranks[:3]],
            [(cards, 2) for cards in ranks[:5]],
        ]
        for pool, count in shapes[self.dice.below(len(shapes))]:
            self.give(layout, pool, count, 1 << seat)

    @override
    def knows_points(self) -> bool:
        is_fixed = any(isinstance(action, (Sam, InstantWin)) for _, action in self.log.steps)
        return is_fixed or super().knows_points()
