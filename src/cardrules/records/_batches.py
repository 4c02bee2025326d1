"""Validates files of records as a stream, in this process or through an executor."""

import collections
import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from cardrules.core._registry import learn, packed_games
from cardrules.records._checking import report_on
from cardrules.records._files import Entry, Path, read_entries
from cardrules.records._house_rules import HouseRules, house_rules
from cardrules.records._report import Report

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_BATCH_CHARACTERS = 1 << 17
_BATCH_RECORDS = 256
_BATCHES_IN_FLIGHT = 64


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
    house, entries = house_rules(preset, rules), read_entries(paths)
    if executor is None:
        return (report_on(source, house, suggest, file, line) for file, line, source in entries)
    return _through(executor, entries, house, suggest)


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
