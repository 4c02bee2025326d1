"""Reads the parts of a record that hold for the whole match."""

from collections.abc import Collection, Mapping
from typing import Any, Final, final

import attrs

from cardrules._checks import integer, listed
from cardrules._errors import CardRulesError, quoted, unknown_name
from cardrules.cards._seeds import seed_text
from cardrules.core._game import Game
from cardrules.core._match import read_rules
from cardrules.core._registry import find_game
from cardrules.core._rules import Rules
from cardrules.records._faults import FORMAT, Fault
from cardrules.records._house_rules import HouseRules
from cardrules.records._json import check_limits, decode

_MOST_REMEMBERED: Final = 128
_LONGEST_REMEMBERED: Final = 1000
_rules_read: Final[dict[object, Rules]] = {}
_KEYS: Final = ("format", "game", "preset", "rules", "start", "seed", "deals", "meta")


@final
class Record:
    """A record whose deals are still as written."""

    def __init__(
        self,
        game: Game,
        preset: str,
        options: Mapping[str, object],
        start: Mapping[str, Any],
        seed: str | None,
        deals: tuple[object, ...],
        meta: object = None,
    ) -> None:
        self.game: Final = game
        self.preset: Final = preset
        self.options: Final = options
        self.start: Final = start
        self.seed: Final = seed
        self.deals: Final = deals
        self.meta: Final = meta

    def under(self, preset: str, options: Mapping[str, object]) -> "Record":
        """Return the same deals under other rules."""
        return Record(self.game, preset, options, self.start, self.seed, self.deals, self.meta)

    def rules(self) -> Rules:
        """Return the rules in force."""
        number = self.start.get("deal_number", 1)
        is_run = len(self.deals) > 1 or (isinstance(number, int) and number > 1)
        key = self.game, self.preset, repr(self.options), is_run  # in a repr, true is not 1
        rules = _rules_read.get(key)
        if rules is None:
            rules = self._read_rules(is_run)
            if len(_rules_read) >= _MOST_REMEMBERED:
                _rules_read.clear()
            if len(key[1]) + len(key[2]) <= _LONGEST_REMEMBERED:
                _rules_read[key] = rules
        return rules

    def _read_rules(self, is_run: bool) -> Rules:
        try:
            base = read_rules(self.game, self.preset)
            names = attrs.fields_dict(type(base))
            check_keys(f"{self.game.name} option", self.options, names)
            limit = {"max_deals": None} if is_run and "max_deals" in names else {}
            return attrs.evolve(base, **{**limit, **self.options})
        except (CardRulesError, TypeError) as error:
            raise Fault("bad_rules", str(error)) from None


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
    if isinstance(source, str):
        data = decode(source)
    else:
        data = source
        check_limits(data)
    if not isinstance(data, (dict, Mapping)):
        raise Fault("not_a_record", f"a record is a JSON object, not {quoted(data)}")
    try:
        return _read_fields(data, house)
    except (CardRulesError, TypeError) as error:
        raise Fault("bad_field", str(error)) from None


def _read_fields(data: Mapping[str, Any], house: HouseRules) -> Record:
    version = integer("format", data.get("format", 1), 1)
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
    preset: object = data.get("preset")
    options = as_object("rules", data.get("rules"))
    if preset is None and not options:
        preset, options = house.preset, house.options or {}
    if preset is not None and not isinstance(preset, str):
        raise Fault("bad_field", f"preset must be a name, not {quoted(preset)}")
    start = as_object("start", data.get("start"))
    if start:
        check_keys("start field", start, game.dealing.start_fields())
    seed = data.get("seed")
    return Record(
        game,
        "default" if preset is None else preset,
        options,
        start,
        None if seed is None else seed_text(seed),
        listed("deals", data["deals"]),
        data.get("meta"),
    )
