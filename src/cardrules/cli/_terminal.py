"""Writing to a terminal safely."""

import io
import sys


def printable(text: str) -> str:
    """Return *text* on one line, with anything that could steer a terminal escaped."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def tolerate_any_encoding() -> None:
    """Have output escape the characters that a console cannot show, rather than fail."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def complain(message: object) -> int:
    """Print an error, and return the exit status for bad input."""
    print(f"cardrules: {printable(str(message))}", file=sys.stderr)
    return 2
