"""Checks a deal with unknown cards, by looking for cards under which it is legal.

A deal is called invalid only on proof: clues that contradict each other, or a refusal that
no other guess could escape. Failing to find a fit proves nothing, and is reported as
unchecked.
"""

from typing import Final

import attrs

from cardrules._errors import DealError
from cardrules.cards import Dice
from cardrules.core import State, Terms, Violation
from cardrules.core._dealing import check_fields, check_hands, check_held
from cardrules.deduction._detective import Contradiction, Detective, Log, outruns_stock
from cardrules.deduction._detectives import PositionDetective, detective_for
from cardrules.records._deal import RecordedDeal
from cardrules.records._faults import Fault, broken
from cardrules.records._findings import agreed_fault, score_by_claims
from cardrules.records._replay import Finding, Origin, Replay, false_claim

_MOST_GUESSES: Final = 300
_SECOND_OPINIONS: Final = 50
_RIVAL_GUESSES: Final = 24


class OutOfEffort(Exception):
    """A check has done all the work that it was allowed."""


class Effort:
    """How hard checks may try. Work is counted, not timed, so that every machine agrees.

    ``left`` is in actions replayed. ``gave_up`` is set when no guess fits a deal.
    """

    def __init__(self, most_guesses: int = _MOST_GUESSES, left: int | None = None) -> None:
        self.most_guesses: Final = most_guesses
        self.left = left
        self.gave_up = False

    def spend(self, actions: int) -> None:
        """Count the work of dealing, and of replaying some actions."""
        if self.left is not None:
            self.left -= 30 + actions
            if self.left < 0:
                raise OutOfEffort


def check_unknown(
    origin: Origin, log: Log, deal: RecordedDeal, effort: Effort, any_will_do: bool
) -> list[Finding]:
    """Return what can be told of a deal with unknown cards, for each way that it may have opened.

    If *any_will_do*, the first under which all is checked and right is the only one.
    """
    is_seated = len(deal.hands) == log.game.players(log.rules)
    findings = []
    for opening in (detective_for(log).openings(log) if is_seated else None) or [log]:
        finding = _Inquiry(origin, opening, deal, effort).run()
        if any_will_do and finding.fault is None and finding.state and not finding.unchecked:
            return [finding]
        findings.append(finding)
    return findings


class _Inquiry:
    """The search for cards that fit one deal, opened in one way."""

    def __init__(self, origin: Origin, log: Log, deal: RecordedDeal, effort: Effort) -> None:
        self.origin: Final = origin.starting(log.start)
        self.deal: Final = deal
        self.effort: Final = effort
        self.kind: Final = detective_for(log)
        self.opening: Final = log
        self.log = log
        self.dice: Dice | None = None
        self.replays = 0
        self.has_guessed = False

    def run(self) -> Finding:
        log = self.log
        try:
            terms = Terms(log.game, log.rules, log.start, log.fields)
            if self.deal.has_hands:
                check_hands(terms, log.hands, log.sizes)
            check_fields(terms, log.hands, log.fields)
            if terms.position is not None:
                check_held(log.blank_table(), [hand.mask for hand in log.hands])
        except DealError as error:
            return Finding(Fault("impossible_deal", str(error)))
        if self.deal.is_score_alone:
            return self._unscored(0, None, ["only its score is recorded"])
        try:
            finding = self._rebuild() or self._search()
            return self._proved(finding) if self.kind in (Detective, PositionDetective) else finding
        except DealError:  # a second opinion does not agree with a position
            return self._given_up(self._detective(), 0)

    def _proved(self, finding: Finding) -> Finding:
        """Return the finding of a game with no detective of its own, if its table bears it out."""
        if finding.fault is None:
            if finding.state is None or not outruns_stock(finding.state._table, self.log.fields):
                return finding
        else:
            detective = self._detective()
            guess = detective.guess()
            secrets = self.origin.begin(guess.hands, guess.fields)._secrets
            if detective.hands_only_shrink(secrets, finding.reach):
                return self._confirmed(finding) if self.has_guessed else finding
        return self._given_up(self._detective(), finding.reach)

    def _rebuild(self) -> Finding | None:
        """Check the deal as if its hands were given, where its actions show every card."""
        whole = self.kind.rebuilt(self.log)
        if whole is None:
            return None
        self.effort.spend(len(whole.steps))
        first, steps = self.origin.begin(whole.hands, whole.fields), list(whole.steps)
        replay = Replay(first, steps, self.deal.must_end, self.origin.in_place, notes_seats=False)
        return None if replay.is_cut_short else self._settled(replay, replay.state)

    def _confirmed(self, failure: Finding) -> Finding:
        """Return a failure if other guesses agree on it.

        A game with no detective of its own may let a hidden card say whose turn it is.
        """
        for _ in range(_SECOND_OPINIONS):
            self.log = self.opening
            other = self._search()
            if other.fault is None:
                return other
            if _place(other) != _place(failure) or self.replays > 10 * self.effort.most_guesses:
                return self._given_up(self._detective(), min(failure.reach, other.reach))
        return failure

    def _search(self) -> Finding:
        detective = self._detective()
        reach = guesses = 0
        while guesses < min(self.effort.most_guesses, detective.most_guesses):
            try:
                replay = self._replay(detective)
            except DealError:  # the guess does not agree with a position
                guesses += 1
                continue
            contradiction, violation = detective.contradiction, replay.violation
            if contradiction is not None and _reaches(replay, contradiction):
                break
            if violation is None:
                return self._fitted(detective, replay)
            if violation._refusal.rests_on != "table" and self._learns_seats(replay):
                detective = self._detective()
            elif detective.is_sure(replay.seat or 0, violation):
                if any(detective.unsure):
                    self.has_guessed = True
                    return self._refused(detective, replay, violation)
                return self._settled(replay, replay.state)
            else:
                guesses += 1
            reach = max(reach, replay.reach)
        if detective.contradiction is not None:
            return self._contradicted(detective.contradiction)
        return self._given_up(detective, reach)

    def _refused(self, detective: Detective, replay: Replay, violation: Violation) -> Finding:
        """Return the finding of a sure refusal, without any detail that other guesses change."""
        finding = self._settled(replay, None)
        is_detailed = any([name != "seat" for name in violation.params])
        is_seated = all([seat is not None for seat, _ in self.opening.steps[: replay.reach + 1]])
        # A search for suggestions, whose effort is limited, shows no message.
        if finding.fault and self.effort.left is None and (is_detailed or not is_seated):
            others = [self._replay(detective) for _ in range(_RIVAL_GUESSES)]
            rivals = [other.fault() for other in others if other.reach == replay.reach]
            finding.fault = agreed_fault(finding.fault, [rival for rival in rivals if rival])
        return finding

    def _given_up(self, detective: Detective, reach: int) -> Finding:
        self.effort.gave_up = True
        is_ending = reach >= len(self.log.steps)
        what = "its ending" if is_ending else f"action {self._number(reach)} and what follows"
        unchecked = [*_unknown_hands(detective), f"{what} could not be checked"]
        return self._unscored(reach, None, unchecked)

    def _recorded(self, step: int) -> int:
        """Return how many of the steps before this one the record has."""
        supplied = self.log.supplied
        return step - len([at for at in supplied if at < step]) if supplied else step

    def _number(self, step: int) -> int:
        at, indexes = self._recorded(step), self.log.indexes
        return (indexes[at] if at < len(indexes) else at) + 1

    def _placed(self, fault: Fault) -> Fault:
        """Return *fault* at the recorded action, if there is one, that its step comes to."""
        if fault.step is not None:
            step = self._recorded(fault.step)
            fault.step = step if step < self._recorded(len(self.log.steps)) else None
        return fault

    def _settled(self, replay: Replay, state: State | None) -> Finding:
        """Return the finding of a replay that every deal would share."""
        refusal = replay.fault()
        fault = false_claim(replay.state, self.deal, self.origin) if refusal is None else None
        reach = self._recorded(replay.reach)
        return Finding(fault if refusal is None else self._placed(refusal), reach, state)

    def _detective(self) -> Detective:
        self.dice = self.dice or Dice("", "validate")
        self.effort.spend(5 * len(self.log.steps) + 100)
        return self.kind(self.log, self.dice)

    def _replay(self, detective: Detective) -> Replay:
        self.effort.spend(len(self.log.steps) + 300)
        self.replays += 1
        guess = detective.guess()
        pairs = zip(self.opening.steps, guess.steps, strict=True)
        steps = [(seat, action) for (seat, _), (_, action) in pairs]
        first = self.origin.begin(guess.hands, guess.fields)
        return Replay(first, steps, self.deal.must_end, self.origin.in_place, notes_seats=True)

    def _learns_seats(self, replay: Replay) -> bool:
        """Give the log the seats that the replay found for its steps; say whether any is new."""
        seats = (replay.seats or []) + ([] if replay.seat is None else [replay.seat])
        known = self.log.steps[: len(seats)]
        if all(seat is not None for seat, _ in known):
            return False
        steps = [(seat, action) for seat, (_, action) in zip(seats, known, strict=True)]
        self.has_guessed = True
        self.log = attrs.evolve(self.log, steps=(*steps, *self.log.steps[len(seats) :]))
        return True

    def _fitted(self, detective: Detective, replay: Replay) -> Finding:
        reach, end = replay.reach, replay.state
        if any(detective.unsure) and self._learns_seats(replay):
            detective = self._detective()
        unknown = _unknown_hands(detective)
        if replay.is_cut_short:
            what = f"action {self._number(reach)} hides a card, so it and what follows"
            return self._unscored(reach, None, [*unknown, f"{what} could not be checked"])
        if not unknown:
            return self._settled(replay, end)
        if end.is_deal_over and not detective.knows_points():
            return self._unscored(reach, end, [*unknown, "the points could not be worked out"])
        fault = false_claim(end, self.deal, self.origin)
        return Finding(fault, self._recorded(reach), None, end, unknown)

    def _unscored(self, reach: int, end: State | None, unchecked: list[str]) -> Finding:
        finding = Finding(None, self._recorded(reach), None, None, unchecked)
        finding = score_by_claims(finding, self.log, self.deal, self.origin, end)
        # Points are only found impossible once every way to share them has been tried.
        self.effort.spend(100 if finding.fault is None else 4 * len(self.log.hands) ** 4)
        return finding

    def _contradicted(self, found: Contradiction) -> Finding:
        """Return the fault in a contradiction, naming both actions where it lies between two."""
        clue, earlier = found.clue, found.earlier
        fault = broken(found.violation, clue.step, clue.seat)
        if earlier is not None and earlier.step >= 0 and earlier.step != clue.step:
            first, second = self._number(earlier.step), self._number(clue.step)
            if earlier.violation is not None:
                fault = broken(earlier.violation, earlier.step, earlier.seat)
                fault.message += f" at action {first}, since seat {clue.seat} has"
                fault.message += f" {found.cards} at action {second}"
            else:
                fault.message += f" at action {second}: see {found.cards} from seat"
                fault.message += f" {earlier.seat} at action {first}"
        return Finding(self._placed(fault), self._recorded(found.step))


def _place(failure: Finding) -> object:
    return failure.fault and (failure.fault.step, failure.fault.seat, failure.fault.code)


def _unknown_hands(detective: Detective) -> list[str]:
    seats = [str(seat) for seat, cards in enumerate(detective.unsure) if cards]
    whose = f"seat {seats[0]}" if len(seats) == 1 else f"seats {', '.join(seats)}"
    what = f"the rules that turn on the unknown cards of {whose} could not be checked"
    return [*detective.doubts, what] if seats else [*detective.doubts]


def _reaches(replay: Replay, contradiction: Contradiction) -> bool:
    """Say whether a replay meets nothing plainly illegal up to a contradiction."""
    step, violation = contradiction.step, replay.violation
    if violation is None or replay.reach > step:
        return True
    return replay.reach == step and violation._refusal.rests_on != "table"
