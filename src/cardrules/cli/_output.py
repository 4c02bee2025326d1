"""Writing safely: only text to a terminal, and a file whole or not at all."""

import contextlib
import os
import stat
import sys

from cardrules._errors import CardRulesError


def printable(text: str) -> str:
    """Return *text* on one line, with anything that could steer a terminal escaped."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def complain(message: object) -> int:
    """Print an error, and return the exit status for bad input."""
    print(f"cardrules: {printable(str(message))}", file=sys.stderr)
    return 2


def write_whole(path: str, content: bytes, *, is_secret: bool = False) -> None:
    """Put *content* at *path*. Whatever goes wrong, what was there before stays whole."""
    if not os.path.basename(path):
        raise CardRulesError(f"cannot write {path!r}: it does not end in a file's name")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # a pipe or a device must not be replaced
                device.write(content)
        else:
            _replace(os.path.realpath(path), content, 0o600 if is_secret else 0o666)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CardRulesError(f"cannot write {path}: {error.strerror or error}") from None


def _replace(path: str, content: bytes, mode: int) -> None:
    exists = os.path.exists(path)
    if exists and not os.access(path, os.W_OK):
        raise PermissionError("it is read-only")
    draft = os.path.join(os.path.dirname(path), f".cardrules-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(draft, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(draft)
