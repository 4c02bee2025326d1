"""The flags that supply rules: ``--preset`` and ``--rule``."""

import argparse

from cardrules.records._faults import Fault
from cardrules.records._json import decode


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


def add_rule_flags(command: argparse.ArgumentParser, scope: str) -> None:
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
