"""What the other calls cost, and what a state weighs."""

import functools
import importlib
import pickle
import random
import tracemalloc
from collections.abc import Callable
from typing import Any

import pyspiel
from positions import (
    each,
    fresh_deal,
    halfway,
    play,
    random_line,
    spiel_deal,
    spiel_halfway,
)
from timing import TITLES, Figures, Job, best_times, duration, on_pure_build, table

import cardrules
from cardrules import hearts, legal_actions

importlib.import_module("cardrules.adapters.openspiel")

LABELS = {
    "new_game": "`new_game`",
    "hash": "`hash(state)`",
    "key": "`state.key`",
    "hands": "`state.hands`",
    "pickle": "A pickle's round trip",
    "passes": "The list of 286 passes",
    "resample": "`resample_from_infostate`, through the adapter",
}


def _round_trip(state: object) -> object:
    return pickle.loads(pickle.dumps(state))


def _resample(state: Any) -> object:
    return state.resample_from_infostate(state.current_player(), random.random)


def _passes(deals: int, round_number: int) -> Job:
    starts = [hearts.new_game(seed=f"{round_number}/{n}") for n in range(deals)]
    return each(legal_actions, starts)(round_number)


def _adapted_halfway(game: str, seed: int) -> Any:
    rng = random.Random(seed)
    path = [spiel_deal(pyspiel.load_game(f"{game}_v0"), rng)]
    while not (state := path[-1]).is_terminal():
        ids = [pick for pick in state.legal_actions() if state.action_to_string(pick) != "sam"]
        path.append(state.child(rng.choice(ids)))
    return path[(len(path) - 1) // 2]


def _bytes_a_state(game: str, deals: int) -> float:
    """Return what each move adds, with the states before it kept alive by ``previous``."""
    starts = [fresh_deal(game, seed) for seed in range(deals)]
    lines = list(map(random_line, starts, range(deals)))  # fills the tables that states share
    tracemalloc.start()
    ends = list(map(play, starts, lines))
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / sum(end.ply for end in ends)


def _ours(game: str, deals: int) -> dict[str, Callable[[int], Job]]:
    states = [halfway(game, seed) for seed in range(deals)]
    return {
        f"new_game {game}": each(lambda seed: cardrules.new_game(game, seed=seed), range(deals)),
        f"hash {game}": each(lambda state: hash(state), states * 10),
        f"key {game}": each(lambda state: state.key, states * 10),
        f"hands {game}": each(lambda state: state.hands, states * 10),
        f"pickle {game}": each(_round_trip, states),
        f"resample {game}": each(_resample, [_adapted_halfway(game, n) for n in range(deals // 2)]),
    }


def measure(deals: int, rounds: int) -> Figures:
    """Return the seconds of each call, and the bytes of a state."""
    theirs = [spiel_halfway(seed) for seed in range(deals)]
    jobs = {
        "hash spiel": each(lambda state: hash(state.history_str()), theirs * 10),
        "pickle spiel": each(_round_trip, theirs),
        "resample spiel": each(_resample, theirs),
        "passes hearts": functools.partial(_passes, 4 * deals),
    }
    for game in TITLES:
        jobs |= _ours(game, deals)
    return best_times(jobs, rounds) | {f"bytes {g}": _bytes_a_state(g, deals) for g in TITLES}


def report() -> str:
    """Return the table of other calls."""
    builds = measure(50, 10), on_pure_build("costs", 50, 3)

    def cell(name: str, show: Callable[[float], str] = duration) -> str:
        shown = builds[:1] if name.endswith("spiel") else builds
        return " / ".join(show(build[name]) for build in shown if name in build)

    columns = ("spiel", *TITLES)
    rows = [[label, *(cell(f"{name} {c}") for c in columns)] for name, label in LABELS.items()]
    rows.append(["A state, bytes", *(cell(f"bytes {c}", "{:.0f}".format) for c in columns)])
    return table(("Call", "OpenSpiel's Hearts", *TITLES.values()), rows)
