"""A search as a user writes it in Python: sample the hidden cards, and play each sample out."""

import functools
from typing import Any

import pyspiel
from positions import play, random_line
from rival import RULES, in_openspiel
from timing import Contest, Figures, Job, best_times, contests, on_pure_build

from cardrules import engine, hearts, view

DRAWS, TARGET = 50, 4


def _ours(states: list[hearts.State], round_number: int) -> Job:
    def job() -> int:
        for state in states:
            seat = state.turn
            sampler = engine.Sampler(view(state, seat), round_number)
            sum(engine.playouts(sampler.draw(), 1, seed)[seat] for seed in range(DRAWS))
        return len(states)

    return job


def _theirs(states: list[Any], round_number: int) -> Job:
    uniform = pyspiel.UniformProbabilitySampler(round_number, 0.0, 1.0)
    players = [pyspiel.make_uniform_random_bot(seat, round_number + seat) for seat in range(4)]

    def job() -> int:
        for state in states:
            seat = state.current_player()
            samples = (state.resample_from_infostate(seat, uniform) for _ in range(DRAWS))
            sum(pyspiel.evaluate_bots(s, players, seed)[seat] for seed, s in enumerate(samples))
        return len(states)

    return job


def measure(deals: int, rounds: int) -> Figures:
    """Return the seconds of a decision, at positions from every trick but the last."""
    starts = [hearts.new_game(RULES, seed=seed) for seed in range(deals)]
    states = [play(s, random_line(s, seed)[: seed * 7 % 48]) for seed, s in enumerate(starts)]
    jobs = {
        "theirs": functools.partial(_theirs, [in_openspiel(state) for state in states]),
        "ours": functools.partial(_ours, states),
    }
    return best_times(jobs, rounds)


def report() -> str:
    """Return the table."""
    row = Contest(f"A decision on {DRAWS} samples", "ours", "theirs", TARGET)
    return contests(
        ("Work", "OpenSpiel"), [row], measure(48, 10), on_pure_build("searching", 48, 1)
    )
