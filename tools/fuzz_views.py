"""Damages real views' data, and checks that View.from_dict reads it truly or says what is wrong.

python tools/fuzz_views.py SECONDS [GAME...]
"""

import copy
import json
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

import cardrules
from cardrules import CardRulesError, View, bots, engine

GAMES = ("hearts", "terceti", "phom", "samloc")
ODD: list[Any] = [None, True, -1, 0, 1, 5, 64, 2**63, -(10**30), 1.5, float("nan"), [], {}, [[]]]
ODD += ["", "??", "pass", "deal", "play ??", "play 2C 2C", "QS", "1o", "\ud800", "{0}", "hearts"]


def places(data: Any) -> Iterator[tuple[Any, Any]]:
    """Yield each container within *data* with each of its keys."""
    if isinstance(data, (dict, list)):
        for key in list(data) if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places(data[key])


def damaged(data: dict[str, Any], other: dict[str, Any], dice: random.Random) -> dict[str, Any]:
    """Return a view's data with a few changes, most of which keep its types."""
    data = copy.deepcopy(data)
    for _ in range(dice.choice([1, 1, 1, 2, 3])):
        field = dice.choice([*data, *["history", "hand", "start", "rules", "events"] * 3])
        if field not in data:
            continue
        choices: list[tuple[Any, Any]] = [(data, field), *places(data[field])]
        owner, key = dice.choice(choices)
        value, how = owner[key], dice.random()
        alike = [o[k] for o, k in places([other.get(field)]) if type(o[k]) is type(value)]
        if how < 0.15:
            owner[key] = copy.deepcopy(dice.choice(ODD))
        elif how < 0.25:
            del owner[key]
        elif how < 0.35 and isinstance(owner, list):
            owner.insert(dice.randint(0, len(owner)), owner.pop(key) if how < 0.3 else value)
        elif isinstance(value, int):
            owner[key] = not value if isinstance(value, bool) else value + dice.choice([-1, 1, 2])
        else:
            owner[key] = copy.deepcopy(dice.choice(alike or ODD))
    return data


def outcome(data: dict[str, Any]) -> str:
    """Read some data, and put any view that it gives to use."""
    try:
        view = View.from_dict(data)
        sample: Any = engine.sample_state(view, seed=1)
    except CardRulesError as error:
        return "no deal" if "no deal" in str(error) else "malformed"
    assert cardrules.view(sample, view.seat) == view
    assert View.from_dict(view.to_dict("vi")) == view
    assert not view.legal_actions or bots.simple(view) in view.legal_actions
    assert str(view)
    return "read"


def views(game: str, dice: random.Random) -> list[dict[str, Any]]:
    """Return the data of some views of two random deals."""
    preset = dice.choice(list(getattr(cardrules, game).PRESETS))
    states = [cardrules.new_game(game, preset, seed=dice.getrandbits(32))]
    while not states[-1].is_over and len(states[-1].results) < 2:
        view = cardrules.view(states[-1], states[-1].turn)
        is_wild = dice.random() < 0.3
        action = dice.choice(view.legal_actions) if is_wild else bots.simple(view)
        states.append(cardrules.apply(states[-1], action))
    seats = [None, *range(states[0].rules.players)]
    return [cardrules.view(s, dice.choice(seats)).to_dict() for s in dice.choices(states, k=8)]


def main(seconds: str, *games: str) -> None:
    dice, counts, slowest = random.Random(), Counter[str](), 0.0
    while time.process_time() < float(seconds):
        real = views(dice.choice(games or GAMES), dice)
        for _ in range(100):
            data, began = damaged(dice.choice(real), dice.choice(real), dice), time.process_time()
            try:
                counts[outcome(data)] += 1
            except BaseException:
                print(json.dumps(data))
                raise
            slowest = max(slowest, time.process_time() - began)
    print(dict(counts), f"the slowest took {slowest:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
