"""Turns the library's values into what JSON can hold."""

import enum
import re
from typing import Any

import attrs

from cardrules.cards import Card, CardSet
from cardrules.core._actions import Action
from cardrules.core._events import Event
from cardrules.core._violations import Violation


def plain(value: Any, language: str = "en") -> Any:
    """Return *value* as lists, dicts, text, numbers and ``None``."""
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, (Card, Action)):
        return str(value)
    if isinstance(value, (tuple, CardSet)):
        return [plain(item, language) for item in value]
    if isinstance(value, Violation):
        params = {name: plain(item, language) for name, item in value.params.items()}
        return {"code": value.code, "params": params, "message": value.describe(language)}
    if not attrs.has(type(value)):
        return value
    names = [name for name in attrs.fields_dict(type(value)) if not name.startswith("_")]
    fields = {name: plain(getattr(value, name), language) for name in names}
    if isinstance(value, Event):
        kind = re.sub("(?<!^)(?=[A-Z])", "_", type(value).__name__).lower()
        return {"type": kind, **fields, "message": value.describe(language)}
    return fields
