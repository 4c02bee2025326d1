"""A record as a whole: reading what holds for all its deals, and writing a match."""

import enum
import functools
import json
from collections.abc import Mapping
from typing import Any, Final, SupportsIndex

import attrs

from cardrules._checks import integer, listed, one_of
from cardrules._errors import CardRulesError, quoted, wrong_type
from cardrules.cards._chance import seed_text
from cardrules.core import Game, Rules, Start, State, find_game, plain, read_rules
from cardrules.core._dealing import option_names
from cardrules.core._moving import seen_by
from cardrules.core._secrets import UNSEEN
from cardrules.core._sight import deal_ends, history_of, outcome_of
from cardrules.core._turns import checked_seat, checked_state
from cardrules.records._faults import FORMAT, MOST_ACTIONS, Fault, too_many
from cardrules.records._json import as_object, check_keys, check_limits, decode, whole
from cardrules.records._seats import Seats

_KEYS: Final = (
    *("format", "game", "preset", "rules", "seats", "start", "first_ply"),
    *("seed", "trick_order", "deals", "meta"),
)
TRICK_ORDERS: Final = ("play", "seat")

_LONGEST_NAME: Final = 100
_MOST_SEATS: Final = 100
_seats_named: Final = functools.lru_cache(256)(Seats)
_LONGEST_REMEMBERED: Final = 1000
_MOST_REMEMBERED: Final = 256
_remembered: Final[dict[object, Rules]] = {}


class HouseRules:
    """A preset and options, to supply to records that state none."""

    def __init__(
        self, preset: str | None = None, rules: Mapping[str, object] | None = None
    ) -> None:
        if not isinstance(preset, str | None):
            raise wrong_type("preset", "a preset's name", preset)
        if not isinstance(rules, Mapping | None):
            raise wrong_type("rules", "a mapping of options to values", rules)
        self.preset, self.options = preset, dict(rules or {})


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
    if isinstance(source, (str, bytes)):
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
        preset, options = house.preset, house.options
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
        None if data.get("seats") is None else _seats(listed("seats", data["seats"])),
        order is not None and one_of("trick_order", order, TRICK_ORDERS) == "seat",
        0 if ply is None else integer("first_ply", whole(ply), 0),
    )


def _seats(names: tuple[Any, ...]) -> Seats:
    if not 0 < len(names) <= _MOST_SEATS:
        raise Fault("bad_field", f"seats must have a name for each seat, not {len(names)} names")
    for name in names:
        if not (isinstance(name, str) and len(name) <= _LONGEST_NAME and name.strip()):
            wanted = f"text of 1 to {_LONGEST_NAME} characters"
            raise Fault("bad_field", f"each of seats must be {wanted}, not {quoted(name)}")
    return _seats_named(names)


class _Eyes(enum.Enum):
    ALL = enum.auto()

    def __repr__(self) -> str:
        return "all"


def dumps(
    state: State,
    *,
    meta: Mapping[str, Any] | None = None,
    include_seed: bool = True,
    seat: SupportsIndex | _Eyes | None = _Eyes.ALL,
    last_deals: SupportsIndex | None = None,
) -> str:
    """Return the match up to *state* as one line of JSON, which :func:`loads` reads back.

    *meta* is kept as given. A save holds the seed, which tells every later deal, so pass
    ``include_seed=False`` to publish one; that keeps any deal's own seed. With a *seat*, or
    ``None`` for a spectator, the record has only the cards that it saw, and no seed at all. With
    *last_deals*, it has only so many of the latest deals, and still loads to an equal state with
    the same ``ply``.
    """
    most = None if last_deals is None else integer("last_deals", last_deals, 1)
    ends = deal_ends(checked_state(state), most)
    viewer = seat if seat is _Eyes.ALL else checked_seat(state, seat)
    first = ends[0]._table._terms
    record: dict[str, object] = {"format": FORMAT, "game": first.game.name}
    options = _options(state)
    record |= {"rules": options} if options else {"preset": "default"}  # or a reader's would apply
    stated = {"start": _start(first.start), "first_ply": first.first_ply}
    record |= {key: value for key, value in stated.items() if value}
    if include_seed and viewer is _Eyes.ALL:
        record["seed"] = state._setup.seed
    record["deals"] = [_deal(end, viewer) for end in ends]
    if meta is not None:
        record["meta"] = dict(meta) if isinstance(meta, Mapping) else meta
    return _text(record)


def _options(state: State) -> dict[str, object]:
    """Return the options of the latest deal that a reader would not assume."""
    default = attrs.asdict(state._table._terms.game.presets["default"])
    if state.deal_number > 1 and default.get("max_deals") is not None:
        del default["max_deals"]  # past the first deal, a record that states no limit has none
    options = attrs.asdict(state.rules).items()
    return {name: value for name, value in options if (name, value) not in default.items()}


def _start(start: Start) -> dict[str, object]:
    fields = attrs.asdict(start)
    if start.deal_number == 1:
        del fields["deal_number"]
    return {
        name: value
        for name, value in fields.items()
        if (any(value) if isinstance(value, (tuple, list)) else value is not None)
    }


def _deal(end: State, viewer: int | _Eyes) -> dict[str, object]:
    terms, history = end._table._terms, history_of(end, None if viewer is _Eyes.ALL else viewer)
    if len(history) > MOST_ACTIONS:
        raise CardRulesError(f"cannot write the record: {too_many('actions').message}")
    seen = end._secrets if viewer is _Eyes.ALL else seen_by(end._table, end._secrets, viewer)
    game, pack = terms.game, terms.game.pack
    hands = [
        " ".join(map(str, game.sort_hand(pack.from_mask(seen.dealt(seat))))) or None
        for seat in range(len(terms.sizes))
    ]
    seed = end._setup.deal_seed if viewer is _Eyes.ALL else None
    given = {"seed": seed, "hands": any(hands) and hands, **terms.fields}
    deal = {name: plain(value) for name, value in given.items() if value}
    # A seat's record has the stock only as far as anyone has drawn from it.
    stock = seen._stock if viewer is _Eyes.ALL else seen._stock[: end._table._stock_used]
    if stock:
        deal["stock"] = " ".join("??" if at == UNSEEN else str(pack.at(at)) for at in stock)
    deal["actions"] = [f"{seat} {action}" for seat, action in history]
    if end._table._is_stopped():
        deal["stopped"] = True
    if end.is_deal_over:
        deal["points"] = outcome_of(end).points
    return deal


def _text(record: Mapping[str, object]) -> str:
    """Return the record's JSON, refusing to write what could not be read back."""
    try:
        check_limits(record)
        text = json.dumps(record, allow_nan=False)
        decode(text)
    except Fault as fault:
        raise CardRulesError(f"cannot write the record: {fault.message}") from None
    except ValueError as error:
        raise CardRulesError(f"cannot write the record's meta as JSON: {error}") from None
    return text
