"""Reads the parts of a record that hold for the whole match."""

import functools
from collections.abc import Collection, Mapping
from typing import Any

import attrs

from cardrules import _checks
from cardrules._errors import CardRulesError, quoted, unknown_name
from cardrules.cards._dice import seed_text
from cardrules.core._game import Game
from cardrules.core._match import read_rules
from cardrules.core._options import Rules
from cardrules.core._registry import find_game
from cardrules.records._faults import FORMAT, Fault
from cardrules.records._json import check_limits, decode

_KEYS = ("format", "game", "preset", "rules", "start", "seed", "deals", "meta")


@attrs.frozen
class HouseRules:
    """A preset and options for records that state no rules."""

    preset: str | None = None
    options: Mapping[str, object] | None = None


@attrs.frozen
class Record:
    """A record whose deals are still as written."""

    game: Game
    preset: str
    options: Mapping[str, object]
    start: Mapping[str, Any]
    seed: str | None
    deals: tuple[object, ...]

    def rules(self) -> Rules:
        """Return the rules in force."""
        number = self.start.get("deal_number", 1)
        is_run = len(self.deals) > 1 or (isinstance(number, int) and number > 1)
        try:
            return _rules(self.game, self.preset, _Options(self.options), is_run)
        except (CardRulesError, TypeError) as error:
            raise Fault("bad_rules", str(error)) from None


class _Options:
    """Options as a cache key. They compare by repr, in which ``true`` is not 1."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self.values = values
        self._text = repr(values)

    def __hash__(self) -> int:
        return hash(self._text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Options) and self._text == other._text


@functools.lru_cache(maxsize=128)
def _rules(game: Game, preset: str, options: _Options, is_run: bool) -> Rules:
    base = read_rules(game, preset)
    names = attrs.fields_dict(type(base))
    check_keys(f"{game.name} option", options.values, names)
    limit = {"max_deals": None} if is_run and "max_deals" in names else {}
    return attrs.evolve(base, **{**limit, **options.values})


@functools.lru_cache(maxsize=32)
def _start_fields(game: Game) -> Collection[str]:
    return attrs.fields_dict(game.start_type)


def check_keys(kind: str, given: Mapping[Any, object], known: Collection[str]) -> None:
    """Refuse a key that is not *known*, and offer the nearest."""
    for key in given:
        if key not in known:
            raise Fault("unknown_key", unknown_name(kind, key, known))


def as_object(name: str, value: object) -> Mapping[str, Any]:
    """Return a field that must be an object, taking null as an empty one."""
    if value is None:
        return {}
    if not isinstance(value, (dict, Mapping)):
        raise Fault("bad_field", f"{name} must be an object, not {quoted(value)}")
    return value


def read_record(source: object, house: HouseRules) -> Record:
    """Return the record in a mapping or in JSON text."""
    data = decode(source) if isinstance(source, str) else source
    check_limits(data)
    if not isinstance(data, (dict, Mapping)):
        raise Fault("not_a_record", f"a record is a JSON object, not {quoted(data)}")
    try:
        return _read_fields(data, house)
    except (CardRulesError, TypeError) as error:
        raise Fault("bad_field", str(error)) from None


def _read_fields(data: Mapping[str, Any], house: HouseRules) -> Record:
    version = _checks.integer("format", data.get("format", 1), 1)
    if version > FORMAT:
        message = f"the record has format {version}, newer than {FORMAT}: upgrade cardrules"
        raise Fault("newer_format", message)
    check_keys("key", data, _KEYS)
    for key in ("game", "deals"):
        if key not in data:
            raise Fault("missing_key", f"the record has no {key!r}")
    try:
        game = find_game(data["game"])
    except CardRulesError as error:
        raise Fault("unknown_game", str(error)) from None
    preset, options = data.get("preset"), as_object("rules", data.get("rules"))
    if preset is None and not options:
        preset, options = house.preset, house.options or {}
    if not isinstance(preset, str | None):
        raise Fault("bad_field", f"preset must be a name, not {quoted(preset)}")
    start = as_object("start", data.get("start"))
    check_keys(f"{game.name} start field", start, _start_fields(game))
    seed = data.get("seed")
    return Record(
        game,
        "default" if preset is None else preset,
        options,
        start,
        None if seed is None else seed_text(seed),
        _checks.listed("deals", data["deals"]),
    )
