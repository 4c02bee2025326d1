"""The JSON Schema of what a game sends over a wire."""

import json
from typing import Any

from cardrules._wire._catalogue import catalogue
from cardrules._wire._forms import Schema, closed_object, reference
from cardrules.core._registry import find_game
from cardrules.core._view import LEFT_OUT_WHEN_BRIEF

_PARTS = ("View", "BriefView", "Event", "Result", "Rules")


def schema(game: str) -> dict[str, Any]:
    """Return a JSON Schema of what ``to_dict`` gives in the game of this name.

    It accepts any of ``View``, ``BriefView``, ``Event``, ``Result`` and ``Rules``, which are
    under ``$defs``. Each option of ``Rules`` has its range, ``default`` and ``description``.
    """
    found = find_game(game)
    definitions: Schema = {}
    catalogue(found).view.schema(definitions)
    fields = definitions["View"]["properties"]
    fields["game"] = {"const": found.name}
    brief = {name: field for name, field in fields.items() if name not in LEFT_OUT_WHEN_BRIEF}
    definitions["BriefView"] = {
        "description": "A view with no events or history, and only the latest result.",
        **closed_object(brief | {"results": fields["results"] | {"maxItems": 1}}),
    }
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": found.title,
        "anyOf": [reference(name) for name in _PARTS],
        "$defs": dict(sorted(definitions.items())),
    }
    copy: Schema = json.loads(json.dumps(whole))  # of lists and dicts, shared with nothing
    return copy
