"""Flags and values that several commands take."""

import argparse

from cardrules._errors import CardRulesError
from cardrules._language import LANGUAGES, language_of


def add_language_flag(command: argparse.ArgumentParser) -> None:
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


def counting_number(text: str) -> int:
    """Read a flag's value that counts from 1."""
    if not (text.isdecimal() and len(text) < 16 and int(text) > 0):
        raise argparse.ArgumentTypeError("expected a whole number, 1 or more")
    return int(text)
