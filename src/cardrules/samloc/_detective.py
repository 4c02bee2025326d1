"""What the actions of Sâm lốc tell about unseen cards."""

import itertools
from collections.abc import Mapping, Sequence
from typing import ClassVar

import attrs
from typing_extensions import override

from cardrules import core, deduction
from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import count, together, without
from cardrules.core import NO_DEAL_FITS, Violation, cards_used
from cardrules.deduction import Guess, Log
from cardrules.samloc._combinations import power_of
from cardrules.samloc._filling import Filling
from cardrules.samloc._opening import (
    NO_WIN,
    NOBODY,
    Agreed,
    agreed_on,
    instant_win,
    leader_by_right,
    next_start,
    what_matters,
)
from cardrules.samloc._options import LOW_TO_HIGH
from cardrules.samloc._outcomes import Claim, Outcome, could_settle, outcomes
from cardrules.samloc._play import Table
from cardrules.samloc._readings import Reading, readings
from cardrules.samloc._refusals import INSTANT_WIN_FIRST, LOWEST_CARD_MISSING, OPENING_CARD_MISSING
from cardrules.samloc._scoring import ending_of
from cardrules.samloc._state import State

_TRIES = 60


@attrs.frozen
class ReadLog(Log):
    """A log under one ``reading``, which names its seats."""

    reading: Reading = attrs.field(kw_only=True)


def _read_as(log: Log, reading: Reading) -> ReadLog:
    steps = [(seat, step[1]) for seat, step in zip(reading.seats, log.steps, strict=False)]
    fields = {**attrs.asdict(log, recurse=False), "steps": (*steps, *log.steps[len(steps) :])}
    return ReadLog(**fields, reading=reading)


def _outcomes(log: Log, points: Claim) -> tuple[Outcome, ...]:
    if not isinstance(log, ReadLog):
        return outcomes(log.rules, tuple(points), NOBODY, False)
    table = log.reading.table
    has_begun = table.asking is None and table.agreed.leader != NOBODY
    return outcomes(log.rules, tuple(points), table.caller, has_begun)


class Detective(deduction.Detective):
    """A pass tells nothing, so the clues are the cards played and how the deal opened.

    The cards decide who opens, so each possible opener has a log of its own.
    """

    usual_fields: ClassVar[Mapping[str, Sequence[object]]] = {"opening": (True,)}

    def __init__(self, log: Log, dice: Dice) -> None:
        self._reading = log.reading if isinstance(log, ReadLog) else None
        self._known = [hand.mask for hand in log.hands]
        self._opening_card = 0
        self._opens_as_read = True
        super().__init__(log, dice)

    @classmethod
    @override
    def openings(cls, log: Log) -> list[Log]:
        found = readings(log) if log.steps else []
        return [_read_as(log, reading) for reading in found] or [log]

    @classmethod
    @override
    def could_score(cls, log: Log, points: Claim) -> bool:
        if isinstance(log, ReadLog) and log.reading.table.is_over:
            return could_settle(log.reading.table, log.reading.known, points)
        return bool(_outcomes(log, points))

    @classmethod
    @override
    def starts_after(
        cls, log: Log, points: Sequence[int] | None, end: State | None
    ) -> list[core.Start]:
        scores = cls.scores_after(log, points)
        if end is not None:
            return [attrs.evolve(end.hook_next_start(), scores=scores)]
        starts = []
        for winner, had_sam, seats in _outcomes(log, points or [None] * len(scores)):
            seats = seats if log.rules.cong_leads else ()
            for size in range(len(seats) + 1):
                for cong in itertools.combinations(seats, size):
                    starts.append(next_start(log.rules, log.start, scores, winner, had_sam, cong))
        return [what_matters(log.rules, start) for start in starts]

    @override
    def gather(self) -> None:
        self.gather_hands()
        reading = self._reading
        if reading is None:
            return
        read = len(reading.seats)
        for step, seat, action in self.steps():
            if step <= read and (cards := cards_used(action)):
                is_first = not self.gone and step < read and reading.table.caller == NOBODY
                self.played(step, seat, cards, 1 << seat)
                self._note_play(reading.table.agreed, step, seat, cards, is_first)
        if reading.refusal is not None:
            given = self.log.steps[read][0]
            self.refute(read, reading.table.turn if given is None else given, reading.refusal)

    def _note_play(self, agreed: Agreed, step: int, seat: int, cards: int, is_first: bool) -> None:
        """Note that a seat held some cards, unless the deal could not then have opened so."""
        known, opening_card = list(self._known), self._opening_card
        known[seat] = together(known[seat], cards)
        if is_first:
            opening_card = Table(agreed, seat).card_owed(cards)
        if is_first and opening_card:
            for card in LOW_TO_HIGH[: power_of(opening_card)]:
                everywhere = (1 << self.players) - 1
                is_told = count(known[seat]) == 10 and card.mask & known[seat]
                why = OPENING_CARD_MISSING(card=card) if is_told else LOWEST_CARD_MISSING()
                self.lacked(step, seat, card.mask, everywhere, why)
        if agreed.rules.instant_wins and instant_win(known[seat], agreed.climbing) != NO_WIN:
            self.refute(step, seat, INSTANT_WIN_FIRST(turn=seat))
        if not Filling(agreed, known, opening_card).is_possible():
            self.refute(step, seat, NO_DEAL_FITS())
        self._known, self._opening_card = known, opening_card

    @override
    def guess(self) -> Guess:
        if self._reading is None:
            return super().guess()
        log, agreed = self.log, self._reading.table.agreed
        by_right = leader_by_right(log.rules, log.start, log.fields)
        for _ in range(_TRIES if self._opens_as_read else 1):
            masks = Filling(agreed, self._with_a_win(agreed), self._opening_card).draw(self.dice)
            if masks and agreed_on(log.rules, by_right, hands := self.as_sets(masks)).is_as(agreed):
                self._opens_as_read = True
                return Guess(hands, log.fields, log.steps)
        self._opens_as_read = False
        return super().guess()

    def _with_a_win(self, agreed: Agreed) -> list[int]:
        """Return the known cards, with few more that make any instant winner's hand win."""
        known, seat = list(self._known), agreed.instant_winner
        if seat != NOBODY:
            unseen = FRENCH.from_mask(without(FRENCH.mask, sum(known)))
            hand = together(known[seat], unseen.mask)
            least = self.dice.below(instant_win(hand, agreed.climbing) + 1)
            for card in self.dice.shuffle(list(unseen)):
                if instant_win(without(hand, card.mask), agreed.climbing) >= least:
                    hand = without(hand, card.mask)
            known[seat] = hand if count(hand) <= 10 else known[seat]
        return known

    @override
    def is_sure(self, seat: int, violation: Violation) -> bool:
        return (self._opens_as_read or not any(self.unsure)) and super().is_sure(seat, violation)

    @override
    def knows_points(self) -> bool:
        end = None if self._reading is None else self._reading.table
        is_public = end is not None and end.is_over and ending_of(end) != "out"
        return is_public or super().knows_points()
