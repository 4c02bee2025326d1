"""Writes the JSON Schema of the record format from the games' own options."""

import json
from pathlib import Path
from typing import Any

import attrs

from cardrules.core._positions import position_fields
from cardrules.core._registry import find_game
from cardrules.hearts._options import DIRECTIONS
from cardrules.records._deal import deal_keys
from cardrules.records._faults import MOST_ACTIONS
from cardrules.records._record import TRICK_ORDERS

GAMES = ("hearts", "terceti", "phom", "samloc")
PATH = Path(__file__).parent.parent / "src/cardrules/records/schema.json"


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": False}


def _integers(**bounds: int) -> dict[str, Any]:
    return {"type": ["array", "null"], "items": {"type": "integer", **bounds}}


def _each(value: dict[str, Any]) -> dict[str, Any]:
    """Return what holds of each seat's entry, in a list or under its name."""
    return {"items": value, "additionalProperties": value}


_FLAG = {"type": ["boolean", "null"]}
_SEAT = {"type": ["integer", "null"], "minimum": 0}
_SEED = {"type": ["string", "integer", "null"]}
_FIELDS = {
    "scores": _integers(),
    "deal_number": {"type": "integer", "minimum": 1},
    "cantons_won": _integers(minimum=0),
    "cong_streaks": _integers(minimum=0),
    **dict.fromkeys(("dealer", "opener", "starter", "leader"), _SEAT),
    "hands": {"type": ["array", "object", "string", "null"], **_each({"$ref": "#/$defs/cards"})},
    "actions": {"type": "array", "maxItems": MOST_ACTIONS, "items": {"type": "string"}},
    "tricks": {
        "type": ["array", "null"],
        "maxItems": MOST_ACTIONS,
        "items": {"type": ["string", "array"], "items": {"type": ["string", "null"]}},
    },
    "points": {"$ref": "#/$defs/numbers"},
    "totals": {"$ref": "#/$defs/numbers"},
    **dict.fromkeys(("after_pass", "opening", "stopped"), _FLAG),
    "direction": {"enum": [*DIRECTIONS, None]},
    "stock": {"$ref": "#/$defs/cards"},
    "seed": _SEED,
}


def _game(name: str) -> dict[str, Any]:
    game = find_game(name)
    options = attrs.fields(type(game.presets["default"]))
    facts = dict.fromkeys(position_fields(game) if game._position_type else (), True)
    position = _object(facts | {"turn": _SEAT, "hand_sizes": _integers(minimum=0)})
    fields = _FIELDS | {"position": position | {"required": ["turn"]}}
    deal = _object({key: fields[key] for key in deal_keys(game)})
    return {
        "if": {"properties": {"game": {"const": name}}},
        "then": {
            "properties": {
                "preset": {"enum": [*game.presets, None]},
                "rules": _object({field.name: field.metadata["schema"] for field in options}),
                "start": _object({key: _FIELDS[key] for key in game.start_fields}),
                "deals": {"items": {**deal, "type": "object"}},
            }
        },
    }


def schema_text() -> str:
    """Return the schema as it is shipped."""
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A cardrules record, format 1",
        "description": "The shape of one record, with games and presets under their own names.",
        "type": "object",
        "required": ["game", "deals"],
        "properties": {
            "format": {"const": 1},
            "game": {"enum": GAMES},
            "preset": True,
            "rules": True,
            "seats": {
                "type": ["array", "null"],
                "items": {"type": "string", "minLength": 1, "maxLength": 100},
                "minItems": 1,
                "uniqueItems": True,
            },
            "start": True,
            "first_ply": {"type": ["integer", "null"], "minimum": 0},
            "seed": _SEED,
            "trick_order": {"enum": [*TRICK_ORDERS, None]},
            "deals": {"type": "array"},
            "meta": True,
        },
        "additionalProperties": False,
        "allOf": [_game(name) for name in GAMES],
        "$defs": {
            "cards": {"type": ["string", "array", "null"], "items": {"type": "string"}},
            "numbers": {
                "type": ["array", "object", "null"],
                **_each({"type": ["integer", "null"]}),
            },
        },
    }
    return json.dumps(schema, indent=1) + "\n"


if __name__ == "__main__":
    PATH.write_text(schema_text(), encoding="utf-8", newline="\n")
