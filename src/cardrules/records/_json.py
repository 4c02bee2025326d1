"""Turns a record's text into data, within the format's limits."""

import json
import re
from collections.abc import Mapping
from typing import Any, Final

from cardrules._errors import quoted
from cardrules.records._faults import (
    MOST_CHARACTERS,
    MOST_DIGITS,
    MOST_NESTING,
    Fault,
    bad_encoding,
    number_too_long,
    too_deep,
    too_large,
)

_BAD_BYTE: Final = re.compile(r"[\ud800-\udfff]")
_NO_QUOTE_OR_BRACKET: Final = bytes([byte for byte in range(256) if byte not in b'"[]{}'])
_QUOTE: Final = 0x22
_SQUARE: Final = 0x5B
_CURLY: Final = 0x7B
_MOST_DIGITS: Final[int] = MOST_DIGITS
_MOST_NESTING: Final[int] = MOST_NESTING
_TOO_LONG: Final[int] = 10**MOST_DIGITS
_SPACE: Final = " \t\n\r"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Fault("duplicate_key", f"duplicate key {quoted(key)}: it is given twice")
        fields[key] = value
    return fields


def _short(digits: str) -> str:
    if len(digits) > _MOST_DIGITS and len(digits.lstrip("-")) > _MOST_DIGITS:
        raise number_too_long()
    return digits


def _integer(digits: str) -> int:
    return int(_short(digits))


def _decimal(digits: str) -> float:
    return float(_short(digits))


def _constant(word: str) -> None:
    raise Fault("bad_json", f"not JSON: {word} is no number; write null for one that is unknown")


_DECODER: Final = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_decimal, parse_constant=_constant
)


def decode(text: str) -> object:
    """Return the data in a record's *text*."""
    if len(text) > MOST_CHARACTERS:
        raise too_large()
    if not text.isascii() and _BAD_BYTE.search(text):
        raise bad_encoding()
    stripped = text.lstrip("\ufeff").rstrip()
    if _has_many_brackets(stripped):
        _check_nesting(stripped)
    try:
        return _only_value(stripped)
    except json.JSONDecodeError as error:
        if not stripped:
            raise Fault("not_a_record", "the record is empty") from None
        if _is_cut_off(stripped, error.pos, error.msg):
            raise Fault("cut_off", "the record is cut off before its end") from None
        where = f"line {error.lineno} of the record, " if error.lineno > 1 else ""
        raise Fault("bad_json", f"not JSON: {error.msg} ({where}column {error.colno})") from None


def _only_value(text: str) -> object:
    """Do as the decoder's ``decode`` does, without its two searches for spaces."""
    data, end = _DECODER.raw_decode(text, len(text) - len(text.lstrip(_SPACE)))
    if end < len(text):
        raise json.JSONDecodeError("Extra data", text, len(text) - len(text[end:].lstrip(_SPACE)))
    return data


def _has_many_brackets(text: str) -> bool:
    """Say whether enough brackets open to nest too deeply. ``find`` is quicker than ``count``."""
    count = 0
    for bracket in "[{":
        at = text.find(bracket)
        while at >= 0 and count <= _MOST_NESTING:
            count += 1
            at = text.find(bracket, at + 1)
    return count > _MOST_NESTING


def _check_nesting(text: str) -> None:
    """Refuse text that nests too deeply, before the decoder can overflow the stack on it."""
    data = text.encode()
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Dropping two quotes that stand together leaves every bracket in a string or out of one.
    marks = data.translate(None, _NO_QUOTE_OR_BRACKET).replace(b'""', b"")
    depth, is_in_string = 0, False
    for mark in marks:
        if mark == _QUOTE:
            is_in_string = not is_in_string
        elif not is_in_string:
            depth += 1 if mark in (_SQUARE, _CURLY) else -1
            if depth > _MOST_NESTING:
                raise too_deep()


def _is_cut_off(text: str, at: int, complaint: str) -> bool:
    rest = text[at : at + 8]
    ends_in_a_word = any(word.startswith(rest) for word in ("true", "false", "null", "-"))
    ends_in_an_escape = complaint.startswith("Invalid \\u") and len(rest) <= 5
    is_unfinished = ends_in_a_word or ends_in_an_escape or complaint.startswith("Unterminated")
    return is_unfinished and text.lstrip().startswith(("{", "["))


def check_limits(value: object, depth: int = 1) -> None:
    """Refuse data that is nested too deeply or holds too long a number."""
    items: list[object]
    if isinstance(value, list):
        items = value
    elif isinstance(value, dict):
        items = list(value.values())
    elif isinstance(value, int):
        if abs(value) >= _TOO_LONG:
            raise number_too_long()
        return
    elif isinstance(value, (tuple, Mapping)):
        items = list(value.values() if isinstance(value, Mapping) else value)
    else:
        return
    if depth > _MOST_NESTING:
        raise too_deep()
    for item in items:
        if not isinstance(item, str):
            check_limits(item, depth + 1)
