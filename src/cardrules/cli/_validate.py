"""``cardrules validate``."""

import argparse
import collections
import contextlib
import glob
import json
import sys
import time
from importlib.util import find_spec
from typing import TYPE_CHECKING

from cardrules.cli._output import printable
from cardrules.records import Report, Verdict, validate_files

if TYPE_CHECKING:
    from rich.progress import Progress

_EXPANDS_WILDCARDS = sys.platform == "win32"
_QUIET_SECONDS = 1.0


def _expanded(paths: list[str]) -> list[str]:
    """Return the paths with wildcards expanded, which the shells of Windows leave to us."""
    if not _EXPANDS_WILDCARDS:
        return paths
    # There, brackets are only ever part of a name.
    matches = [sorted(glob.glob(path.replace("[", "[[]"))) or [path] for path in paths]
    return [path for some in matches for path in some]


def run(arguments: argparse.Namespace) -> int:
    """Print what was found, and return the exit status of the worst verdict."""
    counts: collections.Counter[Verdict] = collections.Counter()
    shares_the_screen = sys.stdout.isatty()
    progress = _Progress()
    with contextlib.ExitStack() as at_the_end:
        executor = None
        if arguments.jobs > 1:
            from cardrules.cli._workers import Workers  # slow to import

            executor = at_the_end.enter_context(Workers(arguments.jobs))
        at_the_end.callback(progress.hide)
        for report in validate_files(
            _expanded(arguments.paths),
            preset=arguments.preset,
            rules=dict(arguments.rule),
            suggest=arguments.suggest,
            executor=executor,
        ):
            counts[report.verdict] += 1
            for line in _lines(report, arguments):
                if shares_the_screen:
                    progress.hide()
                print(line)
            progress.advance()
    if not arguments.json:
        found = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
        total = "1 record" if counts.total() == 1 else f"{counts.total()} records"
        print(f"{total}: {found}" if found else total)
    return 2 if counts[Verdict.UNREADABLE] else 1 if counts[Verdict.INVALID] else 0


def _lines(report: Report, arguments: argparse.Namespace) -> list[str]:
    if arguments.json:
        return [json.dumps(report.to_dict())]
    if report.verdict is Verdict.VALID:
        return []
    lines = [printable(str(report))]
    lines += [f"  it passes with {suggestion}" for suggestion in report.suggestions]
    if arguments.suggest and report.verdict is Verdict.INVALID and not report.suggestions:
        lines.append("  no other preset, usual option or reading that was tried makes it pass")
    return lines


class _Progress:
    """Counts records, and shows the count on standard error once a run has proved long.

    That needs a terminal, and ``rich``.
    """

    def __init__(self) -> None:
        self._count = 0
        self._bar: Progress | None = None
        self._is_wanted = sys.stderr.isatty() and find_spec("rich") is not None
        self._due = time.monotonic() + _QUIET_SECONDS

    def advance(self) -> None:
        """Count one more record."""
        self._count += 1
        if self._is_wanted and time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.1
            if self._bar is None:
                self._bar = _new_bar()
            self._bar.update(self._bar.task_ids[0], completed=self._count)
            self._bar.start()
            self._bar.refresh()

    def hide(self) -> None:
        """Take the bar off the screen, until the next update."""
        if self._bar is not None:
            self._bar.stop()


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    bar = Progress(
        BarColumn(),
        TextColumn("{task.completed:,} records"),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=None)  # a stream's length is not known until it ends
    return bar
