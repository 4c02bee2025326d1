"""What the actions of Hearts tell about unseen cards."""

import itertools
from collections.abc import Sequence
from types import MappingProxyType

import attrs
from typing_extensions import override

from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import index_of, without
from cardrules.core import Action, Hidden, Start
from cardrules.deduction import Clue, Guess, Log, TrickDetective, possible_leaders
from cardrules.hearts import _options
from cardrules.hearts._actions import UNSEEN_PASS, Moon, Pass
from cardrules.hearts._endings import could_end_with
from cardrules.hearts._logs import is_pass, passers, rebuilt_hands, size_of, unrecorded_passers
from cardrules.hearts._play import Agreed, Duties, agreed_on
from cardrules.hearts._scoring import match_winners, next_opener, total_after


def _agreed(log: Log) -> Agreed:
    return agreed_on(log.rules, log.start, log.fields)


def _with_passes(log: Log) -> list[Log]:
    """Return the log with the passes that it leaves out, in each way that it may have."""
    if not log.steps or not _agreed(log).seats_on:
        return [log]
    if not (is_pass(log.steps[0][1]) or any(log.hands) or "after_pass" in log.fields):
        return [attrs.evolve(log, fields={**log.fields, "after_pass": True})]  # the plays alone
    hand_size = log.game.dealing.hand_sizes(log.rules, log.start)[0]
    return [
        attrs.evolve(
            log,
            steps=(*[(seat, UNSEEN_PASS) for seat in seats], *log.steps),
            supplied=frozenset(range(len(seats))),
        )
        for seats in unrecorded_passers(log, hand_size)
    ]


def _face_up(action: Action) -> Action:
    """Return a pass of as many cards as a face-down one. It is refused whichever they are."""
    if isinstance(action, Hidden) and is_pass(action):
        return Pass(list(FRENCH)[: size_of(action)])
    return action


class Detective(TrickDetective):
    """Each seat has a place for the cards that it kept, and one for those that it passed."""

    is_exact = True
    usual_fields = MappingProxyType({"after_pass": (True,), "direction": _options.DIRECTIONS})

    def __init__(self, log: Log, dice: Dice) -> None:
        self._seats_on = _agreed(log).seats_on
        self._passes = passers(log) if self._seats_on else {}
        self._has_begun = not self._seats_on or len(self._passes) == len(log.hands)
        super().__init__(log, dice)

    @classmethod
    @override
    def duties(cls, log: Log) -> Duties:
        return _agreed(log).duties

    @classmethod
    @override
    def openings(cls, log: Log) -> list[Log]:
        if log.start.opener is not None:
            return _with_passes(attrs.evolve(log, leader=log.start.opener))
        return [led for passed in _with_passes(log) for led in possible_leaders(passed)]

    @classmethod
    @override
    def rebuilt(cls, log: Log) -> Guess | None:
        hands = None if log.leader is None else rebuilt_hands(log, _agreed(log), log.leader)
        return None if hands is None else Guess(hands, log.fields, log.steps)

    @classmethod
    @override
    def could_score(cls, log: Log, points: Sequence[int | None]) -> bool:
        piles, plays = [0] * len(log.hands), cls.plays(log)
        if plays:  # whoever plays after a trick has won it, so one more card is supposed
            steps = [*log.steps[: plays[-1].step + 1], (None, log.steps[plays[0].step][1])]
            plays = cls.plays(attrs.evolve(log, steps=tuple(steps)))
        for before, play in itertools.pairwise(plays):
            piles[play.seat] |= without(play.taken, before.taken)
        moons = [log.rules.moon]
        if log.rules.moon == "choice":
            moons = [action.choice for _, action in log.steps if isinstance(action, Moon)]
        return could_end_with(points, piles, log.rules, moons or ["add", "subtract"])

    @classmethod
    @override
    def scores_after(cls, log: Log, points: Sequence[int] | None) -> tuple[int, ...]:
        scores: tuple[int, ...] = log.start.scores
        pairs = zip(scores, points or [0] * len(scores), strict=True)
        return tuple(total_after(score, scored, log.rules) for score, scored in pairs)

    @classmethod
    @override
    def points_for(cls, log: Log, totals: Sequence[int | None]) -> list[tuple[int | None, ...]]:
        choices: list[Sequence[int | None]] = []
        for score, total in zip(log.start.scores, totals, strict=True):
            if total is None:
                choices.append([None])
            else:
                tried = dict.fromkeys([total - score, log.rules.target - score])
                choices.append([n for n in tried if total_after(score, n, log.rules) == total])
        return list(itertools.product(*choices))

    @classmethod
    @override
    def ends_match(cls, log: Log, points: Sequence[int]) -> bool:
        return bool(match_winners(cls.scores_after(log, points), log.start.deal_number, log.rules))

    @classmethod
    @override
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: object) -> list[Start]:
        opener = next_opener(log.start.opener, log.rules)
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
            add(Clue(step, seat, log.steps[step][1].cards.mask, self._passed_by(seat)))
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
        steps = [(seat, _face_up(action)) for seat, action in self.log.steps]
        for seat, step in self._passes.items():
            if isinstance(self.log.steps[step][1], Hidden):
                steps[step] = seat, Pass(FRENCH.from_mask(passed[seat]))
        hands = self.as_sets([a | b for a, b in zip(kept, passed, strict=True)])
        return Guess(hands, self.log.fields, tuple(steps))

    @override
    def knows_points(self) -> bool:
        return True
