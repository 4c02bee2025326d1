"""The forms of the values that are written as objects: attrs classes, and events by type."""

import inspect
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from types import SimpleNamespace
from typing import Any, get_type_hints

import attrs

from cardrules._errors import quoted, unknown_name
from cardrules._wire._forms import BadData, Form, Schema, closed_object, members, placed, reference
from cardrules.core._action import snake_case
from cardrules.core._events import Event
from cardrules.core._plain import plain, public_names
from cardrules.core._rules import Rules
from cardrules.core._view import fields_sent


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
