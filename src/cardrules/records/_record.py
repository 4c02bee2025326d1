"""Reads the parts of a record that hold for the whole match."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

import attrs

from cardrules._checks import integer, listed, one_of
from cardrules._errors import CardRulesError, quoted, wrong_type
from cardrules.cards._seeds import seed_text
from cardrules.core import Game, Rules, find_game, read_rules
from cardrules.core._dealing import option_names
from cardrules.records._faults import FORMAT, Fault
from cardrules.records._json import as_object, check_keys, check_limits, decode, decode_bytes, whole
from cardrules.records._seats import Seats, read_seats

_KEYS: Final = (
    *("format", "game", "preset", "rules", "seats", "start", "first_ply"),
    *("seed", "trick_order", "deals", "meta"),
)
TRICK_ORDERS: Final = ("play", "seat")

_LONGEST_REMEMBERED: Final = 1000
_MOST_REMEMBERED: Final = 256
_remembered: Final[dict[object, Rules]] = {}


class HouseRules(NamedTuple):
    """A preset and options."""

    preset: str | None = None
    options: Mapping[str, object] | None = None


def house_rules(preset: str | None, rules: Mapping[str, object] | None) -> HouseRules:
    """Return the rules to supply to records that state none."""
    if not isinstance(preset, str | None):
        raise wrong_type("preset", "a preset's name", preset)
    if not isinstance(rules, Mapping | None):
        raise wrong_type("rules", "a mapping of options to values", rules)
    return HouseRules(preset, None if rules is None else dict(rules))


@attrs.define
class Record:
    """A record whose deals are still as written."""

    game: Game
    preset: str
    options: dict[str, object]
    start: dict[str, Any]
    seed: str | None
    deals: tuple[object, ...]
    meta: object
    seats: Seats | None
    is_by_seat: bool
    first_ply: int

    def rules(self) -> Rules:
        """Return the rules in force."""
        number = self.start.get("deal_number", 1)
        is_run = len(self.deals) > 1 or (isinstance(number, int) and number > 1)
        text = repr((self.preset, self.options))  # in which true is not 1
        key = self.game, text, is_run
        rules = _remembered.get(key)
        if rules is None:
            rules = self._read_rules(is_run)
            if len(_remembered) >= _MOST_REMEMBERED:
                _remembered.clear()
            if len(text) <= _LONGEST_REMEMBERED:
                _remembered[key] = rules
        return rules

    def _read_rules(self, is_run: bool) -> Rules:
        names = option_names(self.game)
        check_keys(f"{self.game.name} option", self.options, names)
        options = {name: whole(value) for name, value in self.options.items()}
        if is_run and "max_deals" in names:
            options.setdefault("max_deals", None)
        try:
            return read_rules(self.game, self.preset, options)
        except (CardRulesError, TypeError) as error:
            raise Fault("bad_rules", str(error)) from None


def read_record(source: object, house: HouseRules) -> Record:
    """Return the record in a mapping or in JSON text."""
    if isinstance(source, bytes):
        data = decode(decode_bytes(source))
    elif isinstance(source, str):
        data = decode(source)
    else:
        data = source
        check_limits(data)
    if not isinstance(data, Mapping):
        raise Fault("not_a_record", f"a record is a JSON object, not {quoted(data)}")
    try:
        return _read_fields(as_object("a record", data), house)
    except (CardRulesError, TypeError) as error:
        raise Fault("bad_field", str(error)) from None


def _read_fields(data: dict[str, Any], house: HouseRules) -> Record:
    version = integer("format", whole(data.get("format", 1)), 1)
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
        preset, options = house.preset, dict(house.options or {})
    if preset is not None and not isinstance(preset, str):
        raise Fault("bad_field", f"preset must be a name, not {quoted(preset)}")
    start = as_object("start", data.get("start"))
    if start:
        check_keys("start field", start, game.start_fields)
        start = {name: whole(value) for name, value in start.items()}
    seed, order, ply = whole(data.get("seed")), data.get("trick_order"), data.get("first_ply")
    return Record(
        game,
        "default" if preset is None else preset,
        options,
        start,
        None if seed is None else seed_text(seed),
        listed("deals", data["deals"]),
        data.get("meta"),
        read_seats(data.get("seats")),
        order is not None and one_of("trick_order", order, TRICK_ORDERS) == "seat",
        0 if ply is None else integer("first_ply", whole(ply), 0),
    )
