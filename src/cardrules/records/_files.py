"""Finds and opens files of records, and splits them, holding only one record at a time."""

import contextlib
import gzip
import io
import json
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, Final, TextIO, TypeAlias

from cardrules._errors import wrong_type
from cardrules.records import _faults as faults
from cardrules.records._faults import MOST_CHARACTERS, MOST_NESTING, Fault
from cardrules.records._json import decode

Path: TypeAlias = str | os.PathLike[str]
Entry: TypeAlias = tuple[str, int | None, str | Fault]
"""A record's file, its line, and its text or why it has none."""

Found: TypeAlias = tuple[int, str | Fault]
"""The line on which a record begins, and its text or why it has none."""

_Place: TypeAlias = tuple[str, int, bool]
"""A piece, its line, and whether it ends that line."""

_SUFFIXES = tuple(kind + zip for kind in (".jsonl", ".json", ".ndjson") for zip in ("", ".gz"))
_PIECE = 1 << 16
_HOPELESS_DEPTH: Final = 1000
_BLANK: Final = " \t\n\r\f\v\ufeff"
_ARRAY: Final = re.compile(r"\[\s*(\{|\]\s*$|$)")
_TO_NEXT_BRACKET: Final = re.compile(r'(?:[^"{}\[\]]++|"(?:[^"\\\n]++|\\.)*+")*+')
_NEW_RECORD: Final = re.compile(r'([ \t\ufeff]*+)\{.*"(game|deals)"')
_STRAY_ITEM: Final = re.compile(r"[^,{\n]+")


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
    encoding = json.detect_encoding(source.head)
    # Bad bytes are left as lone surrogates, so that only the record that they are in fails.
    errors = "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"
    return io.TextIOWrapper(io.BufferedReader(source), encoding, errors)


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
        yield name, None, faults.bad_encoding()
    except (OSError, ValueError, zlib.error) as error:
        yield name, None, _cannot_read(error)


def _stdin() -> BinaryIO:
    if sys.stdin is None:
        raise OSError("there is no standard input")
    buffer: BinaryIO | None = getattr(sys.stdin, "buffer", None)
    return io.BytesIO(sys.stdin.read().encode(errors="surrogatepass")) if buffer is None else buffer


def _cannot_read(error: Exception) -> Fault:
    return Fault("cannot_read", f"cannot read it: {getattr(error, 'strerror', None) or error}")


class _Pieces:
    """Lines, or pieces of very long ones, with the number of the latest."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._again: list[_Place] = []
        self.has_gone_back = False
        self.line = 0
        self.at_line_end = True

    def next(self) -> str:
        """Return the next piece, or nothing at the end."""
        if self._again:
            piece, self.line, self.at_line_end = self._again.pop()
        else:
            piece = self._stream.readline(_PIECE)
            if (len(piece) - len(piece.rstrip("\\"))) % 2:
                piece += self._stream.read(1)  # keep an escape in one piece
            self.line += int(self.at_line_end and bool(piece))
            self.at_line_end = not piece or piece.endswith("\n")
        return piece

    def put_back(self, rest: str) -> None:
        """Have :meth:`next` return the unused *rest* of the latest piece."""
        if rest:
            self._again.append((rest, self.line, self.at_line_end))

    def go_back(self, places: list[_Place]) -> None:
        """Have :meth:`next` return these latest pieces again."""
        self._again += reversed(places)
        self.has_gone_back = True

    def next_after(self, blanks: str) -> str:
        """Return the next piece that is not all *blanks*, without those that it begins with."""
        while piece := self.next():
            if text := piece.lstrip(blanks):
                return text
        return ""

    def skip_line(self) -> None:
        """Drop what is left of the line."""
        while not self.at_line_end:
            self.next()


def split_records(stream: TextIO) -> Iterator[Found]:
    """Yield the records of JSON Lines, of indented objects, or of an array."""
    pieces = _Pieces(stream)
    one_a_line = False
    is_first = True
    while piece := pieces.next_after(_BLANK):
        line = pieces.line
        if not one_a_line and _ARRAY.match(piece):
            pieces.put_back(piece[1:])
            yield from _array(pieces)
        elif piece.startswith("{") and (not one_a_line or piece.rstrip() == "{"):
            found = _object(pieces, piece, in_array=False)
            one_a_line = isinstance(found, str) and "\n" not in found.rstrip()
            yield line, found
        else:
            yield line, _line(pieces, piece)
            pieces.skip_line()
        is_first = False
    if is_first:
        yield 1, Fault("no_records", "the file is empty")


def _line(pieces: _Pieces, piece: str) -> str | Fault:
    parts, size = [piece], len(piece)
    while not pieces.at_line_end:
        parts.append(pieces.next())
        size += len(parts[-1])
        if size > MOST_CHARACTERS + 1:
            return faults.too_large()
    return "".join(parts).rstrip("\n")


def _array(pieces: _Pieces) -> Iterator[Found]:
    while piece := pieces.next_after(_BLANK + ","):
        line = pieces.line
        if piece.startswith("]"):
            pieces.put_back(piece[1:])
            return
        if piece.startswith(("{", "[")):
            found = _object(pieces, piece, in_array=True)
            yield line, found
            if isinstance(found, str) and not found.endswith(("}", "]")) and _is_spent(pieces):
                return
        else:
            stray = _STRAY_ITEM.findall(piece[:_PIECE])[0].rstrip(_BLANK + "]")
            pieces.put_back(piece[len(stray) :])
            yield line, stray
    yield pieces.line, Fault("cut_off", "the array of records is cut off before its end")


def _is_spent(pieces: _Pieces) -> bool:
    piece = pieces.next()
    pieces.put_back(piece)
    return not piece


def _object(pieces: _Pieces, piece: str, in_array: bool) -> str | Fault:
    """Return the text up to the bracket that closes the first, or to where it was cut off.

    A line that looks like a record ends it. If that line is indented, it may be a part of this
    one, so it is read again only if this one proves to be broken.
    """
    parts: list[str] = []
    suspects: list[_Place] = []
    size = depth = own_parts = 0
    first_line = pieces.line
    is_in_string, rest = False, ""
    while piece:
        end, depth, is_in_string = _scan(piece, depth, is_in_string)
        size += end
        if size <= MOST_CHARACTERS:
            parts.append(piece[:end])
        if depth == 0:
            rest = piece[end:]
            break
        is_first_line = pieces.line == first_line
        if is_first_line and not in_array and (size > MOST_CHARACTERS or depth > _HOPELESS_DEPTH):
            pieces.skip_line()
            return faults.too_deep() if depth > MOST_NESTING else faults.too_large()
        begins_a_line = pieces.at_line_end
        is_cut = begins_a_line and is_in_string and is_first_line
        if is_cut or (suspects and size > MOST_CHARACTERS):
            break
        piece = pieces.next()
        is_in_string = is_in_string and not begins_a_line  # no string goes on past its line
        record = _NEW_RECORD.match(piece) if begins_a_line else None
        if suspects or record:
            own_parts = own_parts or len(parts)
            suspects.append((piece, pieces.line, pieces.at_line_end))
        is_doubled = begins_a_line and is_first_line and _is_doubled(parts, piece)
        if is_doubled or (record and (not record[1] or pieces.has_gone_back)):
            rest = piece
            break
    text = "".join(parts)
    if suspects and own_parts < len(parts) and (depth or not _is_json(text)):
        pieces.go_back([place for place in suspects if place[0]])
        return "".join(parts[:own_parts])
    pieces.put_back(rest)
    return faults.too_large() if size > MOST_CHARACTERS else text


def _is_doubled(parts: list[str], piece: str) -> bool:
    """Say whether an object opens straight after another, which JSON never has."""
    return "".join(parts).strip() == "{" and piece.lstrip(_BLANK).startswith("{")


def _is_json(text: str) -> bool:
    try:
        decode(text)
    except Fault:
        return False
    return True


def _scan(piece: str, depth: int, is_in_string: bool) -> tuple[int, int, bool]:
    """Follow brackets until *depth* is 0 or the piece ends. Return where, and how things stand."""
    text = '"' + piece if is_in_string else piece
    at = 0
    while True:
        match = _TO_NEXT_BRACKET.match(text, at)
        at = match.end() if match else at
        if at == len(text) or text[at] == '"':
            return len(piece), depth, at < len(text)
        depth += 1 if text[at] in "{[" else -1
        at += 1
        if depth == 0:
            return at - int(is_in_string), 0, False
