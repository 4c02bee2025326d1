"""Writes the JSON Schema of the record format from the games' own options."""

import json
from pathlib import Path
from typing import Any

import attrs

from cardrules import _GAMES
from cardrules.core._registry import find_game

PATH = Path(__file__).parent.parent / "src/cardrules/records/schema.json"


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": False}


def _integers(**bounds: int) -> dict[str, Any]:
    return {"type": ["array", "null"], "items": {"type": "integer", **bounds}}


_SEAT = {"type": ["integer", "null"], "minimum": 0}
_FIELDS = {
    "scores": _integers(),
    "deal_number": {"type": "integer", "minimum": 1},
    "cantons_won": _integers(minimum=0),
    "cong_streaks": _integers(minimum=0),
    **dict.fromkeys(("dealer", "opener", "starter", "leader"), _SEAT),
    "hands": {"type": ["array", "null"], "items": {"$ref": "#/$defs/cards"}},
    "actions": {"type": "array", "items": {"type": "string"}},
    "points": _integers(),
    "after_pass": {"type": ["boolean", "null"]},
    "stock": {"$ref": "#/$defs/cards"},
}


def _game(name: str) -> dict[str, Any]:
    game = find_game(name)
    options = attrs.fields(type(game.presets["default"]))
    deal = _object({key: _FIELDS[key] for key in ("hands", *game.deal_fields, "actions", "points")})
    return {
        "if": {"properties": {"game": {"const": name}}},
        "then": {
            "properties": {
                "preset": {"enum": [*game.presets, None]},
                "rules": _object({field.name: field.metadata["schema"] for field in options}),
                "start": _object({key: _FIELDS[key] for key in game.start_fields()}),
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
            "game": {"enum": _GAMES},
            "preset": True,
            "rules": True,
            "start": True,
            "seed": {"type": ["string", "integer", "null"]},
            "deals": {"type": "array"},
            "meta": True,
        },
        "additionalProperties": False,
        "allOf": [_game(name) for name in _GAMES],
        "$defs": {"cards": {"type": ["string", "array", "null"], "items": {"type": "string"}}},
    }
    return json.dumps(schema, indent=1) + "\n"


if __name__ == "__main__":
    PATH.write_text(schema_text(), encoding="utf-8", newline="\n")
