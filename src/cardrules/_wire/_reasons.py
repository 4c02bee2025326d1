"""The form of a violation, whose data has neither its sentences nor the types of its fields."""

import contextlib
import string
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from cardrules._wire._forms import (
    TEXT,
    Anything,
    BadData,
    Form,
    Schema,
    closed_object,
    members,
    reference,
)
from cardrules._wire._objects import check_keys
from cardrules.core._illegal import Refusal, Violation
from cardrules.core._plain import plain

_PROPERTIES: Schema = {
    "code": {"type": "string", "description": "A name for the rule, which never changes."},
    "params": {"type": "object", "description": "The seats, cards and numbers that it names."},
    "message": {"type": "string"},
}


@attrs.frozen
class Reasons:
    """Reads a violation of one of some ``refusals``, with fields of any of some ``forms``.

    One of a rule that is not among them keeps the sentence that it came with.
    """

    refusals: Sequence[Refusal]
    forms: Sequence[Form]

    def read(self, data: Any, where: str) -> Violation:
        check_keys(members(data, where), _PROPERTIES, where)
        code = TEXT.read(data["code"], f"{where}.code")
        message = TEXT.read(data.get("message", code), f"{where}.message")
        given = members(data["params"], f"{where}.params")
        params = {TEXT.read(name, f"a key of {where}.params"): given[name] for name in given}
        known = (rule for rule in self.refusals if rule.code == code and _is_filled(rule, params))
        refusal = next(known, Refusal(code, message.replace("{", "{{").replace("}", "}}")))
        return Violation(refusal, tuple((name, self._value(v)) for name, v in params.items()))

    def _value(self, data: Any) -> object:
        for form in self.forms:
            with contextlib.suppress(BadData):
                if plain(value := form.read(data, "")) == data:
                    return value
        return Anything().read(data, "")

    def schema(self, definitions: Schema) -> Schema:
        about = {"description": "Why an action is illegal."}
        definitions["Violation"] = about | closed_object(_PROPERTIES)
        return reference("Violation")


def _is_filled(refusal: Refusal, params: Mapping[str, object]) -> bool:
    """Say whether *params* fill the sentences of a refusal with what can be put into words."""
    parts = string.Formatter().parse(refusal.en + refusal.vi + refusal.ca)
    return all(
        name in params and not isinstance(params[name], Mapping) for _, name, _, _ in parts if name
    )
