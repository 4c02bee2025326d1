"""Finds and opens files of records."""

import contextlib
import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, TypeAlias

from cardrules._errors import wrong_type
from cardrules.records._faults import Fault, bad_encoding
from cardrules.records._json import codec_of
from cardrules.records._splitting import split_records

Path: TypeAlias = str | os.PathLike[str]
Entry: TypeAlias = tuple[str, int | None, str | Fault]
"""A record's file, its line, and its text or why it has none."""

_SUFFIXES = tuple(kind + zip for kind in (".jsonl", ".json", ".ndjson") for zip in ("", ".gz"))


class _Rewound(io.RawIOBase):
    """A stream whose first bytes have been looked at. Closing it leaves the stream open."""

    def __init__(self, stream: BinaryIO | gzip.GzipFile) -> None:
        self._read = getattr(stream, "read1", stream.read)
        self.head = stream.read(4)
        self._unread = self.head

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread[: len(buffer)] or self._read(len(buffer))
        self._unread = self._unread[len(data) :]
        buffer[: len(data)] = data
        return len(data)


def _as_text(stream: BinaryIO) -> io.TextIOWrapper:
    source = _Rewound(stream)
    if source.head.startswith(b"\x1f\x8b"):
        source = _Rewound(gzip.GzipFile(fileobj=io.BufferedReader(source)))
    return io.TextIOWrapper(io.BufferedReader(source), *codec_of(source.head))


def read_entries(paths: Path | Iterable[Path]) -> Iterator[Entry]:
    """Yield every record in some files and folders. ``-`` is standard input."""
    for path in [paths] if isinstance(paths, (str, os.PathLike)) else paths:
        if not isinstance(path, (str, os.PathLike)):
            raise wrong_type("a path", "text or a path", path)
        name = os.fspath(path)
        if name != "-" and os.path.isdir(name):
            yield from _read_folder(name)
        else:
            yield from _read_file(name)


def _read_folder(folder: str) -> Iterator[Entry]:
    errors: list[OSError] = []
    is_empty = True
    seen: set[str] = set()
    for parent, folders, files in os.walk(folder, onerror=errors.append, followlinks=True):
        if os.path.realpath(parent) in seen:  # a link has led back to it
            folders.clear()
            continue
        seen.add(os.path.realpath(parent))
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            if name.lower().endswith(_SUFFIXES) and not name.startswith("."):
                is_empty = False
                yield from _read_file(os.path.join(parent, name))
    for error in errors:
        yield error.filename, None, _cannot_read(error)
    if is_empty and not errors:
        yield folder, None, Fault("no_records", "the folder has no .jsonl or .json file")


def _read_file(name: str) -> Iterator[Entry]:
    try:
        with contextlib.nullcontext(_stdin()) if name == "-" else open(name, "rb") as stream:
            for line, found in split_records(_as_text(stream)):
                yield name, line, found
    except EOFError:
        yield name, None, Fault("cut_off", "the compressed file is cut off before its end")
    except UnicodeDecodeError:
        yield name, None, bad_encoding()
    except (OSError, ValueError, zlib.error) as error:
        yield name, None, _cannot_read(error)


def _stdin() -> BinaryIO:
    if sys.stdin is None:
        raise OSError("there is no standard input")
    buffer: BinaryIO | None = getattr(sys.stdin, "buffer", None)
    return io.BytesIO(sys.stdin.read().encode(errors="surrogatepass")) if buffer is None else buffer


def _cannot_read(error: Exception) -> Fault:
    return Fault("cannot_read", f"cannot read it: {getattr(error, 'strerror', None) or error}")
