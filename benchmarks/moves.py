"""A move, and a random playout, here and in OpenSpiel."""

import functools
import importlib
import multiprocessing
import random
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import pyspiel
from positions import SPIEL_HEARTS, fresh_deal, random_line, spiel_deal
from timing import ROOT, TITLES, Contest, Figures, Job, best_times, contests, on_pure_build

from cardrules import apply, engine, legal_actions

sys.path.append(str(ROOT / "examples/whist"))
importlib.import_module("cardrules_whist")

GAMES = (*TITLES, "whist")
TARGETS = {"hearts": 1.5, "terceti": 1.5, "phom": 1, "samloc": 1}


def _random_lines(game: str, deals: int) -> list[list[int]]:
    return [random_line(fresh_deal(game, seed), seed) for seed in range(deals)]


def _our_moves(game: str, lines: list[list[int]], deals: int, round_number: int) -> Job:
    first = round_number * deals
    work = [(fresh_deal(game, seed), lines[seed]) for seed in range(first, first + deals)]

    def job() -> int:
        for state, line in work:
            for at in line:
                state = apply(state, legal_actions(state)[at])
        return sum(len(line) for _, line in work)

    return job


def _spiel_moves(name: str, deals: int, round_number: int) -> Job:
    game, rng = pyspiel.load_game(name), random.Random(round_number)
    work = []
    for _ in range(deals):
        start = spiel_deal(game, rng)
        state, line = start.clone(), []
        while not state.is_terminal():
            legal = state.legal_actions()
            line.append(rng.randrange(len(legal)))
            state.apply_action(legal[line[-1]])
        work.append((start, line))

    def job() -> int:
        for state, line in work:
            for at in line:
                state.apply_action(state.legal_actions()[at])
        return sum(len(line) for _, line in work)

    return job


def _our_loop(deals: int, round_number: int) -> Job:
    starts = [fresh_deal("hearts", -1 - round_number * deals - n) for n in range(deals)]

    def job() -> int:
        for state in starts:
            while not state.is_deal_over:
                state = apply(state, random.choice(legal_actions(state)))
        return 52 * deals

    return job


def _spiel_loop(deals: int, round_number: int) -> Job:
    game, rng = pyspiel.load_game(SPIEL_HEARTS), random.Random(round_number)
    starts = [spiel_deal(game, rng) for _ in range(deals)]

    def job() -> int:
        for state in starts:
            while not state.is_terminal():
                state.apply_action(random.choice(state.legal_actions()))
        return 52 * deals

    return job


def _our_playouts(count: int, round_number: int) -> Job:
    state = fresh_deal("hearts", round_number)

    def job() -> int:
        engine.playouts(state, count, round_number)
        return count

    return job


def _spiel_rollouts(count: int, round_number: int) -> Job:
    game = pyspiel.load_game(SPIEL_HEARTS)
    state = spiel_deal(game, random.Random(round_number))
    evaluator = pyspiel.RandomRolloutEvaluator(count, round_number)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, round_number, False)
    return lambda: int(bot.mcts_search(state).explore_count) * count


def measure(deals: int, rounds: int) -> Figures:
    """Return the seconds that a move takes in each game, and that a playout takes."""
    # Another process finds the lines of play, so that no cache here has met these deals.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        count = deals * (rounds + 1)
        lines = {game: other.submit(_random_lines, game, count).result() for game in GAMES}
    jobs: dict[str, Callable[[int], Job]] = {
        "spiel hearts": functools.partial(_spiel_moves, SPIEL_HEARTS, deals),
        **{game: functools.partial(_our_moves, game, lines[game], deals) for game in GAMES},
        "spiel loop": functools.partial(_spiel_loop, deals),
        "loop": functools.partial(_our_loop, deals),
        "spiel playout": functools.partial(_spiel_rollouts, deals),
        "playout": functools.partial(_our_playouts, deals),
    }
    return best_times(jobs, rounds)


def report() -> str:
    """Return the table of moves and playouts."""
    compiled, pure = measure(500, 15), on_pure_build("moves", 100, 4)
    rows = [
        Contest("A playout of Hearts", "playout", "spiel playout", 4),
        Contest("A move of Hearts, in a whole random loop", "loop", "spiel loop"),
        *[Contest(f"A move of {TITLES[g]}", g, "spiel hearts", TARGETS[g]) for g in TITLES],
        Contest("A move of Whist, a `TrickGame` in plain Python", "whist", "spiel hearts"),
    ]
    return contests(("Work", "OpenSpiel"), rows, compiled, pure)
