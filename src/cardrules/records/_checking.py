"""Checks one record, and makes its report."""

import functools

import attrs

from cardrules.core._state import State
from cardrules.records._faults import Fault
from cardrules.records._house_rules import HouseRules
from cardrules.records._match import MatchCheck
from cardrules.records._record import read_record
from cardrules.records._report import KeptState, Report, Verdict, with_names
from cardrules.records._suggesting import suggestions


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
        report = _failure(fault, check.deal, file, line, names)
        changes = suggestions(record, check, fault) if suggest else ()
        kept = _keep(check, keeps_past, source, house, file)
        return attrs.evolve(report, suggestions=changes, meta=record.meta, kept=kept)
    return Report(
        file=file,
        line=line,
        verdict=Verdict.CONSISTENT if check.unchecked else Verdict.VALID,
        unchecked=tuple([with_names(what, names) for what in check.unchecked]),
        meta=record.meta,
        names=names,
        kept=_keep(check, keeps_past, source, house, file),
    )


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
