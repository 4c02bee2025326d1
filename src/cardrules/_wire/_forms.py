"""The forms that values take as JSON. Each reads its data back, and states its own schema."""

import contextlib
import inspect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from types import SimpleNamespace
from typing import Any, Final, Protocol, TypeAlias, get_type_hints

import attrs

from cardrules._errors import CardRulesError, quoted, unknown_name
from cardrules.core import Event, Refusal, Rules, Violation, plain
from cardrules.core._action import snake_case
from cardrules.core._values import public_names
from cardrules.core._view import fields_sent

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


def check_keys(data: Mapping[str, Any], keys: Collection[str], where: str) -> None:
    """Raise unless *data* has just these keys. A sentence, ``message``, may be left out."""
    for key in data:
        if key not in keys:
            raise BadData(f"{where} has an {unknown_name('key', key, keys)}")
    for key in keys:
        if key not in data and key != "message":
            raise BadData(f"{where} lacks the key {quoted(key)}")


class Told:
    """A view, written as its fields. It is read as those alone, which may be of no deal."""

    def __init__(self, kind: type, form_of: Callable[[Any], Form]) -> None:
        self.kind = kind
        narrowed = {k: v for base in kind.__mro__ for k, v in inspect.get_annotations(base).items()}
        self.forms = {
            name: form_of(narrowed.get(name) or get_type_hints(field.fget).get("return", Any))
            for name, field in fields_sent(kind).items()
        }

    def read(self, data: Any, where: str) -> Any:
        check_keys(members(data, where), self.forms, where)
        values = {
            name: form.read(data[name], f"{where}.{name}") for name, form in self.forms.items()
        }
        return SimpleNamespace(**values)

    def schema(self, definitions: Schema) -> Schema:
        properties = {name: form.schema(definitions) for name, form in self.forms.items()}
        about = {"description": "What one seat, or a spectator, has seen."}
        definitions["View"] = about | closed_object(properties)
        return reference("View")


class Fields:
    """An attrs class, written as its public fields."""

    def __init__(self, kind: type, name: str, form_of: Callable[[Any], Form]) -> None:
        self.kind, self.name, self._form_of = kind, name, form_of
        self._fields: Mapping[str, Any] = attrs.fields_dict(kind)
        is_event = issubclass(kind, Event)
        self._added: Schema = (
            {"type": {"const": snake_case(kind)}, "message": {"type": "string"}} if is_event else {}
        )

    @cached_property
    def forms(self) -> Mapping[str, Form]:
        """The form of each field. It is worked out late, since a class may hold its own kind."""
        hints = get_type_hints(self.kind)
        return {name: self._form_of(hints.get(name, Any)) for name in public_names(self.kind)}

    def read(self, data: Any, where: str) -> Any:
        check_keys(members(data, where), {**self.forms, **self._added}, where)
        values = {
            self._fields[name].alias: form.read(data[name], f"{where}.{name}")
            for name, form in self.forms.items()
            if self._fields[name].init
        }
        with placed(where):
            return self.kind(**values)

    def schema(self, definitions: Schema) -> Schema:
        if self.name not in definitions:
            definitions[self.name] = definition = {}
            if summary := inspect.cleandoc(self.kind.__doc__ or "").partition("\n\n")[0]:
                definition["description"] = " ".join(summary.replace("``", "`").split())
            properties = {name: self._field_schema(name, definitions) for name in self.forms}
            definition |= closed_object(self._added | properties)
        return reference(self.name)

    def _field_schema(self, name: str, definitions: Schema) -> Schema:
        field = self._fields[name]
        stated = field.metadata.get("schema") or self.forms[name].schema(definitions)
        is_fixed = field.default is not attrs.NOTHING and not hasattr(field.default, "factory")
        has_default = issubclass(self.kind, Rules) and is_fixed
        return {**stated, "default": plain(field.default)} if has_default else stated


@attrs.frozen
class Events:
    """Any event of a game, which its ``type`` names."""

    forms: Mapping[str, Fields]

    def read(self, data: Any, where: str) -> Any:
        tag = members(data, where).get("type")
        if not isinstance(tag, str) or tag not in self.forms:
            raise BadData(f"{where} has an {unknown_name('type', tag, self.forms)}")
        return self.forms[tag].read(data, where)

    def schema(self, definitions: Schema) -> Schema:
        definitions["Event"] = {
            "description": "Something that a seat saw happen. Its `type` says what.",
            "oneOf": [form.schema(definitions) for form in self.forms.values()],
        }
        return reference("Event")


class Reason:
    """A violation. It is read as its data, by which it equals the one that the rules give."""

    properties: Final[Schema] = {
        "code": {"type": "string", "description": "A name for the rule, which never changes."},
        "params": {"type": "object", "description": "The seats, cards and numbers that it names."},
        "message": {"type": "string"},
    }

    def read(self, data: Any, where: str) -> Violation:
        check_keys(members(data, where), self.properties, where)
        code = TEXT.read(data["code"], f"{where}.code")
        message = TEXT.read(data.get("message", code), f"{where}.message")
        params = tuple(
            (TEXT.read(name, f"a key of {where}.params"), Anything().read(value, where))
            for name, value in members(data["params"], f"{where}.params").items()
        )
        return Violation(Refusal(code, message.replace("{", "{{").replace("}", "}}")), params)

    def schema(self, definitions: Schema) -> Schema:
        about = {"description": "Why an action is illegal."}
        definitions["Violation"] = about | closed_object(self.properties)
        return reference("Violation")
