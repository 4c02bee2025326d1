"""Steps with their observations, as a training loop takes them."""

import functools
import random
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
import rlcard
from open_spiel.python import observation
from timing import (
    TITLES,
    Contest,
    Figures,
    Job,
    best_times,
    contests,
    duration,
    on_pure_build,
    require,
    table as markdown,
)

from cardrules.adapters.pettingzoo import env
from cardrules.adapters.vector import VectorEnv

STEPS = 64  # the longest deal of Hearts, so that every round pays for its share of deals
RLCARD = {"hearts": "bridge", "terceti": "bridge", "phom": "gin-rummy", "samloc": "doudizhu"}


def _vector(
    game: str, count: int, *, calls_sam: bool = False, opponents: str | None = None
) -> Callable[[int], Job]:
    tables = VectorEnv(f"{game}_v0", count, opponents=opponents, seed=0)
    rng = np.random.default_rng(0)
    batch = tables.reset()
    allowed = np.array([calls_sam or name != "sam" for name in tables.codec.names])

    def job() -> tuple[int, float]:
        nonlocal batch
        seconds = 0.0
        for _ in range(STEPS):
            ids = (rng.random(batch.mask.shape, np.float32) + (batch.mask & allowed)).argmax(axis=1)
            start = time.process_time()
            batch = tables.step(ids)
            seconds += time.process_time() - start
        return STEPS * count, seconds

    return lambda round_number: job


def _spiel_steps(deals: int, round_number: int) -> Job:
    game, rng, lines = pyspiel.load_game("hearts"), random.Random(round_number), []
    observer = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE)
    for _ in range(deals):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        lines.append((state.history()[:53], state.history()[53:]))

    def job() -> int:
        for chances, moves in lines:
            state = game.new_initial_state()
            for action in chances:
                state.apply_action(action)
            for action in moves:
                observer.set_from(state, state.current_player())
                state.legal_actions_mask()
                state.apply_action(action)
            state.returns()
        return sum(len(moves) for _, moves in lines)

    return job


def _pettingzoo(game: str, steps: int, round_number: int) -> Job:
    table, rng = env(f"{game}_v0"), random.Random(round_number)
    table.reset(seed=round_number)

    def job() -> int:
        taken = 0
        while taken < steps:
            table.reset()
            for _ in table.agent_iter():
                seen, _, is_over, _, _ = table.last()
                table.step(None if is_over else rng.choice(seen["action_mask"].nonzero()[0]))
                taken += not is_over
        return taken

    return job


def _rlcard(name: str, steps: int, round_number: int) -> Job:
    table: Any = rlcard.make(name, {"seed": round_number})
    rng = random.Random(round_number)

    def job() -> int:
        taken = 0
        while taken < steps:
            seen, _ = table.reset()
            while not table.is_over():
                seen, _ = table.step(rng.choice(list(seen["legal_actions"])))
                taken += 1
            table.get_payoffs()
        return taken

    return job


def measure(tables: int, rounds: int) -> Figures:
    """Return the seconds of a step at one table, in each kind of environment."""
    jobs = {f"vector {game}": _vector(game, tables) for game in TITLES}
    jobs["vector sam"] = _vector("samloc", tables, calls_sam=True)
    jobs["vector simple"] = _vector("hearts", tables, opponents="simple")
    jobs["observer"] = functools.partial(_spiel_steps, 100)
    jobs |= {f"zoo {game}": functools.partial(_pettingzoo, game, 2000) for game in TITLES}
    jobs |= {name: functools.partial(_rlcard, name, 500) for name in RLCARD.values()}
    return best_times(jobs, rounds)


def _against_simple(*builds: Figures) -> str:
    costs = [figures["vector simple"] / figures["vector hearts"] for figures in builds]
    require(costs[0] <= 8, "a step of Hearts against simple: 8 steps of self-play")
    times = [duration(figures["vector simple"]) for figures in builds]
    return markdown(
        ("A step of Hearts against `simple`", "Compiled", "Pure"),
        [("Time", *times), ("In steps of self-play", *[f"{cost:.1f}" for cost in costs])],
    )


def report() -> str:
    """Return the tables of ``VectorEnv``, in self-play and against a bot, and of PettingZoo."""
    builds = measure(1024, 8), on_pure_build("training", 64, 1)
    vector = [
        Contest(title, f"vector {game}", "observer", 2 if game == "hearts" else 1)
        for game, title in TITLES.items()
    ]
    vector.append(Contest("Sâm lốc, with sâm called at random", "vector sam", "observer", 1))
    names = {"bridge": "bridge", "gin-rummy": "gin rummy", "doudizhu": "dou dizhu"}
    zoo = [
        Contest(f"{title}, against {names[RLCARD[game]]}", f"zoo {game}", RLCARD[game], 1)
        for game, title in TITLES.items()
    ]
    return "\n\n".join(
        [
            contests(("A step at one table of a `VectorEnv`", "OpenSpiel"), vector, *builds),
            _against_simple(*builds),
            contests(("A PettingZoo step", "RLCard"), zoo, *builds),
        ]
    )
