"""Turns the library's values into what JSON can hold."""

import enum
from typing import Any

import attrs

from cardrules._language import Names
from cardrules.cards import Card, CardSet
from cardrules.core._action import Action


def plain(value: Any, language: str = "en", names: Names | None = None) -> Any:
    """Return *value* as lists, dicts, text, numbers and ``None``."""
    if isinstance(value, enum.Enum):
        return value.value
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, (Card, Action)):
        return str(value)
    if isinstance(value, (tuple, list, CardSet)):
        return [plain(item, language, names) for item in value]
    if isinstance(value, frozenset):
        return sorted([plain(item, language, names) for item in value], key=str)
    if hasattr(value, "to_dict"):
        return value.to_dict(language) if names is None else value.to_dict(language, names=names)
    return plain_fields(value, language, names) if attrs.has(type(value)) else value


def public_names(kind: type) -> list[str]:
    """Return the names of the public fields of an attrs class."""
    return [field.name for field in attrs.fields(kind) if not field.name.startswith("_")]


def plain_fields(value: Any, language: str = "en", names: Names | None = None) -> dict[str, Any]:
    """Return the public fields of an attrs value, each made plain."""
    fields = public_names(type(value))
    return {name: plain(getattr(value, name), language, names) for name in fields}
