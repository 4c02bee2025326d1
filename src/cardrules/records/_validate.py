"""Validates records, one at a time or as a stream of files, and makes their reports."""

import collections
import contextlib
import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from cardrules._errors import wrong_type
from cardrules._native import warn_if_slow
from cardrules.cards._chance import Seed, seed_text
from cardrules.core import State
from cardrules.core._registry import learn, packed_games
from cardrules.records import _report
from cardrules.records._faults import Fault
from cardrules.records._files import Entry, Path, read_entries
from cardrules.records._match import MatchCheck
from cardrules.records._record import HouseRules, read_record
from cardrules.records._report import RecordError, Report, Verdict, with_names

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Source: TypeAlias = Mapping[str, Any] | str | bytes

_BATCH_CHARACTERS = 1 << 17
_BATCH_RECORDS = 256
_BATCHES_IN_FLIGHT = 64


def validate(
    record: Source,
    *,
    preset: str | None = None,
    rules: Mapping[str, object] | None = None,
    suggest: bool = False,
) -> Report:
    """Return the report on one record, given as a mapping or as JSON text.

    *preset* and *rules* apply if the record states neither. With *suggest*, the report on
    a failed record lists changes, of its rules or of how it is read, under which it
    passes.
    """
    return report_on(_source(record), HouseRules(preset, rules), suggest)


def loads(text: Source, *, seed: Seed | None = None) -> State:
    """Return the state that a record or a save ends in.

    *seed* deals later deals if the record has no seed of its own; without either, a fresh
    one is drawn. A record that fails, or ends on unknown cards, raises :class:`RecordError`.
    """
    report = report_on(_source(text), HouseRules(), seed=seed_text(seed))
    if not report.ok or report.state is None:
        raise RecordError(report)
    return report.state


def validate_files(
    paths: Path | Iterable[Path],
    *,
    preset: str | None = None,
    rules: Mapping[str, object] | None = None,
    suggest: bool = False,
    executor: "Executor | None" = None,
) -> Iterator[Report]:
    """Return a lazy stream of reports, one a record, in the order of the files.

    A path is a file, which may be gzipped, a folder, or ``-`` for standard input. A file
    that cannot be read gives an ``unreadable`` report. With an *executor*, this process
    reads the files and the executor's workers check the records. The other arguments are
    those of :func:`validate`.
    """
    house, entries = HouseRules(preset, rules), read_entries(paths)
    warn_if_slow()
    if executor is None:
        return (report_on(source, house, suggest, file, line) for file, line, source in entries)
    return _through(executor, entries, house, suggest)


def _source(record: object) -> object:
    if not isinstance(record, (str, bytes, bytearray, Mapping)):
        raise wrong_type("a record", "a mapping or JSON text", record)
    return bytes(record) if isinstance(record, bytearray) else record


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
        keeps_past = seed is not None or not isinstance(source, (str, bytes))
        check = MatchCheck(record, seed, keeps_past)
    except Fault as fault:
        return _failure(fault, None, file, line)
    names = () if record.seats is None else record.seats.names
    replay = None if keeps_past else functools.partial(_state_of, source, house, check.seed)
    try:
        check.run()
    except Fault as fault:
        failure = _failure(fault, check.deal, file, line, names)
        changes = _report.suggestions(record, check, fault) if suggest else ()
        kept = check.state and (replay or check.state)
        return attrs.evolve(failure, suggestions=changes, meta=record.meta, kept=kept)
    return Report(
        file=file,
        line=line,
        verdict=Verdict.CONSISTENT if check.unchecked else Verdict.VALID,
        unchecked=tuple([with_names(what, names) for what in check.unchecked]),
        meta=record.meta,
        names=names,
        kept=check.state and (replay or check.state),
    )


def _failure(
    fault: Fault, deal: int | None, file: str | None, line: int | None, names: tuple[str, ...] = ()
) -> Report:
    is_of_a_rule = not fault.is_unreadable  # any other message may quote the record
    return Report(
        file=file,
        line=line,
        verdict=Verdict.INVALID if is_of_a_rule else Verdict.UNREADABLE,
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


def _state_of(source: object, house: HouseRules, seed: str) -> State | None:
    return report_on(source, house, seed=seed).state


def _check_batch(
    batch: list[Entry], house: HouseRules, suggest: bool, games: Mapping[str, bytes]
) -> list[Report]:
    for name, game in games.items():
        # A game whose code this worker lacks stays unknown, and fails only its own records.
        with contextlib.suppress(ImportError, AttributeError):
            learn({name: game})
    return [report_on(source, house, suggest, file, line) for file, line, source in batch]


def _batches(entries: Iterator[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    size = 0
    for entry in entries:
        batch.append(entry)
        size += len(entry[2]) if isinstance(entry[2], str) else 0
        if size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_RECORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _through(
    executor: "Executor", entries: Iterator[Entry], house: HouseRules, suggest: bool
) -> Iterator[Report]:
    from concurrent.futures import BrokenExecutor  # slow to import

    pending: collections.deque[Future[list[Report]]] = collections.deque()
    try:
        for batch in _batches(entries):
            pending.append(executor.submit(_check_batch, batch, house, suggest, packed_games()))
            while pending and (len(pending) >= _BATCHES_IN_FLIGHT or pending[0].done()):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor:
        pending.clear()  # the pool is failing them itself, and on Python 3.11 a cancel crashes it
        raise
    finally:
        for future in pending:
            future.cancel()
