"""The base of every game's rules, and the kinds of option that they are made of."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import attrs

from cardrules import _checks
from cardrules._errors import CardRulesError

_T = TypeVar("_T")
_Text = TypeVar("_Text", bound=str)


@attrs.frozen(kw_only=True)
class Rules:
    """The base of each game's ``Rules``."""


def _option(
    default: _T, read: Callable[[str, Any], object], others: Iterable[object], **schema: object
) -> _T:
    """Make a field that *read* checks. *others* are the values that tables commonly play."""

    def convert(value: object, field: "attrs.Attribute[Any]") -> Any:
        return read(field.name, value)

    metadata = {"usual": tuple(dict.fromkeys([default, *others])), "schema": schema}
    converter = attrs.Converter(convert, takes_field=True)
    return attrs.field(default=default, converter=converter, metadata=metadata)


def flag(default: bool) -> bool:
    """Make an option that is true or false."""
    return _option(default, _checks.boolean, (False, True), type="boolean")


def choice(default: _Text, choices: Sequence[str]) -> _Text:
    """Make an option that is one of some words."""
    return _option(
        default, lambda name, value: _checks.one_of(name, value, choices), choices, enum=choices
    )


def number(
    default: int, low: int | None = None, high: int | None = None, usual: Iterable[int] = ()
) -> int:
    """Make an option that is an integer within bounds."""
    bounds = {key: n for key, n in (("minimum", low), ("maximum", high)) if n is not None}
    return _option(
        default,
        lambda name, value: _checks.integer(name, value, low, high),
        usual if low is None or high is None else range(low, high + 1),
        type="integer",
        **bounds,
    )


def stake(default: int) -> int:
    """Make an option that is an amount to pay."""
    return number(default, 0, usual=(*range(11), 12, 15, 20, 25, 30, 40, 50))


def stakes(default: Sequence[int], usual: Iterable[Sequence[int]] = ()) -> Sequence[int]:
    """Make an option that is a list of amounts to pay."""
    length = len(default)
    return _option(
        default,
        lambda name, value: _checks.integers(name, value, length, 0),
        usual,
        type="array",
        items={"type": "integer", "minimum": 0},
        minItems=length,
        maxItems=length,
    )


def deal_limit() -> int | None:
    """Make the option ``max_deals``: the number of the last deal, or ``None`` for no limit."""
    return _option(
        1,
        lambda name, value: None if value is None else _checks.integer(name, value, 1),
        (None,),
        type=["integer", "null"],
        minimum=1,
    )


def cycle(default: Sequence[_Text], usual: Iterable[Sequence[str]]) -> Sequence[_Text]:
    """Make an option that is a non-empty list of the words in *default*."""

    def read(name: str, value: object) -> tuple[str, ...]:
        words = _checks.listed(name, value)
        if not words:
            raise CardRulesError(f"{name} must not be empty")
        return tuple(_checks.one_of(f"{name} entry", word, default) for word in words)

    return _option(default, read, usual, type="array", items={"enum": default}, minItems=1)


def usual_values(rules: Rules) -> dict[str, tuple[object, ...]]:
    """Return, for each option that states them, the values that tables commonly play."""
    return {field.name: field.metadata.get("usual", ()) for field in attrs.fields(type(rules))}
