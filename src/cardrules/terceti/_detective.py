"""What the actions of Terceti tell about unseen cards, and which points it could have scored."""

import functools
import itertools
from collections.abc import Iterator, Sequence

import attrs

from cardrules.cards import Dice
from cardrules.cards.masks import ranks_held, suits_of
from cardrules.core import PASS, Hidden, Start, Violation
from cardrules.core._action import Pass
from cardrules.core._refusals import NO_DEAL_FITS
from cardrules.deduction._detective import Claim, Log
from cardrules.deduction._detectives import TrickDetective, possible_leaders
from cardrules.deduction._following import Deed, turns
from cardrules.deduction._layout import Layout
from cardrules.terceti import _refusals as refuse, _scoring as scoring
from cardrules.terceti._actions import Ask, Declare
from cardrules.terceti._needs import LEAST_DECLARED, Calls, Need, latest, meet
from cardrules.terceti._options import OPENING_CARD
from cardrules.terceti._scoring import ALL_CARD_POINTS, MOST_POINTS, Pair, Race, claim_of, only_for

_WHATEVER_WAS_DECLARED = ("not_your_turn", "cercar_not_first_card", "not_declaring")
_WHATEVER_WAS_HELD = ("card_repeated", "no_such_seat")
_OUT_OF_TIME = {Pass: refuse.NOTHING_TO_PASS, Declare: refuse.NOT_DECLARING, Ask: refuse.NOT_ASKING}
_TOO_SOON = "deal_unfinished"
_TOO_LATE = ("deal_over", "match_over")
_OUT_OF_ROUND = ("nothing_to_pass", "not_asking", "wrong_declarer", "already_answered", "not_asked")

_AGAINST = {
    0: [0, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 19, 21],
    3: [3, 4, 6, 7, 8, 9, 10, 11, 12, 18],
    4: [4, 6, 7, 8],
    6: [6, 7, 9],
}
DECLARABLE = frozenset(both for x, ys in _AGAINST.items() for y in ys for both in ((x, y), (y, x)))
"""Every two totals that the pairs can declare against each other in one deal."""

_MOST_FOR_A_TRICK = 4
_CARD_POINTS = [(a, b) for a in range(ALL_CARD_POINTS + 1) for b in range(ALL_CARD_POINTS + 1 - a)]


@attrs.frozen
class Between:
    """The ``least`` and the ``most`` that each pair may have made."""

    least: Pair = (0, 0)
    most: Pair = (MOST_POINTS, MOST_POINTS)

    def allows(self, points: Pair) -> bool:
        """Say whether both pairs' *points* lie within bounds."""
        return all(self.least[pair] <= points[pair] <= self.most[pair] for pair in range(2))


def _could_score(race: Race, points: Claim, declared: Between, cards: Between) -> bool:
    """Say whether a deal could score *points*, where ``None`` may be any."""
    stated = [set(points[pair::2]) - {None} for pair in range(2)]
    if any(len(numbers) > 1 for numbers in stated):
        return False
    first, second = [[n for n in range(MOST_POINTS + 1) if known <= {n}] for known in stated]
    return any(
        cards.allows(made) and _could_end(race, told, made) and race.counted(told, made) == scored
        for scored in itertools.product(first, second)
        for told in filter(declared.allows, DECLARABLE)
        for made in _card_points_for(scored, told)
    )


def _card_points_for(scored: Pair, declared: Pair) -> Iterator[Pair]:
    """Yield the card points that make a score with declarations, without them, or uncounted."""
    yield scored[0] - declared[0], scored[1] - declared[1]
    yield scored
    if scored == declared:
        yield from _CARD_POINTS


def _could_end(race: Race, declared: Pair, cards: Pair) -> bool:
    """Say whether a deal might end with these points made, having stopped no sooner."""
    if sum(cards) == ALL_CARD_POINTS:
        most = _MOST_FOR_A_TRICK + 1
    elif sum(cards) < ALL_CARD_POINTS and race.stops_at(declared, cards):
        most = _MOST_FOR_A_TRICK
    else:
        return False
    earlier = (
        scoring.added(cards, only_for(pair, -min(most, scoring.share(cards, pair))))
        for pair in range(2)
    )
    return any(before == (0, 0) or not race.stops_at(declared, before) for before in earlier)


def _races(log: Log) -> list[Race]:
    """Return the race under each seat that may be mà."""
    ma = log.start.opener if log.leader is None else log.leader
    return [Race(log.rules, log.start, seat) for seat in (range(4) if ma is None else [ma])]


def _is_whole(log: Log) -> bool:
    """Say whether the log of a finished deal has every card that was played."""
    return bool(log.steps) and not any(isinstance(action, Hidden) for _, action in log.steps)


class Detective(TrickDetective):
    """The play gives exact clues. What an unseen hand declared has to be guessed.

    It bears on when the deal stops, and on who may be asked. So a refusal stands only if the
    guess was as kind to the record as any could be.
    """

    scores_bear_on_play = True

    @classmethod
    def plays(cls, log: Log) -> list[Deed]:
        """Nothing that follows a call out of its time is a clue."""
        stray = Calls(log, _races(log)[0]).stray
        return super().plays(attrs.evolve(log, steps=log.steps[:stray]))

    @classmethod
    def openings(cls, log: Log) -> list[Log]:
        if log.start.opener is not None:
            return [attrs.evolve(log, leader=log.start.opener)]
        leaders = [led.leader for led in possible_leaders(log) if led.leader is not None]
        holders = [seat for seat, hand in enumerate(log.hands) if OPENING_CARD in hand]
        seats = holders[:1] or leaders or range(4)
        return [attrs.evolve(log, leader=seat) for seat in seats]

    @classmethod
    def could_score(cls, log: Log, points: Claim) -> bool:
        bounds = cls(log, Dice("", "points"))._bounds() if log.steps else (Between(), Between())
        return any(_could_score(race, points, *bounds) for race in _races(log))

    @classmethod
    def ends_match(cls, log: Log, points: Sequence[int]) -> bool:
        return all(race.match_winners((points[0], points[1])) for race in _races(log))

    @classmethod
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: object) -> list[Start]:
        if points is None and not _is_whole(log):
            return []
        starts: list[Start] = []
        for race in _races(log):
            # With every play seen, only a deal that stopped at the target leaves cards unknown.
            either_wins = [only_for(pair, scoring.share(race.needed, pair)) for pair in range(2)]
            outcomes = either_wins if points is None else [(points[0], points[1])]
            starts += [race.next_start(each) for each in outcomes if not race.match_winners(each)]
        return starts

    def gather(self) -> None:
        self._race = _races(self.log)[0]
        calls = Calls(self.log, self._race)
        self._calls = calls.needs
        self._needs = latest(self._calls)
        self._guessed: Sequence[int] = ()
        ma = self._race.ma
        plays, table = turns(self.log.steps[: calls.stray], self.first_lead(self.log, ma))
        self._plays, self._card_points = plays, scoring.whole_points(table.thirds)
        self.gather_hands()
        if self.log.start.opener is None:
            self.opens(plays[0].step if plays else 0, ma, OPENING_CARD, 1 << ma)
        if plays and plays[0].move.detail:
            step, card = plays[0].step, plays[0].move.mask
            barring = suits_of(card) & scoring.TOP_CARDS
            violation = plays[0].table.why_not_search(ma, barring | card, card)
            self.lacked(step, ma, barring, 1 << ma, violation)
        self.gather_plays([1 << seat for seat in range(4)])
        if meet(self.clues.legal, self._needs, self.dice) is None:
            self._refute_a_call()
            self._refute_what_followed()
        if calls.stray is not None:
            self._refute_its_time(calls.stray)

    def _refute_its_time(self, step: int) -> None:
        seat, call = self._seat_at(step), self.log.steps[step][1]
        rule = _OUT_OF_TIME[type(call)]
        self.refute(step, seat, rule(seat=seat) if call == PASS else rule())

    def _refute_a_call(self) -> None:
        """Refute the first call that the cards shown rule out, if they do one."""
        for at, need in enumerate(self._calls):
            before = self._calls[:at]
            if self._could_show([*before, need]):
                continue
            step, seat = need.step, need.declarer
            if need.has_tercet:
                unasked = attrs.evolve(need, asker=None)
                if need.asker is not None and self._could_show([*before, unasked]):
                    self.refute(step, need.asker, refuse.HOLDS_MISSING_CARD(seat=need.asker))
                self._refute_its_time(step)
            if self._could_show([*before, Need(step, seat)]):
                self.refute(step, seat, refuse.DECLARATION_TOO_SMALL(seat=seat, needed=need.points))
            self.refute(step, seat, refuse.NOTHING_TO_DECLARE(seat=seat))

    def _could_show(self, calls: Sequence[Need]) -> bool:
        return meet(self.clues.shown, latest(calls), self.dice) is not None

    def _refute_what_followed(self) -> None:
        """Refute the action after which the calls and the duties of play cannot both be met."""
        last = len(self.log.steps) - 1
        shorter = Detective(attrs.evolve(self.log, steps=self.log.steps[:last]), self.dice)
        if shorter.contradiction is not None:
            raise shorter.contradiction
        self.refute(last, self._seat_at(last), NO_DEAL_FITS())

    def _seat_at(self, step: int) -> int:
        """Return the seat of a step: as given, or else that of the latest play or call before."""
        seats = {-1: self._race.ma} | {play.step: play.seat for play in self._plays}
        seats |= {call.step: (call.declarer + call.has_tercet) % 4 for call in self._calls}
        named = self.log.steps[step][0]
        return seats[max(at for at in seats if at <= step)] if named is None else named

    @functools.cached_property
    def _possible_needs(self) -> list[Need]:
        """The needs of as many of the first calls as some deal meets."""
        calls = list(self._calls)
        while self.contradiction and meet(self.clues.legal, latest(calls), self.dice) is None:
            calls.pop()
        return latest(calls)

    def supposed(self) -> Layout:
        """Give the declarers just what they need, or a tercet each, or a good deal more."""
        style, layout = self.dice.below(3), self.clues.legal
        layout = meet(layout, self._possible_needs, self.dice) or layout
        for need in self.dice.shuffle(list(self._needs)) if style else ():
            points = LEAST_DECLARED + self.dice.below(
                1 + self.dice.below(scoring.MOST_DECLARED - 2)
            )
            tercet = Need(0, need.declarer, has_tercet=True)
            more = Need(0, need.declarer, points) if style == 1 else tercet
            layout = meet(layout, [more], self.dice) or layout
        return layout

    def arrange(self, holds: Sequence[int]) -> Log:
        self._guessed = list(holds)
        return super().arrange(holds)

    def _dealt(self, seat: int) -> tuple[int, int]:
        """Return the top cards that *seat* was surely dealt, and those that it may have been."""
        most = self.clues.shown.possible()[seat] & scoring.TOP_CARDS
        return most & ~self.unsure[seat], most

    def _declared(self, hands: Sequence[int]) -> Pair:
        points = 0, 0
        for need in self._needs:
            said = max(scoring.worth(claim_of(hands[need.declarer])), need.points, LEAST_DECLARED)
            points = scoring.added(points, only_for(need.declarer, said))
        return points

    def _bounds(self) -> tuple[Between, Between]:
        """Return what each pair may have declared, and made in cards, if the deal is finished."""
        least, most = map(self._declared, zip(*map(self._dealt, range(4)), strict=True))
        plays, any_more = self._plays, (MOST_POINTS, MOST_POINTS)
        cards, is_whole = self._card_points, _is_whole(self.log) and len(plays) < 40
        return (
            Between(least, most if is_whole or len(plays) > 4 else any_more),
            Between(cards, cards if is_whole else any_more),
        )

    def knows_points(self) -> bool:
        dealt = [self._dealt(need.declarer) for need in self._needs]
        return all(claim_of(least) == claim_of(most) for least, most in dealt)

    def is_sure(self, seat: int, violation: Violation) -> bool:
        code, race = violation.code, self._race
        if code in _WHATEVER_WAS_DECLARED + _WHATEVER_WAS_HELD:
            return True
        if code == refuse.NOTHING_TO_DECLARE.code:
            return not claim_of(self._dealt(seat)[1])
        if self.knows_points():
            return super().is_sure(seat, violation)
        if code in _OUT_OF_ROUND:
            return all(self._was_given_any_tercet(need.declarer) for need in self._needs)
        declared = self._bounds()[0]
        if code == _TOO_SOON:
            return not any(map(self._stops_last, filter(declared.allows, DECLARABLE)))
        if code in _TOO_LATE:
            is_least = self._declared(self._guessed) == declared.least
            return is_least or race.play_out or not race.declarations_first
        return False

    def _stops_last(self, declared: Pair) -> bool:
        """Say whether, with these declarations, the deal would stop where the log does."""
        race, plays = self._race, self._plays
        if len(plays) <= 4:
            has_gone_on = any(need.has_tercet for need in self._needs)
        else:
            before = plays[-4].table.card_points()
            has_gone_on = len(plays) % 4 > 0 or race.stops_at(declared, before)
        return not has_gone_on and race.stops_at(declared, self._card_points)

    def _was_given_any_tercet(self, seat: int) -> bool:
        """Say whether the last guess gave *seat* a tercet, or none could."""
        least, most = self._dealt(seat)
        might = ranks_held(most, 3) & ~ranks_held(least, 4)
        return bool(scoring.tercet_cards(claim_of(self._guessed[seat]))) or not might
