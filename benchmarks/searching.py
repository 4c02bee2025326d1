"""What a search calls for every simulation: views, keys and samples."""

from collections.abc import Callable
from typing import Any

import pyspiel
from positions import each, halfway, spiel_halfway
from timing import TITLES, Contest, Figures, Job, best_times, contests, on_pure_build

from cardrules import State, apply, engine, view

REPEATS = 10
WORK = {  # the rival's call, and the targets for Hearts, Terceti, Phỏm and Sâm lốc
    "`view`": ("string", (1, 0.5, 0.5, 0.5)),
    "`info_key`": ("string", (2, 1, 1, 1)),
    "`info_key` of a sample": ("string", (None,) * 4),
    "`Sampler.draw`": ("resample", (2, 0.5, 0.25, 0.5)),
    "`sample_state`": ("resample", (None,) * 4),
}


def _anew(
    call: Callable[[Any], object], make: Callable[[Any], State], sources: list[Any]
) -> Callable[[int], Job]:
    """Return what sets up a job of one *call* on each of some states that have just been made."""

    def set_up(round_number: int) -> Job:
        states = [make(source) for source in sources]
        return each(call, [(state, state.turn) for state in states])(round_number)

    return set_up


def _made_again(state: State) -> State:
    if state.previous is None:
        return state
    seat, action = state.history[-1]
    return apply(state.previous, action, seat)


def _ours(game: str, deals: int) -> dict[str, Callable[[int], Job]]:
    states = [halfway(game, seed) for seed in range(deals)]
    views = [view(state, state.turn) for state in states]
    samplers = [engine.Sampler(seen, 1) for seen in views] * REPEATS
    states *= REPEATS

    def key(at: tuple[State, int]) -> bytes:
        return engine.info_key(at[0], at[1])

    return {
        f"`view` {game}": _anew(lambda at: view(at[0], at[1]).legal_actions, _made_again, states),
        f"`info_key` {game}": _anew(key, _made_again, states),
        f"`info_key` of a sample {game}": _anew(key, engine.Sampler.draw, samplers),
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
