"""Validates and loads one record."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from cardrules._errors import wrong_type
from cardrules.cards._seeds import Seed, seed_text
from cardrules.core._state import State
from cardrules.records._checking import report_on
from cardrules.records._encoding import decode_bytes
from cardrules.records._faults import Fault
from cardrules.records._house_rules import HouseRules, house_rules
from cardrules.records._report import RecordError, Report

Source: TypeAlias = Mapping[str, Any] | str | bytes


def validate(
    record: Source,
    *,
    preset: str | None = None,
    rules: Mapping[str, object] | None = None,
    suggest: bool = False,
) -> Report:
    """Return the report on one record, given as a mapping or as JSON text.

    *preset* and *rules* apply if the record states neither. With *suggest*, the report on
    a failed record lists changes, of its rules or of how it is read, under which it
    passes.
    """
    return report_on(_source(record), house_rules(preset, rules), suggest)


def loads(text: Source, *, seed: Seed | None = None) -> State:
    """Return the state that a record or a save ends in.

    *seed* deals later deals if the record has no seed of its own; without either, a fresh
    one is drawn. A record that fails, or ends on unknown cards, raises :class:`RecordError`.
    """
    report = report_on(_source(text), HouseRules(), seed=seed_text(seed))
    if not report.ok or report.state is None:
        raise RecordError(report)
    return report.state


def _source(record: object) -> object:
    if isinstance(record, (bytes, bytearray)):
        try:
            return decode_bytes(record)
        except Fault as fault:
            return fault
    if not isinstance(record, (str, Mapping)):
        raise wrong_type("a record", "a mapping or JSON text", record)
    return record
