"""The forms that values take as JSON. Each reads its data back, and states its own schema."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import attrs

from cardrules._errors import CardRulesError, quoted

Schema: TypeAlias = dict[str, Any]


class BadData(CardRulesError):
    """Data that ``to_dict`` could not have given."""


def mismatch(where: str, expected: str, data: object) -> BadData:
    """Return the error for *data* that is not what its place holds."""
    return BadData(f"{where} must be {expected}, not {quoted(data)}")


@contextlib.contextmanager
def placed(where: str) -> Iterator[None]:
    """Add the place in the data to what a constructor finds wrong."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise BadData(f"{where}: {error}") from None


def members(data: object, where: str) -> Mapping[str, Any]:
    """Return *data* if it is an object."""
    if not isinstance(data, Mapping):
        raise mismatch(where, "an object", data)
    return data


class Form(Protocol):
    """How the values of one type are written."""

    def read(self, data: Any, where: str) -> Any:
        """Return the value written as *data*, which errors call *where*."""

    def schema(self, definitions: Schema) -> Schema:
        """Return the schema of such data, adding any *definitions* that it refers to."""


class Anything:
    """A value whose annotation tells nothing."""

    def read(self, data: Any, where: str) -> Any:
        is_list = isinstance(data, (list, tuple))
        return tuple(self.read(item, where) for item in data) if is_list else data

    def schema(self, definitions: Schema) -> Schema:
        return {}


@attrs.frozen
class Scalar:
    """A value that JSON has as it is."""

    kinds: tuple[type, ...]
    json_type: str
    expected: str

    def read(self, data: Any, where: str) -> Any:
        if type(data) is float and self.kinds == (int,) and data.is_integer():
            return int(data)
        if type(data) not in self.kinds:
            raise mismatch(where, self.expected, data)
        return data

    def schema(self, definitions: Schema) -> Schema:
        return {"type": self.json_type}


TEXT = Scalar((str,), "string", "text")
SCALARS: Mapping[object, Scalar] = {
    str: TEXT,
    int: Scalar((int,), "integer", "an integer"),
    float: Scalar((float, int), "number", "a number"),
    bool: Scalar((bool,), "boolean", "true or false"),
    type(None): Scalar((type(None),), "null", "null"),
}


@attrs.frozen
class Choice:
    """One of a few values: pairs of how it is written and what it is."""

    choices: Sequence[tuple[object, object]]

    def read(self, data: Any, where: str) -> Any:
        for written, value in self.choices:
            if type(data) is type(written) and data == written:
                return value
        raise mismatch(where, f"one of {', '.join(str(w) for w, _ in self.choices)}", data)

    def schema(self, definitions: Schema) -> Schema:
        return {"enum": [written for written, _ in self.choices]}


@attrs.frozen
class Spelled:
    """A card or an action, which is written as its text."""

    name: str
    reader: Callable[[str], object]
    definition: Schema

    def read(self, data: Any, where: str) -> Any:
        text = TEXT.read(data, where)
        with placed(where):
            return self.reader(text)

    def schema(self, definitions: Schema) -> Schema:
        definitions[self.name] = self.definition
        return reference(self.name)


@attrs.frozen
class Several:
    """Any number of values of one form, which ``collect`` puts together."""

    item: Form
    collect: Callable[[Any], object] = tuple
    is_set: bool = False

    def read(self, data: Any, where: str) -> Any:
        if not isinstance(data, (list, tuple)):
            raise mismatch(where, "a list", data)
        items = [self.item.read(item, f"{where}[{at}]") for at, item in enumerate(data)]
        with placed(where):
            return self.collect(items)

    def schema(self, definitions: Schema) -> Schema:
        unique = {"uniqueItems": True} if self.is_set else {}
        return {"type": "array", "items": self.item.schema(definitions), **unique}


@attrs.frozen
class Fixed:
    """So many values, each of its own form."""

    items: Sequence[Form]
    collect: Callable[[Any], object] = tuple

    def read(self, data: Any, where: str) -> Any:
        if not isinstance(data, (list, tuple)) or len(data) != len(self.items):
            raise mismatch(where, f"a list of {len(self.items)}", data)
        return self.collect(
            [form.read(data[at], f"{where}[{at}]") for at, form in enumerate(self.items)]
        )

    def schema(self, definitions: Schema) -> Schema:
        items, size = [form.schema(definitions) for form in self.items], len(self.items)
        bounds = {"minItems": size, "maxItems": size}
        # "items" adds nothing, except for the generators of types that ignore "prefixItems".
        return {"type": "array", "prefixItems": items, "items": {"anyOf": items}, **bounds}


@attrs.frozen
class Either:
    """A value of any of several forms. Where none fits, the first says why."""

    forms: Sequence[Form]

    def read(self, data: Any, where: str) -> Any:
        for form in self.forms[1:]:
            with contextlib.suppress(BadData):
                return form.read(data, where)
        return self.forms[0].read(data, where)

    def schema(self, definitions: Schema) -> Schema:
        return {"anyOf": [form.schema(definitions) for form in self.forms]}


def reference(name: str) -> Schema:
    """Return the schema that points to a definition."""
    return {"$ref": f"#/$defs/{name}"}


def closed_object(properties: Schema) -> Schema:
    """Return the schema of an object with just these keys."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
