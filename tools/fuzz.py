"""Fuzzes the card, action, record and file readers with atheris. Only our own errors may escape.

Run it uncompiled: python tools/fuzz.py CORPUS_FOLDER examples/records -max_total_time=600
An input that is a record is mostly changed a value at a time, so that it stays JSON.
"""

import contextlib
import io
import json
import random
import sys
from typing import Any

import atheris

with atheris.instrument_imports(include=["cardrules"]):
    import cardrules
    from cardrules import cards, records
    from cardrules.records._files import _as_text, split_records

    STATES = [cardrules.new_game(name, seed=1) for name in cardrules._GAMES]

KEYS = [
    *("seats", "trick_order", "first_ply", "rules", "start", "seed", "players", "scores", "N"),
    *("hands", "actions", "tricks", "points", "totals", "direction", "after_pass", "opening"),
]
VALUES: list[Any] = [
    *(None, True, -1, 0, 3, 13, 26, 4.0, 0.5, 10**30, [], {}, "", "-", "??", "seat", "right"),
    *("N", "1", "N: 2C", "9 3S", "2C - 4C", "5o 4o 6o 7o", "pass", "ask N", "N:- - - -"),
    *(list("NESW"), list("1234"), {"N": 26}, [None, 0, None, 26], [None] * 4, [["2C", None]]),
]


def changed(value: Any, rng: random.Random) -> Any:
    """Return some JSON with one part of it replaced, added, moved or dropped."""
    if not isinstance(value, list | dict) or not value or rng.random() < 0.05:
        return rng.choice(VALUES)
    if isinstance(value, dict):
        key = rng.choice([*value, *["deals"] * 9 * ("deals" in value), rng.choice(KEYS)])
        return {**value, key: changed(value.get(key), rng)}
    at = rng.randrange(len(value))
    inner = [changed(value[at], rng)]
    middle = rng.choice([inner, inner, inner, [], [rng.choice(value)], [value[at]] * 2])
    return [*value[:at], *middle, *value[at + 1 :]]


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Return an input that is a little different."""
    rng = random.Random(seed)
    with contextlib.suppress(ValueError, RecursionError):
        if rng.random() < 0.8:
            return json.dumps(changed(json.loads(data), rng)).encode()[:most]
    return bytes(atheris.Mutate(data, most))


def read_every_way(data: bytes) -> None:
    """Give one input to each reader."""
    text = data[:200].decode("utf-8", "replace")
    for pack in (cards.FRENCH, cards.SPANISH):
        with contextlib.suppress(cardrules.CardRulesError):
            pack.cards(text)
    for state in STATES:
        with contextlib.suppress(cardrules.CardRulesError):
            cardrules.apply(state, text)
    if data.startswith(b"\x1f\x8b"):
        return
    with contextlib.suppress(UnicodeDecodeError):  # which the caller of the splitter reports
        for _, found in split_records(_as_text(io.BytesIO(data))):
            if isinstance(found, str):
                records.validate(found).to_dict()


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_every_way, custom_mutator=mutate)
    atheris.Fuzz()
