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
    number_too_long,
    too_deep,
    too_large,
)

_BAD_BYTE: Final = re.compile(r"[\udc80-\udcff]")
_STRING: Final = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_TOO_LONG: Final[int] = 10**MOST_DIGITS


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Fault("duplicate_key", f"duplicate key {quoted(key)}: it is given twice")
        fields[key] = value
    return fields


def _short(digits: str) -> str:
    if len(digits.lstrip("-")) > MOST_DIGITS:
        raise number_too_long()
    return digits


def _integer(digits: str) -> int:
    return int(_short(digits))


def _decimal(digits: str) -> float:
    return float(_short(digits))


_DECODER: Final = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_decimal
)


def decode(text: str) -> object:
    """Return the data in a record's *text*."""
    if len(text) > MOST_CHARACTERS:
        raise too_large()
    if not text.isascii() and _BAD_BYTE.search(text):
        raise Fault("bad_encoding", "the record is not UTF-8 or UTF-16 text")
    stripped = text.lstrip("\ufeff").rstrip()
    try:
        data = _DECODER.decode(stripped)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        if not stripped:
            raise Fault("not_a_record", "the record is empty") from None
        if _depth_at(stripped, error.pos) > MOST_NESTING:  # each Python gives up at its own depth
            raise too_deep() from None
        if _is_cut_off(stripped, error.pos, error.msg):
            raise Fault("cut_off", "the record is cut off before its end") from None
        where = f"line {error.lineno} of the record, " if error.lineno > 1 else ""
        raise Fault("bad_json", f"not JSON: {error.msg} ({where}column {error.colno})") from None
    if text.count("[") + text.count("{") > MOST_NESTING:
        check_limits(data)
    return data


def _depth_at(text: str, at: int) -> int:
    """Count the open brackets. Following each, as the splitter must, is slow on millions."""
    bare = _STRING.sub("", text[:at])
    return bare.count("[") + bare.count("{") - bare.count("]") - bare.count("}")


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
    if depth > MOST_NESTING:
        raise too_deep()
    for item in items:
        if not isinstance(item, str):
            check_limits(item, depth + 1)
