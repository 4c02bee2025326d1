"""Turns the library's values into what JSON can hold."""

import enum
from typing import Any

import attrs

from cardrules.cards import Card, CardSet
from cardrules.core._action import Action


def plain(value: Any, language: str = "en") -> Any:
    """Return *value* as lists, dicts, text, numbers and ``None``."""
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, (Card, Action)):
        return str(value)
    if isinstance(value, (tuple, CardSet)):
        return [plain(item, language) for item in value]
    if hasattr(value, "to_dict"):
        return value.to_dict(language)
    return plain_fields(value, language) if attrs.has(type(value)) else value


def plain_fields(value: Any, language: str = "en") -> dict[str, Any]:
    """Return the public fields of an attrs value, each made plain."""
    names = [name for name in attrs.fields_dict(type(value)) if not name.startswith("_")]
    return {name: plain(getattr(value, name), language) for name in names}
