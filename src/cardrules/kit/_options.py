"""The kinds of option that a game's rules are made of. Each may say what it is *about*."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from types import GenericAlias
from typing import Any, Literal, TypeVar

import attrs

from cardrules import _checks
from cardrules._errors import CardRulesError
from cardrules.core import Rules

_T = TypeVar("_T")
_Text = TypeVar("_Text", bound=str)
_USUAL_STAKES = (*range(11), 12, 15, 20, 25, 30, 40, 50)


def _option(
    default: _T,
    read: Callable[[str, Any], object],
    others: Iterable[object],
    about: str,
    **schema: object,
) -> _T:
    """Make a field that *read* checks. *others* are the values that tables commonly play."""

    def convert(value: object, field: "attrs.Attribute[Any]") -> Any:
        return read(field.name, value)

    schema |= {"description": about} if about else {}
    metadata = {"usual": tuple(dict.fromkeys([default, *others])), "schema": schema}
    convert.__annotations__["value"] = _python_type(schema)  # which attrs shows in __init__
    converter = attrs.Converter(convert, takes_field=True)
    return attrs.field(default=default, converter=converter, metadata=metadata)


def _python_type(schema: Any) -> Any:
    if "enum" in schema:
        return Literal[tuple(schema["enum"])]
    if schema["type"] == "array":
        return GenericAlias(Sequence, _python_type(schema["items"]))
    return {"boolean": bool, "integer": int}.get(str(schema["type"]), int | None)


def flag(default: bool, *, about: str = "") -> bool:
    """Make an option that is true or false."""
    return _option(default, _checks.boolean, (False, True), about, type="boolean")


def choice(default: _Text, choices: Sequence[str], *, about: str = "") -> _Text:
    """Make an option that is one of some words."""
    return _option(default, partial(_checks.one_of, choices=choices), choices, about, enum=choices)


def number(
    default: int,
    low: int | None = None,
    high: int | None = None,
    usual: Iterable[int] = (),
    *,
    about: str = "",
) -> int:
    """Make an option that is an integer within bounds."""
    bounds = {key: n for key, n in (("minimum", low), ("maximum", high)) if n is not None}
    others = usual if low is None or high is None else range(low, high + 1)
    read = partial(_checks.integer, low=low, high=high)
    return _option(default, read, others, about, type="integer", **bounds)


def number_or_none(
    default: int | None, low: int, usual: Iterable[int | None] = (), *, about: str = ""
) -> int | None:
    """Make an option that is an integer from *low* up, or ``None``."""

    def read(name: str, value: object) -> int | None:
        return None if value is None else _checks.integer(name, value, low)

    return _option(default, read, usual, about, type=["integer", "null"], minimum=low)


def stake(default: int, *, about: str = "") -> int:
    """Make an option that is an amount to pay."""
    return number(default, 0, usual=_USUAL_STAKES, about=about)


def stake_or_none(*, about: str = "") -> int | None:
    """Make an option that is an amount to pay, or by default ``None``."""
    return number_or_none(None, 0, _USUAL_STAKES, about=about)


def stakes(
    default: Sequence[int], usual: Iterable[Sequence[int]] = (), *, about: str = ""
) -> Sequence[int]:
    """Make an option that is a list of amounts to pay."""
    size, items = len(default), {"type": "integer", "minimum": 0}
    read = partial(_checks.integers, length=size, low=0)
    sizes = {"minItems": size, "maxItems": size}
    return _option(default, read, usual, about, type="array", items=items, **sizes)


def deal_limit(default: int | None = 1) -> int | None:
    """Make the option ``max_deals``: the number of the last deal, or ``None`` for no limit."""
    about = "The number of the last deal of the match; null for no limit."
    return number_or_none(default, 1, (None, 1), about=about)


def cycle(
    default: Sequence[_Text], usual: Iterable[Sequence[str]], *, about: str = ""
) -> Sequence[_Text]:
    """Make an option that is a non-empty list of the words in *default*."""

    def read(name: str, value: object) -> tuple[str, ...]:
        words = _checks.listed(name, value)
        if not words:
            raise CardRulesError(f"{name} must not be empty")
        return tuple(_checks.one_of(f"{name} entry", word, default) for word in words)

    return _option(default, read, usual, about, type="array", items={"enum": default}, minItems=1)


def usual_values(rules: Rules) -> dict[str, tuple[object, ...]]:
    """Return, for each option that states them, the values that tables commonly play."""
    return {field.name: field.metadata.get("usual", ()) for field in attrs.fields(type(rules))}
