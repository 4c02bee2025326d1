"""What the actions of Sâm lốc tell about unseen cards, and who may have opened or taken them."""

import itertools
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

import attrs

from cardrules.cards import FRENCH, Dice
from cardrules.cards.masks import count
from cardrules.core import PASS, Action, Hidden, Violation, seats_from
from cardrules.core._moving import refusal, table_after, tell
from cardrules.core._refusals import NO_DEAL_FITS
from cardrules.deduction._detective import Claim, Log, LoggedStep
from cardrules.deduction._detectives import LogDetective, Respelling
from cardrules.samloc._actions import SAM, InstantWin
from cardrules.samloc._combinations import CARDS_BY_POWER, NO_WIN, instant_win
from cardrules.samloc._options import LOW_TO_HIGH, Start
from cardrules.samloc._outcomes import Outcome, could_settle, outcomes
from cardrules.samloc._play import SamLoc
from cardrules.samloc._refusals import INSTANT_WIN_FIRST, LOWEST_CARD_MISSING, OPENING_CARD_MISSING
from cardrules.samloc._sampling import Filling
from cardrules.samloc._scoring import NOBODY, next_leader, streaks_after
from cardrules.samloc._state import State

_TRIES = 60


@attrs.frozen
class Reading:
    """The ``table`` after the steps that have these ``seats``, which show the cards ``known``.

    With a ``refusal``, no seat could take the next step, whatever it held.
    """

    table: SamLoc
    known: tuple[int, ...]
    seats: tuple[int, ...] = ()
    refusal: Violation | None = None

    def after(self, seat: int, action: Action) -> "Reading | Violation":
        """Return the reading in which *seat* takes the next step, after any silent passes."""
        cards, table, why = action.mask, self.table, None
        hand = self.known[seat] | cards
        in_reach = self.known[seat] & ~table.gone | FRENCH.mask & ~sum(self.known)
        while not table.is_over and not cards & ~in_reach and count(hand) <= 10:
            why = refusal(table, seat, cards, action)
            if why is None:
                known = (*self.known[:seat], hand, *self.known[seat + 1 :])
                return Reading(table_after(table, seat, action), known, (*self.seats, seat))
            if not table._may_be_silent():
                break
            table = table_after(table, table.turn, PASS)
        return why or NO_DEAL_FITS()

    def seats_for(self, given: int | None, action: Action) -> Sequence[int]:
        """Return whose a step may be. Calls, and four pairs, need not be those of ``turn``."""
        table, players = self.table, len(self.known)
        if given is not None:
            return [given] if 0 <= given < players else []
        is_free = table._may_be_silent() or count(action.mask) == 8
        return seats_from(table.turn, players) if is_free else [table.turn]

    def position(self) -> Hashable:
        """Return what is equal for readings of the same steps that it is no use to tell apart."""
        table = self.table
        return self.known, table.leader, table.turn, table.out, table.caller, table.awaited


def _opened(log: Log, leader: int, winner: int) -> SamLoc:
    table: SamLoc = log.blank_table()
    tell(table, (leader, winner))
    return table


def _openings(log: Log) -> Iterator[SamLoc]:
    """Yield each way to open that the known hands allow, and that could fit the first step."""
    rules, known = log.rules, [hand.mask for hand in log.hands]
    usual = [_opened(log, seat, NOBODY) for seat in range(rules.players)]
    climbing, unseen = usual[0].climbing, FRENCH.mask & ~sum(known)
    kinds = [instant_win(cards, climbing) if rules.instant_wins else NO_WIN for cards in known]
    is_shown = rules.instant_wins and isinstance(log.steps[0][1], InstantWin)
    for seat, cards in enumerate(known):
        could_grow = is_shown and count(cards) < 10
        at_best = instant_win(cards | unseen, climbing) if could_grow else kinds[seat]
        if at_best != NO_WIN and at_best >= max(kinds):
            yield _opened(log, NOBODY, seat)
    for table in usual if max(kinds) == NO_WIN else ():
        if table.by_right() in (None, table.leader) and Filling(table, known, 0).is_possible():
            yield table


def _readings(log: Log) -> list[Reading]:
    """Return every way to read a log that has steps, as far as each goes or a card is hidden."""
    known = tuple(hand.mask for hand in log.hands)
    going = [Reading(table, known) for table in _openings(log)]
    stuck: list[Reading] = []
    for given, action in log.steps:
        if isinstance(action, Hidden):
            break
        onward: dict[Hashable, Reading] = {}
        failed = []
        for reading in going:
            afters = [reading.after(seat, action) for seat in reading.seats_for(given, action)]
            taken = [after for after in afters if isinstance(after, Reading)]
            for after in taken:
                onward.setdefault(after.position(), after)
            if not taken:
                whys = (why for why in afters if isinstance(why, Violation))
                failed.append(attrs.evolve(reading, refusal=next(whys, NO_DEAL_FITS())))
        # The refusal is most telling where it was the seat's turn. A wrong opener tells nothing.
        failed.sort(key=lambda reading: reading.table.turn != given)
        stuck += [reading for reading in failed if reading.table.gone or not onward]
        going = list(onward.values())
    return going + stuck


def _late_passes(table: SamLoc, steps: Sequence[LoggedStep]) -> list[int]:
    """Return the index of each pass that follows a sâm, by a seat that had yet to answer."""
    awaited = list(table._waiting()) if table.awaited else []
    has_called, late = False, []
    for at, (seat, action) in enumerate(steps[: len(awaited)]):
        is_answer = action == PASS or (action == SAM and not has_called)
        if not is_answer or (seat is not None and seat not in awaited):
            break
        awaited.remove(awaited[0] if seat is None else seat)
        late += [at] * has_called
        has_called = has_called or action == SAM
    return late


def _read_as(log: Log, reading: Reading) -> Log:
    """Return a log under one *reading*, which names its seats."""
    steps = [(seat, step[1]) for seat, step in zip(reading.seats, log.steps, strict=False)]
    return attrs.evolve(log, steps=(*steps, *log.steps[len(steps) :]), reading=reading)


def _outcomes(log: Log, points: Claim) -> tuple[Outcome, ...]:
    if log.reading is None:
        return outcomes(log.rules, tuple(points), NOBODY, False)
    table = log.reading.table
    has_begun = not table.awaited and table.leader != NOBODY
    return outcomes(log.rules, tuple(points), table.caller, has_begun)


class Detective(LogDetective):
    """A pass tells nothing, so the clues are the cards played and how the deal opened.

    The cards decide who opens, so each possible opener has a log of its own.
    """

    usual_fields: ClassVar[Mapping[str, Sequence[object]]] = {"opening": (True,)}

    def __init__(self, log: Log, dice: Dice) -> None:
        self._reading: Reading | None = log.reading
        self._known = [hand.mask for hand in log.hands]
        self._opening_card = 0
        self._opens_as_read = True
        super().__init__(log, dice)

    @classmethod
    def respelt(cls, log: Log) -> Respelling:
        """Some servers collect every answer, though the first sâm ends the round."""
        has_sam = any(action == SAM for _, action in log.steps[: len(log.hands)])
        ways = [_late_passes(table, log.steps) for table in (_openings(log) if has_sam else ())]
        late = max(ways, key=len, default=[])
        kept = [at for at in range(len(log.steps)) if at not in late]
        return Respelling([log.steps[at] for at in kept], kept)

    @classmethod
    def openings(cls, log: Log) -> list[Log]:
        found = _readings(log) if log.steps else []
        return [_read_as(log, reading) for reading in found] or [log]

    @classmethod
    def could_score(cls, log: Log, points: Claim) -> bool:
        if log.reading is not None and log.reading.table.is_over:
            return could_settle(log.reading.table, log.reading.known, points)
        return bool(_outcomes(log, points))

    @classmethod
    def starts_after(cls, log: Log, points: Sequence[int] | None, end: State | None) -> list[Any]:
        scores = cls.scores_after(log, points)
        if end is not None:
            return [end._table._next_start(scores)]
        rules, start, starts = log.rules, log.start, []
        for winner, had_sam, seats in _outcomes(log, points or [None] * len(scores)):
            leader = next_leader(rules, winner, had_sam)
            for size in range(len(seats) + 1 if rules.cong_leads else 1):
                for cong in itertools.combinations(seats, size):
                    streaks = streaks_after(start.cong_streaks, cong)
                    starts.append(Start(scores, start.deal_number + 1, leader, streaks))
        return [log.game._what_matters(rules, start) for start in starts]

    def gather(self) -> None:
        self.gather_hands()
        reading = self._reading
        if reading is None:
            return
        read = len(reading.seats)
        for step, seat, action in self.steps():
            if step <= read and (cards := action.mask):
                is_first = not self.gone and step < read and reading.table.caller == NOBODY
                self.played(step, seat, cards, 1 << seat)
                self._note_play(reading.table, step, seat, cards, is_first)
        if reading.refusal is not None:
            given = self.log.steps[read][0]
            self.refute(read, reading.table.turn if given is None else given, reading.refusal)

    def _note_play(self, table: SamLoc, step: int, seat: int, cards: int, is_first: bool) -> None:
        """Note that a seat held some cards, unless the deal could not then have opened so."""
        known, opening_card = list(self._known), self._opening_card
        known[seat] |= cards
        if is_first:
            opening_card = _opened(self.log, table.leader, table.instant_winner).card_owed(cards)
        if is_first and opening_card:
            for card in LOW_TO_HIGH[: CARDS_BY_POWER.index(opening_card)]:
                everywhere = (1 << self.players) - 1
                is_told = count(known[seat]) == 10 and card.mask & known[seat]
                why = OPENING_CARD_MISSING(card=card) if is_told else LOWEST_CARD_MISSING()
                self.lacked(step, seat, card.mask, everywhere, why)
        if table.rules.instant_wins and instant_win(known[seat], table.climbing) != NO_WIN:
            self.refute(step, seat, INSTANT_WIN_FIRST(turn=seat))
        if not Filling(table, known, opening_card).is_possible():
            self.refute(step, seat, NO_DEAL_FITS())
        self._known, self._opening_card = known, opening_card

    def guess(self) -> Log:
        if self._reading is None:
            return super().guess()
        log, table = self.log, self._reading.table
        for _ in range(_TRIES if self._opens_as_read else 1):
            secrets = Filling(table, self._with_a_win(table), self._opening_card).draw(self.dice)
            if secrets is not None:
                self._opens_as_read = True
                hands = self.as_sets([secrets.dealt(seat) for seat in range(self.players)])
                return attrs.evolve(log, hands=hands)
        self._opens_as_read = False
        return super().guess()

    def _with_a_win(self, table: SamLoc) -> list[int]:
        """Return the known cards, with few more that make any instant winner's hand win."""
        known, seat = list(self._known), table.instant_winner
        if seat != NOBODY:
            unseen = FRENCH.from_mask(FRENCH.mask & ~sum(known))
            hand = known[seat] | unseen.mask
            least = self.dice.below(instant_win(hand, table.climbing) + 1)
            for card in self.dice.shuffle(list(unseen)):
                if instant_win(hand & ~card.mask, table.climbing) >= least:
                    hand &= ~card.mask
            known[seat] = hand if count(hand) <= 10 else known[seat]
        return known

    def is_sure(self, seat: int, violation: Violation) -> bool:
        return (self._opens_as_read or not any(self.unsure)) and super().is_sure(seat, violation)

    def knows_points(self) -> bool:
        end = None if self._reading is None else self._reading.table
        is_public = end is not None and end.is_over and end.finish().ending() != "out"
        return is_public or super().knows_points()
