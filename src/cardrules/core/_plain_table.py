"""What follows from the annotations of a table in plain Python."""

import enum
import inspect
import types
import typing
from typing import Any, Literal, NamedTuple

import attrs

from cardrules.cards import Card, CardSet, Pack, Suit
from cardrules.core._state import Fields
from cardrules.core._table import Table


class Shown(NamedTuple):
    """A public field that pictures and observations can hold. It may have a value for each seat."""

    name: str
    kind: Literal["cards", "pile", "number", "flag", "choice"]
    is_by_seat: bool
    choices: tuple[object, ...] = ()


def offered(table: Any) -> dict[str, tuple[Any, str | None]]:
    """Return the annotation and any docstring of each public field and property of a *table*."""
    members: dict[str, tuple[Any, str | None]] = {}
    for base in table.__mro__[: table.__mro__.index(Table)][::-1]:
        hints = inspect.get_annotations(base, eval_str=True)
        for name, member in {**hints, **vars(base), **hints}.items():  # in the order written
            if name in attrs.fields_dict(table) and name in hints:
                members[name] = member, None
            elif isinstance(member, property) and member.fget:
                hint = inspect.get_annotations(member.fget, eval_str=True).get("return", Any)
                members[name] = hint, member.__doc__
    return {name: member for name, member in members.items() if name[0] != "_"}


def fields_type(table: Any, has_stock: bool) -> type:
    """Return the class by which states and views offer those."""
    stock = {"stock_size": (int, "How many cards are left in the stock.")} if has_stock else {}
    members = {name: _reader(name, *about) for name, about in (stock | offered(table)).items()}
    return type("Fields", (Fields,), {"__slots__": (), **members})


def _reader(name: str, hint: object, doc: str | None) -> property:
    def read(sight: Fields) -> Any:
        return getattr(sight._table, name)

    read.__annotations__["return"] = hint
    return property(read, doc=doc)


def shown(name: str, hint: Any, pack: Pack, is_by_seat: bool = False) -> Shown | None:
    """Return how to show a field with this annotation, if there is a way."""
    origin = typing.get_origin(hint)
    parts = tuple(part for part in typing.get_args(hint) if part not in (type(None), ...))
    if origin is Literal:
        return Shown(name, "choice", is_by_seat, parts)
    if len(set(parts)) == 1 and origin in (typing.Union, types.UnionType):
        return shown(name, parts[0], pack, is_by_seat)
    if len(set(parts)) == 1 and origin is tuple:
        if parts[0] is Card:
            return Shown(name, "pile", is_by_seat)
        return None if is_by_seat else shown(name, parts[0], pack, is_by_seat=True)
    if isinstance(hint, enum.EnumType):
        return Shown(name, "choice", is_by_seat, pack.suits if hint is Suit else tuple(hint))
    kinds: dict[object, Any] = {Card: "cards", CardSet: "cards", int: "number", bool: "flag"}
    return Shown(name, kinds[hint], is_by_seat) if hint in kinds else None
