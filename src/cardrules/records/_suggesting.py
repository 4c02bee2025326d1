"""Looks for small changes under which a failed record passes."""

import contextlib
import math
from collections.abc import Iterator, Mapping

from attrs import asdict, evolve, frozen

from cardrules.deduction._detective import detective_of
from cardrules.kit._options import usual_values
from cardrules.records._faults import Fault
from cardrules.records._match import MatchCheck
from cardrules.records._record import Record
from cardrules.records._report import Suggestion
from cardrules.records._unknown import Effort, OutOfEffort

_WORK = 150_000
"""In actions replayed. It is about a second's worth in pure Python."""
_FEW_GUESSES = 8


@frozen
class _Failure:
    """Where a record fails, as a deal and an action, and how."""

    place: tuple[int, float]
    message: str


def _failure(fault: Fault, deal: int | None) -> _Failure:
    is_of_the_deal = fault.code == "impossible_deal" or fault.is_unreadable
    step = fault.step if fault.step is not None else -1 if is_of_the_deal else math.inf
    return _Failure((deal or 0, step), fault.message)


def suggestions(record: Record, failed: MatchCheck, fault: Fault) -> tuple[Suggestion, ...]:
    """Return single changes under which a record passes; or, if there is none, pairs."""
    search = _Search(_WORK + 100 * len(record.deals))
    with contextlib.suppress(OutOfEffort):
        search.run(record, _failure(fault, failed.deal))
    return tuple(sorted(search.found, key=lambda found: found.key is not None))


class _Search:
    """Tries changes, the likeliest first, until its work is done."""

    def __init__(self, work: int) -> None:
        self.found: list[Suggestion] = []
        self._effort = Effort(_FEW_GUESSES, work)
        self._unsure: list[tuple[Suggestion, Record]] = []

    def run(self, record: Record, failure: _Failure) -> None:
        outcomes = self._try_each(record, failure, None)
        self._make_sure()
        # A first change is worth a second if it changes the failure, and makes it no earlier.
        leads = {
            (_subject(change), outcome): change
            for change, outcome in reversed(outcomes)
            if outcome != failure and outcome.place >= failure.place
        }
        for (_, outcome), first in sorted(leads.items(), key=lambda lead: lead[0][1].place)[::-1]:
            if not self.found:
                self._try_each(_changed(record, first), outcome, first)
        # Some switches do nothing until another is thrown.
        switches = [c for c, outcome in outcomes if outcome == failure and type(c.value) is bool]
        for at, first in enumerate(switches):
            for second in [] if self.found else switches[at + 1 :]:
                self._try(_changed(_changed(record, first), second), evolve(first, also=second))
        self._make_sure()

    def _try_each(
        self, record: Record, failure: _Failure, first: Suggestion | None
    ) -> list[tuple[Suggestion, _Failure]]:
        """Try each change of *record*, until one value of each subject passes."""
        outcomes, settled = [], set() if first is None else {_subject(first)}
        for change in _changes(record, failure.place[0]):
            if _subject(change) not in settled:
                whole = change if first is None else evolve(first, also=change)
                outcome = self._try(_changed(record, change), whole)
                if outcome is None:
                    settled.add(_subject(change))
                else:
                    outcomes.append((change, outcome))
        return outcomes

    def _try(self, record: Record, suggestion: Suggestion) -> _Failure | None:
        """Check a changed record, and keep the suggestion if it passes."""
        self._effort.gave_up = False
        self._effort.spend(0)
        check = None
        try:
            check = MatchCheck(record, "0", False, self._effort)
            check.run()
        except Fault as fault:
            return _failure(fault, None if check is None else check.deal)
        if check.has_skipped:
            return _Failure((0, 0), "it passes only because some deal is not checked")
        if self._effort.gave_up and self._effort.most_guesses == _FEW_GUESSES:
            self._unsure.append((suggestion, record))
        else:
            self.found.append(suggestion)
        return None

    def _make_sure(self) -> None:
        """Check in full those that passed only because a few guesses proved nothing."""
        while self._unsure:
            suggestion, record = self._unsure.pop(0)
            self._effort = Effort(left=self._effort.left)
            self._try(record, suggestion)
            self._effort = Effort(_FEW_GUESSES, self._effort.left)


def _subject(change: Suggestion) -> object:
    return change.preset, change.option, change.key, change.deal


def _changes(record: Record, failed_deal: int) -> Iterator[Suggestion]:
    """Yield other presets, other ways to read the record, and other values of each option."""
    game = record.game
    yield from (Suggestion(preset=preset) for preset in game.presets if preset != record.preset)
    keys = {key for deal in record.deals if isinstance(deal, Mapping) for key in deal}
    if "tricks" in keys:
        yield Suggestion(key="trick_order", value="play" if record.is_by_seat else "seat")
    if "points" in keys and "totals" not in keys:
        yield Suggestion(key="points", value="totals")
    for deal in [None, failed_deal] if len(record.deals) > 1 and failed_deal else [None]:
        for field, values in detective_of(game).usual_fields.items():
            yield from (Suggestion(key=field, value=value, deal=deal) for value in values)
    in_force: dict[str, object] = {}
    with contextlib.suppress(Fault):
        in_force = asdict(record.rules(), recurse=False)
    for option, values in usual_values(game.presets["default"]).items():
        for value in values:
            if option not in in_force or value != in_force[option]:
                yield Suggestion(option=option, value=value)


def _changed(record: Record, change: Suggestion) -> Record:
    if change.preset is not None:
        return evolve(record, preset=change.preset)
    if change.option is not None:
        return evolve(record, options={**record.options, change.option: change.value})
    if change.key == "trick_order":
        return evolve(record, is_by_seat=change.value == "seat")
    deals = tuple(
        _changed_deal(deal, change)
        if isinstance(deal, Mapping) and change.deal in (None, number)
        else deal
        for number, deal in enumerate(record.deals, 1)
    )
    return evolve(record, deals=deals)


def _changed_deal(deal: Mapping[str, object], change: Suggestion) -> Mapping[str, object]:
    if change.key == "points":
        return {**deal, "points": None, "totals": deal.get("points")}
    return {**deal, str(change.key): change.value}
