"""Parses the command line and runs a command."""

import argparse
import errno
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from cardrules import COMPILED, CardRulesError, __version__
from cardrules.cli import _play, _show, _validate
from cardrules.cli._terminal import complain, printable, tolerate_any_encoding

_COMMANDS = (_validate, _show, _play)
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parser() -> argparse.ArgumentParser:
    """Return the parser. Flags may not be abbreviated, so that new ones break no script."""
    top = _Parser(prog="cardrules", description="The rules of card games.", allow_abbrev=False)
    top.add_argument(
        "--version",
        action="version",
        version=f"cardrules {__version__} ({'compiled' if COMPILED else 'pure Python'})",
        help="show the version, and which build this is",
    )
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in _COMMANDS:
        command = commands.add_parser(
            module.NAME, help=module.SUMMARY, description=module.SUMMARY, allow_abbrev=False
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    tolerate_any_encoding()
    arguments = parser().parse_args(argv)
    if sys.stdout is None:
        return complain("standard output is closed")
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (CardRulesError, OSError) as error:
        if not _is_closed_pipe(error):
            return complain(error)
        # Python flushes standard output again as it exits, which must not fail in turn.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    return status


def _is_closed_pipe(error: Exception) -> bool:
    """Say whether the reader has gone. Windows calls that an invalid argument, of no file."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")
