"""``cardrules show``."""

import argparse
import contextlib
import os
import sys

from cardrules._errors import CardRulesError
from cardrules.cli._output import complain, write_whole
from cardrules.display._page import PAGE_OPENING, page
from cardrules.records import Verdict
from cardrules.records._files import Entry, read_entries
from cardrules.records._record import HouseRules
from cardrules.records._validate import report_on


def run(arguments: argparse.Namespace) -> int:
    """Write the page, and say on standard error if the record fails."""
    (file, line, text), count = _pick(arguments)
    report = report_on(text, HouseRules(arguments.preset, dict(arguments.rule)), False, file, line)
    if report.state is None or not isinstance(text, str):
        got_to_play = report.ok or report.action is not None
        cause = ", because the record's cards are not all known" if got_to_play else ""
        complain(f"no page was written{cause}: {report}")
        return 1 if report.verdict is Verdict.INVALID else 2
    content = page(text, report, arguments.language, meta=arguments.meta).encode()
    if arguments.output == "-":
        sys.stdout.buffer.write(content)
    else:
        _protect(arguments.output, file)
        write_whole(arguments.output, content)
    if count > 1 and not (arguments.record or arguments.line):
        complain(f"this is the first of {count} records; choose another with --record or --line")
    if not report.ok:
        complain(f"the page stops at {report}")
    return 0


def _pick(arguments: argparse.Namespace) -> tuple[Entry, int]:
    """Return the record asked for, and how many were read."""
    first: Entry | None = None
    count = 0
    for count, entry in enumerate(read_entries(arguments.path), 1):
        is_wanted = entry[1] == arguments.line if arguments.line else count == arguments.record
        is_unreadable_file = count == 1 and entry[1] is None
        if is_wanted or is_unreadable_file:
            return entry, count
        first = first or entry
    if first is None:
        raise CardRulesError(f"{arguments.path} holds no record")
    if arguments.line:
        raise CardRulesError(f"no record of {arguments.path} begins on line {arguments.line}")
    if arguments.record:
        raise CardRulesError(f"there is no record {arguments.record}: {arguments.path} has {count}")
    return first, count


def _protect(output: str, source: str) -> None:
    """Refuse to write a page over anything but an empty file or an earlier page."""
    if not (os.path.isfile(output) and os.path.getsize(output)):
        return
    with contextlib.suppress(OSError, AttributeError):  # there may be no such file, or no stdin
        if os.path.samestat(
            os.stat(sys.stdin.fileno() if source == "-" else source), os.stat(output)
        ):
            raise CardRulesError(f"{output} is the file being read; give -o another name")
    with open(output, "rb") as existing:
        if not PAGE_OPENING.match(existing.read(256)):
            raise CardRulesError(
                f"{output} is no page of this command's, and may hold records or other work; "
                "delete it, or give -o another name"
            )
