"""What validation finds, and the small changes under which a failed record would pass."""

import contextlib
import enum
import functools
import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import attrs
from attrs import asdict, evolve

from cardrules._errors import CardRulesError
from cardrules._language import Names, language_of, read_names
from cardrules.core import State, Violation, plain
from cardrules.deduction._detectives import detective_of
from cardrules.kit._options import usual_values
from cardrules.records._faults import Fault
from cardrules.records._match import MatchCheck
from cardrules.records._record import Record
from cardrules.records._unknown import Effort, OutOfEffort

_NUMBERED = re.compile(r"\b(?:seat ([0-9]{1,2})|seats ([0-9]{1,2}(?:, [0-9]{1,2})+))\b")


def with_names(sentence: str, names: Names) -> str:
    """Return an English sentence of the validator's own, with names for the seats' numbers."""

    def call(found: re.Match[str]) -> str:
        seats = [int(seat) for seat in (found[1] or found[2]).split(", ")]
        return ", ".join([(names[s] if s < len(names) else None) or f"seat {s}" for s in seats])

    return _NUMBERED.sub(call, sentence) if any(names) else sentence


class Verdict(enum.StrEnum):
    """What a record was found to be. Each verdict equals its string."""

    VALID = "valid"
    """Every action is legal and every claim true, whether or not the match is finished."""
    CONSISTENT = "consistent"
    """Nothing is contradicted, but unknown cards leave something unchecked."""
    INVALID = "invalid"
    """A rule is broken or a claim is false."""
    UNREADABLE = "unreadable"
    """It is no record."""


@attrs.frozen
class Suggestion:
    """A change under which a record passes: a ``preset``, or a ``value`` for an ``option``.

    Or it is a ``value`` for a ``key`` of the record or its deals: ``trick_order``, a deal field,
    or ``points``, whose value ``"totals"`` means that they are to be read as those.
    """

    preset: str | None = None
    option: str | None = None
    value: object = None
    key: str | None = attrs.field(default=None, kw_only=True)
    deal: int | None = attrs.field(default=None, kw_only=True)
    """The one deal whose ``key`` changes, if not all."""
    also: "Suggestion | None" = attrs.field(default=None, kw_only=True)
    """A second change, where this one alone is not enough."""

    def _as_data(self) -> dict[str, Any]:
        fields = {"preset": self.preset, "option": self.option, "value": plain(self.value)}
        more = {"key": self.key, "deal": self.deal, "also": self.also and self.also._as_data()}
        return fields | {name: value for name, value in more.items() if value is not None}

    def __str__(self) -> str:
        change = f"{self.option or self.key}={json.dumps(plain(self.value))}"
        if self.preset is not None:
            change = f"preset {self.preset}"
        elif self.key == "points":
            change = "points read as totals"
        where = "" if self.deal is None else f" in deal {self.deal}"
        return change + where + ("" if self.also is None else f" and {self.also}")


@attrs.frozen(kw_only=True, slots=False)  # made three times as fast as with slots
class Report:
    """What validation found in one record. Fields that do not apply are ``None``."""

    file: str | None = None
    """The file that holds the record."""
    line: int | None = None
    """The line on which the record begins."""
    verdict: Verdict
    """What the record was found to be."""
    deal: int | None = None
    """The deal that failed, counted from 1 as recorded."""
    action: int | None = None
    """The action that failed, counted from 1 as recorded in its deal."""
    seat: int | None = None
    """The seat whose action failed."""
    code: str | None = None
    """The stable name of the failure, such as ``must_follow_suit``."""
    message: str | None = None
    """The failure as a sentence."""
    unchecked: tuple[str, ...] = ()
    """What unknown cards kept from being checked."""
    suggestions: tuple[Suggestion, ...] = ()
    """Changes under which a failed record passes, where those were asked for."""
    meta: Any = attrs.field(default=None, eq=False, repr=False)
    """The record's ``meta``, as written."""
    names: tuple[str, ...] = attrs.field(default=(), eq=False, repr=False)
    """The record's ``seats``: the names that its sentences use."""
    _numbered: str | None = attrs.field(default=None, eq=False, repr=False)
    _action_text: str | None = attrs.field(default=None, eq=False, repr=False)
    _violation: Violation | None = attrs.field(default=None, eq=False, repr=False)
    # Few callers want the state, so text is replayed only for those who do.
    _kept: State | Callable[[], State | None] | None = attrs.field(
        default=None, eq=False, repr=False
    )

    @functools.cached_property
    def state(self) -> State | None:
        """The last good state; ``None`` if there is none, or while its cards stay unknown."""
        return self._kept() if callable(self._kept) else self._kept

    @property
    def ok(self) -> bool:
        """Whether the verdict is ``valid`` or ``consistent``."""
        return self.code is None

    def describe(self, language: str = "en", *, names: Names | None = None) -> str | None:
        """Return the message in ``"en"``, ``"vi"`` or ``"ca"``; only rules are translated.

        Any *names* for the seats take the place of the record's own.
        """
        language, called = language_of(language), self.names if names is None else read_names(names)
        if language != "en" and self._violation is not None:
            return self._violation.describe(language, names=called)
        return self.message if self._numbered is None else with_names(self._numbered, called)

    def to_dict(self, *, names: Names | None = None) -> dict[str, Any]:
        """Return the object that ``cardrules validate --json`` prints, with any other *names*."""
        wanted = ["file", "line", "verdict"]
        if not self.ok:
            wanted += ["deal", "action", "seat", "code", "message"]
        wanted += ["unchecked"] * bool(self.unchecked)
        fields = {name: plain(getattr(self, name)) for name in wanted}
        if self.suggestions:
            fields["suggestions"] = [found._as_data() for found in self.suggestions]
        return fields if self.ok else {**fields, "message": self.describe(names=names)}

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "state"}

    def __str__(self) -> str:
        source = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        numbers = (("deal", self.deal), ("action", self.action))
        place = ", ".join(f"{name} {number}" for name, number in numbers if number is not None)
        finding = f"{self.message} [{self.code}]"
        if self.ok:
            finding = ", but ".join(filter(None, [self.verdict.value, "; ".join(self.unchecked)]))
        return ": ".join(filter(None, [source, place, finding]))


class RecordError(CardRulesError):
    """Raised by :func:`loads` for a record that gives no state."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report
        """What validation found."""

    def __str__(self) -> str:
        prefix = "the record's cards are not all known: " if self.report.ok else ""
        return f"{prefix}{self.report}"


_WORK = 150_000
"""In actions replayed. It is about a second's worth in pure Python."""
_FEW_GUESSES = 8


class _Failure(NamedTuple):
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
