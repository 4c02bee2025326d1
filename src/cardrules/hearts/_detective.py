"""What the actions of Hearts tell about unseen cards."""

from collections.abc import Sequence

import attrs
from typing_extensions import override

from cardrules.cards import FRENCH, Card, CardSet
from cardrules.cards._dice import Dice
from cardrules.core import _detective, _view
from cardrules.core._action import Action
from cardrules.core._actions import Hidden, cards_used
from cardrules.core._clues import Clue
from cardrules.core._detective import Guess, Log
from cardrules.core._game import Game
from cardrules.core._setup import Start
from cardrules.core._trick_clues import Turn, plays, possible_leaders
from cardrules.core._violations import Violation
from cardrules.hearts._actions import Pass
from cardrules.hearts._hands import seats_on
from cardrules.hearts._play import Duties
from cardrules.hearts._view import View


def _is_pass(action: Action) -> bool:
    return isinstance(action, Pass) or (isinstance(action, Hidden) and action.verb == "pass")


def _is_of_three(action: Action) -> bool:
    return cards_used(action).bit_count() + getattr(action, "unknown", 0) == 3


class Detective(_detective.Detective):
    """Each seat has a place for the cards that it kept, and one for those that it passed."""

    is_exact = True

    def __init__(self, log: Log, dice: Dice) -> None:
        self._passes: dict[int, int] = {}
        """For each seat that passed, the index of that step."""
        self._seats_on = seats_on(log.rules, log.start.deal_number, log.fields.get("after_pass"))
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
    def log_of(cls, game: Game, view: _view.View) -> Log:
        assert isinstance(view, View)
        leader = view.tricks[0].leader if view.tricks else view.leader
        fields = {"after_pass": True} if view.after_pass else {}
        return attrs.evolve(super().log_of(game, view), leader=leader, fields=fields)

    @classmethod
    @override
    def openings(cls, log: Log) -> list[Log]:
        passes = any(_is_pass(action) for _, action in log.steps)
        if log.steps and not passes and not any(log.hands) and "after_pass" not in log.fields:
            log = attrs.evolve(log, fields={"after_pass": True})  # a log of the plays alone
        return possible_leaders(log)

    @classmethod
    @override
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: object) -> list[Start]:
        return [Start(cls.scores_after(log, points), log.start.deal_number + 1)]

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
        if log.view is not None and log.view.received:
            add(Clue(-1, log.view.seat, log.view.received.mask, self._passed_to(log.view.seat)))
        if not self._has_begun or log.leader is None:
            return
        held = [1 << seat | self._passed_to(seat) for seat in range(self.players)]
        duties = Duties(log.rules)
        self.opens(len(self._passes), log.leader, duties.lowest_club, held[log.leader])
        for play in plays(log):
            card, places = play.action.card, held[play.seat]
            barred_by = self._barred_by(duties, card, play)
            self.played(play.step, play.seat, card._bit, places)
            for violation, cards in barred_by.items():
                self.lacked(play.step, play.seat, cards, places, violation)

    def _barred_by(self, duties: Duties, card: Card, play: Turn) -> dict[Violation, int]:
        """Return, by rule, the cards that would have made *card* illegal if held beside it."""
        position = (play.led, self.gone, play.is_first_trick)
        unplayed = self.cards.mask & ~self.gone
        if duties.limit(unplayed | card._bit, *position) & card._bit:
            return {}
        barring = 0
        for other in CardSet(FRENCH, unplayed):
            if not duties.limit(other._bit | card._bit, *position) & card._bit:
                barring |= other._bit
        return {
            duties.explain(play.seat, card, cards, play.suit, play.is_first_trick): cards
            for cards in (barring & play.led, barring & ~play.led)
            if cards
        }

    @override
    def arrange(self, holds: Sequence[int]) -> Guess:
        kept, passed = holds[: self.players], holds[self.players :]
        steps = [
            (seat, Pass("") if isinstance(action, Hidden) and _is_pass(action) else action)
            for seat, action in self.log.steps
        ]
        for seat, step in self._passes.items():
            if isinstance(self.log.steps[step][1], Hidden):
                steps[step] = seat, Pass(CardSet(FRENCH, passed[seat]))
        hands = self.as_sets([a | b for a, b in zip(kept, passed, strict=True)])
        return Guess(hands, self.log.fields, tuple(steps))

    @override
    def knows_points(self) -> bool:
        return True
