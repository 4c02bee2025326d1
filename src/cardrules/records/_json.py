"""Turns a record's text or bytes into plain data, within the format's limits."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any, Final

from cardrules._errors import quoted, unknown_name
from cardrules._native import let_others_in
from cardrules.records import _faults as faults
from cardrules.records._faults import MOST_CHARACTERS, MOST_DIGITS, MOST_NESTING, Fault

_BAD_BYTE: Final = re.compile(r"[\ud800-\udfff]")
_NO_QUOTE_OR_BRACKET: Final = bytes([byte for byte in range(256) if byte not in b'"[]{}'])
_TOO_LONG: Final[int] = 10**MOST_DIGITS
_LARGEST_EXACT: Final = 2.0**53
_PIECE: Final = 1 << 16


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    let_others_in()
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Fault("duplicate_key", f"duplicate key {quoted(key)}: it is given twice")
        fields[key] = value
    return fields


def _short(digits: str) -> str:
    let_others_in()
    if len(digits) > MOST_DIGITS and len(digits.lstrip("-")) > MOST_DIGITS:
        raise faults.number_too_long()
    return digits


def _constant(word: str) -> None:
    raise Fault("bad_json", f"not JSON: {word} is no number; write null for one that is unknown")


_DECODER: Final = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_int=lambda digits: int(_short(digits)),
    parse_float=lambda digits: float(_short(digits)),
    parse_constant=_constant,
)


def decode(source: str | bytes | bytearray) -> object:
    """Return the data in a record's text or bytes."""
    try:
        text = source if isinstance(source, str) else source.decode(json.detect_encoding(source))
    except UnicodeDecodeError:
        raise faults.bad_encoding() from None
    if len(text) > MOST_CHARACTERS:
        raise faults.too_large()
    if not text.isascii() and _BAD_BYTE.search(text):
        raise faults.bad_encoding()
    stripped = text.lstrip("\ufeff").rstrip()
    if _has_many_brackets(stripped):
        _check_nesting(stripped)
    try:
        return _DECODER.decode(stripped)
    except json.JSONDecodeError as error:
        raise faults.bad_json(error) from None


def _has_many_brackets(text: str) -> bool:
    """Say whether enough brackets open to nest too deeply. ``find`` is quicker than ``count``."""
    count = 0
    for bracket in "[{":
        at = text.find(bracket)
        while at >= 0 and count <= MOST_NESTING:
            count += 1
            at = text.find(bracket, at + 1)
    return count > MOST_NESTING


def _check_nesting(text: str) -> None:
    """Refuse text that nests too deeply, before the decoder can overflow the stack on it."""
    data = text.encode()
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Dropping two quotes that stand together leaves every bracket in a string or out of one.
    marks = data.translate(None, _NO_QUOTE_OR_BRACKET).replace(b'""', b"")
    depth, is_in_string = 0, False
    for start in range(0, len(marks), _PIECE):
        let_others_in()
        for mark in marks[start : start + _PIECE].decode():
            if mark == '"':
                is_in_string = not is_in_string
            elif not is_in_string:
                depth += 1 if mark in "[{" else -1
                if depth > MOST_NESTING:
                    raise faults.too_deep()


def check_limits(value: object, depth: int = 1) -> None:
    """Refuse data that is nested too deeply or holds too long a number."""
    if isinstance(value, int) and abs(value) >= _TOO_LONG:
        raise faults.number_too_long()
    if not isinstance(value, (list, tuple, Mapping)):
        return
    if depth > MOST_NESTING:
        raise faults.too_deep()
    let_others_in()
    for item in value.values() if isinstance(value, Mapping) else value:
        if not isinstance(item, str):
            check_limits(item, depth + 1)


def whole(value: object) -> object:
    """Return *value* with 4 for ``4.0``, which is how spreadsheets write it; in a list too."""
    if isinstance(value, float):
        return int(value) if abs(value) <= _LARGEST_EXACT and value.is_integer() else value
    if isinstance(value, (list, tuple)):
        return [whole(item) if isinstance(item, float) else item for item in value]
    return value


def check_keys(kind: str, given: dict[Any, Any], known: Collection[str]) -> None:
    """Refuse a key that is not *known*, and offer the nearest."""
    for key in given:
        if key not in known:
            raise Fault("unknown_key", unknown_name(kind, key, known))


def as_object(name: str, value: object) -> dict[str, Any]:
    """Return a field that must be an object, taking null as an empty one."""
    if isinstance(value, dict):
        return value
    if value is not None and not isinstance(value, Mapping):
        raise Fault("bad_field", f"{name} must be an object, not {quoted(value)}")
    return dict(value or {})
