"""The forms that values take as JSON, by their annotations: how each is read, and its schema."""

import contextlib
import enum
import functools
import inspect
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeAlias, Union, get_args, get_origin, get_type_hints

import attrs

from cardrules._errors import CardRulesError, NotationError, quoted, unknown_name
from cardrules.cards import Card, CardSet, Suit
from cardrules.core import Action, Event, Game, Refusal, Rules, Start, Violation, find_game, plain
from cardrules.core._action import Repeated, snake_case
from cardrules.core._events import DealScored, DealStopped, Dealt, MatchWon, Missed
from cardrules.core._positions import Position
from cardrules.core._values import Result, public_names
from cardrules.core._view import LEFT_OUT_WHEN_BRIEF, fields_sent

Schema: TypeAlias = dict[str, Any]

_TAKEN_NAMES = ("Action", "BriefView", "Card", "Event", "View", "Violation")
_PARTS = ("View", "BriefView", "Event", "Result", "Rules")
_VIOLATION = {
    "code": {"type": "string", "description": "A name for the rule, which never changes."},
    "params": {"type": "object", "description": "The seats, cards and numbers that it names."},
    "message": {"type": "string"},
}


class BadData(CardRulesError):
    """Data that ``to_dict`` could not have given."""


def _mismatch(where: str, expected: str, data: object) -> BadData:
    return BadData(f"{where} must be {expected}, not {quoted(data)}")


@contextlib.contextmanager
def placed(where: str) -> Iterator[None]:
    """Add the place in the data to what a constructor finds wrong."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise BadData(f"{where}: {error}") from None


class Form(NamedTuple):
    """How the values of one type are written."""

    read: Callable[[Any, str], Any]
    """Returns the value that is written as some data, given what errors call its place."""
    schema: Schema


def _read_anything(data: Any, where: str) -> Any:
    """Read a value whose annotation tells nothing."""
    is_list = isinstance(data, (list, tuple))
    return tuple(_read_anything(item, where) for item in data) if is_list else data


def _scalar(kinds: tuple[type, ...], json_type: str, expected: str) -> Form:
    """Return the form of a value that JSON has as it is."""

    def read(data: Any, where: str) -> Any:
        if type(data) is float and kinds == (int,) and data.is_integer():
            return int(data)
        if type(data) not in kinds:
            raise _mismatch(where, expected, data)
        return data

    return Form(read, {"type": json_type})


_ANYTHING = Form(_read_anything, {})
TEXT = _scalar((str,), "string", "text")
_SCALARS: Mapping[object, Form] = {
    str: TEXT,
    int: _scalar((int,), "integer", "an integer"),
    float: _scalar((float, int), "number", "a number"),
    bool: _scalar((bool,), "boolean", "true or false"),
    NoneType: _scalar((NoneType,), "null", "null"),
}


def _choice(values: Sequence[object]) -> Form:
    """Return the form of one of a few values."""
    spellings = [plain(value) for value in values]

    def read(data: Any, where: str) -> Any:
        for written, value in zip(spellings, values, strict=True):
            if type(data) is type(written) and data == written:
                return value
        raise _mismatch(where, f"one of {', '.join(map(str, spellings))}", data)

    return Form(read, {"enum": spellings})


def _spelled(reader: Callable[[str], object], name: str) -> Form:
    """Return the form of a card or an action, which is written as its text."""

    def read(data: Any, where: str) -> Any:
        text = TEXT.read(data, where)
        with placed(where):
            return reader(text)

    return Form(read, _reference(name))


def _several(form: Form, collect: Callable[[Any], object], is_set: bool) -> Form:
    """Return the form of any number of values of one form, which *collect* puts together."""

    def read(data: Any, where: str) -> Any:
        if not isinstance(data, (list, tuple)):
            raise _mismatch(where, "a list", data)
        items = [form.read(item, f"{where}[{at}]") for at, item in enumerate(data)]
        with placed(where):
            return collect(items)

    unique = {"uniqueItems": True} if is_set else {}
    return Form(read, {"type": "array", "items": form.schema, **unique})


def _fixed(forms: Sequence[Form], collect: Callable[[Any], object]) -> Form:
    """Return the form of so many values, each of its own form."""

    def read(data: Any, where: str) -> Any:
        if not isinstance(data, (list, tuple)) or len(data) != len(forms):
            raise _mismatch(where, f"a list of {len(forms)}", data)
        return collect([form.read(data[at], f"{where}[{at}]") for at, form in enumerate(forms)])

    items = [form.schema for form in forms]
    bounds = {"minItems": len(items), "maxItems": len(items)}
    # "items" adds nothing, except for the generators of types that ignore "prefixItems".
    return Form(read, {"type": "array", "prefixItems": items, "items": {"anyOf": items}, **bounds})


def _either(forms: Sequence[Form]) -> Form:
    """Return the form of a value of any of several. Where none fits, the first says why."""

    def read(data: Any, where: str) -> Any:
        for form in forms[1:]:
            with contextlib.suppress(BadData):
                return form.read(data, where)
        return forms[0].read(data, where)

    return Form(read, {"anyOf": [form.schema for form in forms]})


def _members(data: object, where: str) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        raise _mismatch(where, "an object", data)
    return data


def read_fields(
    forms: Mapping[str, Form], data: Any, where: str, optional: Sequence[str] = ()
) -> dict[str, Any]:
    """Return the values of an object that has just these fields, and any *optional* keys."""
    for key in _members(data, where):
        if key not in forms and key not in optional:
            raise BadData(f"{where} has an {unknown_name('key', key, [*forms, *optional])}")
    for key in forms:
        if key not in data:
            raise BadData(f"{where} lacks the key {quoted(key)}")
    return {name: form.read(data[name], f"{where}.{name}") for name, form in forms.items()}


def _read_violation(data: Any, where: str) -> Violation:
    """Read a violation as its data, by which it equals the one that the rules give."""
    code = read_fields({"code": TEXT, "params": _ANYTHING}, data, where, ["message"])["code"]
    message = TEXT.read(data.get("message", code), f"{where}.message")
    params = tuple(
        (TEXT.read(name, f"a key of {where}.params"), _read_anything(value, where))
        for name, value in _members(data["params"], f"{where}.params").items()
    )
    return Violation(Refusal(code, message.replace("{", "{{").replace("}", "}}")), params)


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _closed_object(description: str, properties: Schema) -> Schema:
    """Return the schema of an object with just these keys."""
    return {
        **({"description": description} if description else {}),
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


class Catalogue:
    """The forms of the fields of a game's ``view``, and the ``definitions`` that they refer to."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.definitions: Schema = {
            "Card": {"description": "A card.", "enum": [str(card) for card in game.pack]},
            "Action": {
                "description": "An action's text, with ?? for a card unseen.",
                "type": "string",
            },
            "Violation": _closed_object("Why an action is illegal.", _VIOLATION),
        }
        self._made: dict[type, Form] = {
            Card: _spelled(game.pack.card, "Card"),
            Action: _spelled(self._read_action, "Action"),
            Event: Form(self._read_event, _reference("Event")),
            Violation: Form(_read_violation, _reference("Violation")),
        }
        self._rules = self._fields(type(game.presets["default"]), "Rules")
        kinds: list[type] = [Dealt, *game._event_types, DealStopped, DealScored, MatchWon, Missed]
        self._events = {snake_case(kind): self._fields(kind) for kind in kinds}
        self.definitions["Event"] = {
            "description": "Something that a seat saw happen. Its `type` says what.",
            "oneOf": [form.schema for form in self._events.values()],
        }
        view: type = game._view_type
        narrowed = {k: v for base in view.__mro__ for k, v in inspect.get_annotations(base).items()}
        self.view = {
            name: self._form_of(narrowed.get(name) or get_type_hints(field.fget).get("return", Any))
            for name, field in fields_sent(view).items()
        }

    def _form_of(self, hint: Any) -> Form:
        """Return the form of the values that an annotation allows."""
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Literal:
            return _choice(parts)
        if origin in (Union, UnionType):
            ways = {id(form): form for form in map(self._form_of, parts)}  # actions share one
            return _either(list(ways.values())) if len(ways) > 1 else self._form_of(parts[0])
        if origin is tuple and parts and parts[-1] is not ...:
            return _fixed([self._form_of(part) for part in parts], tuple)
        if origin in (tuple, Sequence, list, frozenset) and parts:
            collect = tuple if origin is Sequence else origin
            return _several(self._form_of(parts[0]), collect, is_set=origin is frozenset)
        return self._form_of_class(hint) if isinstance(hint, type) else _ANYTHING

    def _form_of_class(self, kind: type) -> Form:
        if kind in _SCALARS:
            return _SCALARS[kind]
        if kind is CardSet:
            return _several(self._made[Card], self._game.pack.cards, is_set=True)
        if issubclass(kind, enum.Enum):
            return _choice(self._game.pack.suits if kind is Suit else list(kind))
        if issubclass(kind, tuple) and hasattr(kind, "_make"):
            return _fixed(list(map(self._form_of, get_type_hints(kind).values())), kind._make)
        for base in (Card, Action, Event, Violation):
            if issubclass(kind, base):
                return self._made[base]
        if issubclass(kind, Rules):
            return self._rules
        if issubclass(kind, Start):
            return self._fields(self._game._start_type, "Start")
        if kind is Position:
            return self._fields(self._game._position_type or kind, "Position")
        if issubclass(kind, Result):
            return self._fields(kind, "Result")
        return self._fields(kind) if attrs.has(kind) else _ANYTHING

    def _fields(self, kind: type, name: str = "") -> Form:
        """Return the one form of an attrs class, and define it under a name that no other has."""
        if kind in self._made:
            return self._made[kind]
        name = name or kind.__name__
        while name in _TAKEN_NAMES or name in self.definitions:
            name += "_"
        fields: Mapping[str, Any] = attrs.fields_dict(kind)
        tags = {"type": {"const": snake_case(kind)}, "message": TEXT.schema}
        added = tags if issubclass(kind, Event) else {}

        def read(data: Any, where: str) -> Any:
            values = read_fields(forms, data, where, list(added))
            with placed(where):
                return kind(**{fields[key].alias: values[key] for key in forms if fields[key].init})

        # The class is entered before its fields, since it may hold its own kind.
        self._made[kind], self.definitions[name] = Form(read, _reference(name)), {}
        hints = get_type_hints(kind)
        forms = {key: self._form_of(hints.get(key, Any)) for key in public_names(kind)}
        properties = {key: _field_schema(kind, fields[key], form) for key, form in forms.items()}
        summary = inspect.cleandoc(kind.__doc__ or "").partition("\n\n")[0].replace("``", "`")
        self.definitions[name] = _closed_object(" ".join(summary.split()), added | properties)
        return self._made[kind]

    def _read_action(self, text: str) -> Action:
        action = self._game.notation.read_action(text)
        if isinstance(action, Repeated):
            raise NotationError(f"{action.twice} is named twice")
        return action

    def _read_event(self, data: Any, where: str) -> Any:
        """Read any event of the game, which its ``type`` names."""
        tag = _members(data, where).get("type")
        if not isinstance(tag, str) or tag not in self._events:
            raise BadData(f"{where} has an {unknown_name('type', tag, self._events)}")
        return self._events[tag].read(data, where)


def _field_schema(kind: type, field: Any, form: Form) -> Schema:
    stated: Schema = field.metadata.get("schema") or form.schema
    is_fixed = field.default is not attrs.NOTHING and not hasattr(field.default, "factory")
    has_default = issubclass(kind, Rules) and is_fixed
    return {**stated, "default": plain(field.default)} if has_default else stated


catalogue = functools.lru_cache(maxsize=32)(Catalogue)


def schema(game: str) -> dict[str, Any]:
    """Return a JSON Schema of what ``to_dict`` gives in the game of this name.

    It accepts any of ``View``, ``BriefView``, ``Event``, ``Result`` and ``Rules``, which are
    under ``$defs``. Each option of ``Rules`` has its range, ``default`` and ``description``.
    """
    found = find_game(game)
    fields = {name: form.schema for name, form in catalogue(found).view.items()}
    fields["game"] = {"const": found.name}
    brief = {name: field for name, field in fields.items() if name not in LEFT_OUT_WHEN_BRIEF}
    brief["results"] = fields["results"] | {"maxItems": 1}
    definitions = catalogue(found).definitions | {
        "View": _closed_object("What one seat, or a spectator, has seen.", fields),
        "BriefView": _closed_object(
            "A view with no events or history, and only the latest result.", brief
        ),
    }
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": found.title,
        "anyOf": [_reference(name) for name in _PARTS],
        "$defs": dict(sorted(definitions.items())),
    }
    copy: Schema = json.loads(json.dumps(whole))  # of lists and dicts, shared with nothing
    return copy
