"""Writes a match in the canonical form of the record format."""

import enum
import json
from collections.abc import Mapping
from typing import Any, SupportsIndex

import attrs

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules.core import Start, State, plain
from cardrules.core._moving import seen_by
from cardrules.core._secrets import UNSEEN
from cardrules.core._sight import deal_ends, history_of, outcome_of
from cardrules.core._turns import checked_seat, checked_state
from cardrules.records._faults import FORMAT, MOST_ACTIONS, Fault, too_many
from cardrules.records._json import check_limits, decode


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
