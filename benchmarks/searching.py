"""What a search calls for every simulation: views, keys and samples."""

from collections.abc import Callable
from typing import Any

import pyspiel
from positions import TITLES, each, halfway, spiel_halfway
from timing import Contest, Figures, Job, best_times, contests, on_pure_build

from cardrules import engine, view

REPEATS = 10
WORK = {  # the rival's call, and the targets for Hearts, Terceti, Phỏm and Sâm lốc
    "`view`": ("string", (1, 0.5, 0.5, 0.5)),
    "`info_key`": ("string", (2, 1, 1, 1)),
    "`Sampler.draw`": ("resample", (2, 0.5, 0.25, 0.5)),
    "`sample_state`": ("resample", (None,) * 4),
}


def _ours(game: str, deals: int) -> dict[str, Callable[[int], Job]]:
    states = [halfway(game, seed) for seed in range(deals)]
    turns = [(state, state.turn) for state in states] * REPEATS
    views = [view(state, state.turn) for state in states]
    samplers = [engine.Sampler(seen, 1) for seen in views] * REPEATS
    return {
        f"`view` {game}": each(lambda at: view(at[0], at[1]).legal_actions, turns),
        f"`info_key` {game}": each(lambda at: engine.info_key(at[0], at[1]), turns),
        f"`Sampler.draw` {game}": each(lambda sampler: sampler.draw(), samplers),
        f"`sample_state` {game}": each(lambda seen: engine.sample_state(seen, 1), views),
    }


def measure(deals: int, rounds: int) -> Figures:
    """Return the seconds of each call, for the seat to act, halfway through so many deals."""
    states = [spiel_halfway(seed) for seed in range(deals)]
    turns: list[Any] = [(state, state.current_player()) for state in states] * REPEATS
    uniform = pyspiel.UniformProbabilitySampler(0.0, 1.0)
    jobs = {
        "string": each(lambda at: at[0].information_state_string(at[1]), turns),
        "resample": each(lambda at: at[0].resample_from_infostate(at[1], uniform), turns),
    }
    for game in TITLES:
        jobs |= _ours(game, deals)
    return best_times(jobs, rounds)


def report() -> str:
    """Return the table of views, keys and samples."""
    rows = [
        Contest(f"{work}, {title}", f"{work} {game}", theirs, target)
        for work, (theirs, targets) in WORK.items()
        for (game, title), target in zip(TITLES.items(), targets, strict=True)
    ]
    builds = measure(100, 15), on_pure_build("searching", 100, 2)
    return contests(("Call", "OpenSpiel"), rows, *builds)
