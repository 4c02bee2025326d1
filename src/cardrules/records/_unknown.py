"""Checks a deal with unknown cards, by looking for cards under which it is legal.

A deal is called invalid only on proof: clues that contradict each other, or a refusal that
no other guess could escape. Failing to find a fit proves nothing, and is reported as
unchecked.
"""

import attrs

from cardrules._errors import DealError
from cardrules.cards import Dice
from cardrules.core._given import check_hands
from cardrules.deduction._clues import Contradiction
from cardrules.deduction._detective import Detective, Log
from cardrules.records._deal import RecordedDeal
from cardrules.records._faults import POINTS_DO_NOT_BALANCE, Fault, broken
from cardrules.records._origin import Finding, Origin, either, fault_in
from cardrules.records._replay import Replay

_MOST_GUESSES = 300


def check_unknown(
    origin: Origin, deal: RecordedDeal, must_end: bool, defaulted: frozenset[str]
) -> Finding:
    """Return what can be told of a deal whose cards are not all recorded."""
    game, steps = origin.game, tuple(deal.steps)
    log = Log(
        game, origin.rules, origin.start, deal.hands, deal.fields, steps, deal.sizes, defaulted
    )
    openings = (
        game.detective().openings(log)
        if len(deal.hands) == game.dealing.players(log.rules)
        else [log]
    )
    return either(
        [
            _Inquiry(origin.starting(opening.start), opening, deal, must_end).run()
            for opening in openings
        ]
    )


class _Inquiry:
    """The search for cards that fit one deal, opened in one way."""

    def __init__(self, origin: Origin, log: Log, deal: RecordedDeal, must_end: bool) -> None:
        self.origin = origin
        self.log = log
        self.deal = deal
        self.must_end = must_end
        self.dice = Dice("", "validate")

    def run(self) -> Finding:
        log = self.log
        try:
            check_hands(log.game, log.rules, log.start, log.hands, log.sizes)
            log.game.dealing.check_fields(log.rules, log.hands, log.fields)
        except DealError as error:
            return Finding(Fault("impossible_deal", str(error)))
        detective = self._detective()
        reach = guesses = 0
        while guesses < _MOST_GUESSES:
            replay = self._replay(detective)
            contradiction, violation = detective.contradiction, replay.violation
            if contradiction is not None and _reaches(replay, contradiction):
                break
            if violation is None:
                return self._fitted(detective, replay)
            if violation._refusal.rests_on != "table" and self._learns_seats(replay):
                detective = self._detective()
            elif detective.is_sure(replay.seat or 0, violation):
                state = None if any(detective.unsure) else replay.state
                return Finding(fault_in(replay, None), len(replay.seats), state)
            else:
                guesses += 1
            reach = max(reach, len(replay.seats))
        if detective.contradiction is not None:
            return _contradicted(detective.contradiction, len(log.steps))
        what = f"action {reach + 1} and what follows" if reach < len(log.steps) else "its ending"
        return self._unscored(detective, reach, None, f"{what} could not be checked")

    def _detective(self) -> Detective:
        detective: Detective = self.log.game.detective()(self.log, self.dice)
        return detective

    def _replay(self, detective: Detective) -> Replay:
        guess = detective.guess()
        pairs = zip(self.deal.steps, guess.steps, strict=True)
        steps = [(seat, action) for (seat, _), (_, action) in pairs]
        return Replay(self.origin.begin(guess.hands, guess.fields), steps, self.must_end)

    def _learns_seats(self, replay: Replay) -> bool:
        """Give the log the seats that the replay found for its steps; say whether any is new."""
        seats = replay.seats if replay.seat is None else [*replay.seats, replay.seat]
        known = self.log.steps[: len(seats)]
        if all(seat is not None for seat, _ in known):
            return False
        steps = [(seat, action) for seat, (_, action) in zip(seats, known, strict=True)]
        self.log = attrs.evolve(self.log, steps=(*steps, *self.log.steps[len(seats) :]))
        return True

    def _fitted(self, detective: Detective, replay: Replay) -> Finding:
        reach, end = len(replay.seats), replay.state
        if any(detective.unsure) and self._learns_seats(replay):
            detective = self._detective()
        if replay.is_cut_short:
            what = f"action {reach + 1} hides a card, so it and what follows could not be checked"
            return self._unscored(detective, reach, None, what)
        if not any(detective.unsure):
            return Finding(fault_in(replay, self.deal.points), reach, end)
        if end.is_deal_over and not detective.knows_points():
            return self._unscored(detective, reach, end, "the points could not be worked out")
        fault = fault_in(replay, self.deal.points)
        return Finding(fault, reach, None, end, unchecked=_unknown_hands(detective))

    def _unscored(self, detective: Detective, reach: int, end: object, what: str) -> Finding:
        points = self.deal.points
        if points is not None and self.log.game.zero_sum and sum(points) != 0:
            return Finding(broken(POINTS_DO_NOT_BALANCE(claimed=points)), reach)
        starts = detective.starts_after(self.log, points, end)
        return Finding(None, reach, None, None, starts, [*_unknown_hands(detective), what])


def _unknown_hands(detective: Detective) -> list[str]:
    seats = [str(seat) for seat, cards in enumerate(detective.unsure) if cards]
    whose = f"seat {seats[0]}" if len(seats) == 1 else f"seats {', '.join(seats)}"
    return [f"the rules that turn on the unknown cards of {whose} could not be checked"] * bool(
        seats
    )


def _reaches(replay: Replay, contradiction: Contradiction) -> bool:
    """Say whether a replay meets nothing plainly illegal up to a contradiction."""
    step, violation = contradiction.clue.step, replay.violation
    if violation is None or len(replay.seats) > step:
        return True
    return len(replay.seats) == step and violation._refusal.rests_on != "table"


def _contradicted(found: Contradiction, steps: int) -> Finding:
    """Return the fault in a contradiction, naming both actions where it lies between two."""
    clue, earlier = found.clue, found.earlier
    step = clue.step if clue.step < steps else None
    fault = broken(found.violation, step, clue.seat)
    if earlier is not None and earlier.step >= 0 and earlier.step != clue.step:
        if earlier.violation is not None:
            fault = broken(earlier.violation, earlier.step, earlier.seat)
            fault.message += f" at action {earlier.step + 1}, since seat {clue.seat} has"
            fault.message += f" {found.cards} at action {clue.step + 1}"
        else:
            fault.message += f" at action {clue.step + 1}: see {found.cards} from seat"
            fault.message += f" {earlier.seat} at action {earlier.step + 1}"
    return Finding(fault, clue.step)
