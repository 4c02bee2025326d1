"""What the other calls cost, what a state weighs, and how long the import takes."""

import functools
import os
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Sequence
from typing import Any

from moves import GAMES, fresh_deal, random_lines
from timing import Job, best_times

import cardrules
from cardrules import State, apply, engine, legal_actions, view

IMPORTS = {
    "attrs": "import attrs",
    "cardrules": "import cardrules",
    "one game": "from cardrules import hearts",
    "everything": "from cardrules import hearts, terceti, phom, samloc, records, engine",
}


def _play(state: State, line: Sequence[int]) -> State:
    for at in line:
        state = apply(state, legal_actions(state)[at])
    return state


def _each(call: Callable[[Any], object], arguments: Sequence[object], round_number: int) -> Job:
    return lambda: len([call(argument) for argument in arguments])


def _bytes_a_state(game: str, lines: list[list[int]]) -> float:
    """Return what each move adds, with the states before it kept alive by ``previous``."""
    starts = [fresh_deal(game, seed) for seed in range(len(lines))]
    for start, line in zip(starts, lines, strict=True):
        _play(start, line)  # fills the tables that all states share
    tracemalloc.start()
    ends = [_play(start, line) for start, line in zip(starts, lines, strict=True)]
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / sum(end.ply for end in ends)


def _import_seconds(statement: str, cache: str) -> float:
    code = f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    return float(subprocess.check_output([sys.executable, "-c", code], env=env))


def measure(deals: int, rounds: int) -> dict[str, float]:
    """Return seconds for each call halfway through a deal, bytes a state, and import times."""
    figures = {}
    for game in GAMES:
        lines = random_lines(game, range(deals))
        states = [
            _play(fresh_deal(game, n), line[: len(line) // 2]) for n, line in enumerate(lines)
        ]
        views = [view(state, 0) for state in states]
        calls: dict[str, tuple[Callable[[Any], object], Sequence[object]]] = {
            "new_game": (lambda seed, game=game: cardrules.new_game(game, seed=seed), range(deals)),  # type: ignore[misc]
            "view": (lambda state: view(state, 0), states),
            "sample_state": (lambda seen: engine.sample_state(seen, 1), views),
        }
        jobs = {f"{name} {game}": functools.partial(_each, *call) for name, call in calls.items()}
        figures |= best_times(jobs, rounds)
        figures[f"bytes {game}"] = _bytes_a_state(game, lines)
    with tempfile.TemporaryDirectory() as cache:
        times = [
            [_import_seconds(code, cache) for code in IMPORTS.values()] for _ in range(3 * rounds)
        ]
    return figures | {
        f"import {name}": min(run[n] for run in times) for n, name in enumerate(IMPORTS)
    }
