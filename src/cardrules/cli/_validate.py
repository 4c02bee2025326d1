"""``cardrules validate``."""

import argparse
import collections
import contextlib
import glob
import json
import sys
from typing import TYPE_CHECKING

from cardrules.cli._house_rules import add_rule_flags
from cardrules.cli._progress import progress
from cardrules.cli._terminal import printable
from cardrules.records import Report, Verdict, validate_files

if TYPE_CHECKING:
    from concurrent.futures import Executor

NAME = "validate"
SUMMARY = "check recorded games against the rules"

_MOST_JOBS = 61 if sys.platform == "win32" else 1024
_EXPANDS_WILDCARDS = sys.platform == "win32"


def _jobs(text: str) -> int:
    if not (text.isdecimal() and len(text) < 5 and 1 <= int(text) <= _MOST_JOBS):
        raise argparse.ArgumentTypeError(f"expected a number from 1 to {_MOST_JOBS}")
    return int(text)


def add_arguments(command: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    command.add_argument(
        "paths", metavar="PATH", nargs="+", help="a file, which may be gzipped, a folder, or -"
    )
    command.add_argument("--json", action="store_true", help="print one object for every record")
    command.add_argument(
        "--suggest", action="store_true", help="say which changes would pass a failed record"
    )
    add_rule_flags(command, "for records that state no rules")
    command.add_argument(
        "--jobs", metavar="N", type=_jobs, default=1, help="use N processes; the order is kept"
    )


def _workers(jobs: int) -> "contextlib.AbstractContextManager[Executor | None]":
    if jobs == 1:
        return contextlib.nullcontext()
    from cardrules.cli._workers import workers  # slow to import

    return workers(jobs)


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
    with _workers(arguments.jobs) as executor, progress() as counter:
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
                    counter.hide()
                print(line)
            counter.advance()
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
