"""Checks on the plain values that users pass in."""

import operator
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from cardrules._errors import CardRulesError, quoted, unknown_name, wrong_type


def integer(name: str, value: Any, low: int | None = None, high: int | None = None) -> int:
    """Return *value* as an ``int`` within bounds. NumPy integers pass; booleans do not."""
    if isinstance(value, bool):
        raise wrong_type(name, "an integer", value)
    try:
        # Compiled, a plain number is checked without a call into Python.
        number: int = value if type(value) is int else operator.index(value)
    except TypeError:
        raise wrong_type(name, "an integer", value) from None
    if (low is not None and number < low) or (high is not None and number > high):
        bounds = f"at least {low}" if high is None else f"from {low} to {high}"
        raise CardRulesError(f"{name} must be {bounds}, not {quoted(number)}")
    return number


def integers(
    name: str, values: object, length: int, low: int | None = None, high: int | None = None
) -> tuple[int, ...]:
    """Return *values* as exactly *length* integers within bounds."""
    given = listed(name, values, length)
    return tuple([integer(f"each of {name}", value, low, high) for value in given])


def listed(name: str, values: Any, length: int | None = None) -> tuple[Any, ...]:
    """Return an ordered collection, of any *length* given, as a tuple. Text is not a collection."""
    if not isinstance(values, (list, tuple)) and (
        isinstance(values, (str, bytes, Mapping, Set)) or not isinstance(values, Iterable)
    ):
        raise wrong_type(name, "a list", values)
    given = tuple(values)
    if length is not None and len(given) != length:
        raise CardRulesError(f"{name} must have {length} entries, not {len(given)}")
    return given


def boolean(name: str, value: object) -> bool:
    """Return *value* if it is true or false."""
    if not isinstance(value, bool):
        raise wrong_type(name, "true or false", value)
    return value


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    """Return *value* if it is one of *choices*."""
    if not isinstance(value, str):
        raise wrong_type(name, "text", value)
    if value not in choices:
        raise CardRulesError(unknown_name(name, value, choices))
    return choices[choices.index(value)]
