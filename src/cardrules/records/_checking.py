"""Checks one record, and makes its report."""

import functools
from typing import Any, Final

import attrs

from cardrules.core._state import State
from cardrules.records._faults import Fault
from cardrules.records._house_rules import HouseRules
from cardrules.records._match import MatchCheck
from cardrules.records._record import read_record
from cardrules.records._report import KeptState, Report, Verdict, with_names
from cardrules.records._suggesting import suggestions

# Most records pass. Their reports are copies of this one, which is quicker than the constructor.
_VALID: Final[dict[str, object]] = vars(Report(verdict=Verdict.VALID))
_new: Final[Any] = object.__new__
_set: Final[Any] = object.__setattr__


def report_on(
    source: object,
    house: HouseRules,
    suggest: object = False,
    file: str | None = None,
    line: int | None = None,
    seed: str | None = None,
) -> Report:
    """Return the report on a record, or on the fault that a file gave in place of one."""
    if isinstance(source, Fault):
        return _failure(source, None, file, line)
    try:
        record = read_record(source, house)
        # Few callers want the state, and text can be replayed for those who do.
        keeps_past = seed is not None or len(record.deals) < 2 or not isinstance(source, str)
        check = MatchCheck(record, seed, keeps_past)
    except Fault as fault:
        return _failure(fault, None, file, line)
    names = () if record.seats is None else record.seats.names
    try:
        check.run()
    except Fault as fault:
        failure = _failure(fault, check.deal, file, line, names)
        changes = suggestions(record, check, fault) if suggest else ()
        kept = _keep(check, keeps_past, source, house, file)
        return attrs.evolve(failure, suggestions=changes, meta=record.meta, kept=kept)
    fields = _VALID.copy()
    fields["file"], fields["line"], fields["meta"], fields["names"] = file, line, record.meta, names
    fields["_kept"] = _keep(check, keeps_past, source, house, file)
    if check.unchecked:
        fields["verdict"] = Verdict.CONSISTENT
        fields["unchecked"] = tuple([with_names(what, names) for what in check.unchecked])
    report: Report = _new(Report)
    _set(report, "__dict__", fields)
    return report


def _failure(
    fault: Fault, deal: int | None, file: str | None, line: int | None, names: tuple[str, ...] = ()
) -> Report:
    is_of_a_rule = fault.verdict is Verdict.INVALID  # any other message may quote the record
    return Report(
        file=file,
        line=line,
        verdict=fault.verdict,
        deal=deal,
        action=None if fault.step is None else fault.step + 1,
        seat=fault.seat,
        code=fault.code,
        message=with_names(fault.message, names) if is_of_a_rule else fault.message,
        names=names,
        numbered=fault.message if is_of_a_rule else None,
        action_text=fault.action_text,
        violation=fault.violation,
    )


def _keep(
    check: MatchCheck, is_whole: bool, source: object, house: HouseRules, file: str | None
) -> KeptState:
    """Keep the state. From a file it may cross processes, as its record, to be replayed if used."""
    if check.state is None or (is_whole and file is None):
        return KeptState(check.state)
    find = functools.partial(_state_of, source, house, check.seed)
    return KeptState(check.state if is_whole else None, find)


def _state_of(source: object, house: HouseRules, seed: str) -> State | None:
    return report_on(source, house, seed=seed).state
