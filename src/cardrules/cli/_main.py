"""The command line: each command's flags, and how a command ends."""

import argparse
import errno
import functools
import importlib.util
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from cardrules import COMPILED, CardRulesError, __version__
from cardrules._language import LANGUAGES, language_of
from cardrules.cli import _validate
from cardrules.cli._output import complain, printable
from cardrules.core._registry import game_names
from cardrules.records._faults import Fault
from cardrules.records._json import decode

_MOST_JOBS = 61 if sys.platform == "win32" else 1024
_A_PATH = "a file, which may be gzipped, a folder, or -"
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
    for name, declare, summary in (
        ("validate", _declare_validate, "check recorded games against the rules"),
        ("show", _declare_show, "write a web page that steps through a recorded game"),
        ("play", _declare_play, "play in the terminal against computer seats"),
    ):
        declare(commands.add_parser(name, help=summary, description=summary, allow_abbrev=False))
    return top


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console may lack some characters
            stream.reconfigure(errors="backslashreplace")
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


def _show(arguments: argparse.Namespace) -> int:
    from cardrules.cli._show import run  # slow to import, and of no use to other commands

    return run(arguments)


def _play(arguments: argparse.Namespace) -> int:
    if importlib.util.find_spec("rich") is None:
        return complain("play needs rich, from the cli extra; install it with: pip install rich")
    from cardrules.cli._play import run  # imports rich

    return run(arguments)


def _declare_validate(command: argparse.ArgumentParser) -> None:
    command.set_defaults(run=_validate.run)
    command.add_argument("paths", metavar="PATH", nargs="+", help=_A_PATH)
    command.add_argument("--json", action="store_true", help="print one object for every record")
    command.add_argument(
        "--suggest", action="store_true", help="say which changes would pass a failed record"
    )
    _add_rule_flags(command, "for records that state no rules")
    jobs = functools.partial(_from_one, most=_MOST_JOBS)
    command.add_argument(
        "--jobs", metavar="N", type=jobs, default=1, help="use N processes; the order is kept"
    )


def _declare_show(command: argparse.ArgumentParser) -> None:
    command.set_defaults(run=_show)
    command.epilog = (
        "The page is one file that needs no network, and shows every hand. It stops at an "
        "illegal action, and explains it. The exit status is 0 whenever a page is written."
    )
    command.add_argument("path", metavar="FILE", help=_A_PATH)
    command.add_argument(
        "-o",
        "--output",
        metavar="PAGE",
        required=True,
        help="the HTML file to write, or -; only an empty file or an earlier page is replaced",
    )
    which = command.add_mutually_exclusive_group()
    which.add_argument(
        "--record", metavar="N", type=_from_one, help="show the Nth record; by default the first"
    )
    which.add_argument(
        "--line",
        metavar="N",
        type=_from_one,
        help="show the record that begins on line N, as validate reports it",
    )
    command.add_argument(
        "--meta", action="store_true", help="show all of the record's meta, not only the names"
    )
    _add_language_flag(command)
    _add_rule_flags(command, "for a record that states no rules")


def _declare_play(command: argparse.ArgumentParser) -> None:
    command.set_defaults(run=_play)
    command.epilog = (
        "At the prompt, type an action, only its cards, or its number in the list; ? lists "
        "the actions, hint suggests one, undo takes back your last, and quit stops. "
        "The computer seats know only what their own views show. "
        "This command needs rich, which the cli extra installs."
    )
    command.add_argument("game", metavar="GAME", help=f"one of {', '.join(game_names())}")
    _add_rule_flags(command, "for a new match")
    command.add_argument("--seed", help="a number or word that fixes the deals; by default random")
    command.add_argument(
        "--seat", metavar="N", type=int, help="your seat; by default 0, or the one in the save"
    )
    command.add_argument(
        "--level",
        choices=("random", "simple", "search"),
        help="the bot in the other seats, weakest first; by default simple, or the one in the save",
    )
    command.add_argument(
        "--deals",
        metavar="N",
        type=_from_one,
        help="stop after N deals; also a new match's max_deals, unless that is null by default",
    )
    command.add_argument(
        "--save",
        metavar="FILE",
        help="write the match to this record after every action; if it exists, resume it",
    )
    _add_language_flag(command)


def _add_language_flag(command: argparse.ArgumentParser) -> None:
    """Add ``--language``."""
    command.add_argument(
        "--language",
        type=_language,
        choices=LANGUAGES,
        default="en",
        help="English (the default), Vietnamese or Catalan",
    )


def _language(tag: str) -> str:
    try:
        return language_of(tag)
    except CardRulesError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _from_one(text: str, most: int | None = None) -> int:
    """Read a flag's value that counts from 1."""
    if not (text.isdecimal() and len(text) < 16 and 0 < int(text) <= (most or int(text))):
        wanted = f"a number from 1 to {most}" if most else "a whole number, 1 or more"
        raise argparse.ArgumentTypeError(f"expected {wanted}")
    return int(text)


def _rule(text: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in text.partition("="))
    if not (name and equals):
        raise argparse.ArgumentTypeError("expected NAME=VALUE, such as moon=choice")
    if "," in value and not value.startswith("["):
        return name, [_value(item.strip()) for item in value.split(",") if item.strip()]
    return name, _value(value)


def _value(text: str) -> object:
    try:
        return decode(text.lower() if text.isalpha() else text)
    except Fault:
        return text


def _add_rule_flags(command: argparse.ArgumentParser, scope: str) -> None:
    """Add the flags. ``arguments.rule`` is then a list of names and values."""
    command.add_argument("--preset", metavar="NAME", help=f"the preset {scope}")
    command.add_argument(
        "--rule",
        metavar="NAME=VALUE",
        type=_rule,
        action="append",
        default=[],
        help=f"an option {scope}; VALUE is JSON, a word, or a list with commas; may be repeated",
    )
