"""A move, and a random playout, here and in OpenSpiel."""

import functools
import multiprocessing
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import pyspiel
from timing import Job, best_times

import cardrules
from cardrules import State, apply, engine, legal_actions, samloc

GAMES = ("hearts", "terceti", "phom", "samloc")
SPIEL_HEARTS = "hearts(pass_cards=False)"


def fresh_deal(game: str, seed: int) -> State:
    """Return a deal ready for its first move; in Hearts, one with no pass."""
    fields: dict[str, Any] = {"after_pass": True} if game == "hearts" else {}
    return cardrules.new_game(game, seed=seed, **fields)


def random_lines(game: str, seeds: range) -> list[list[int]]:
    """Return, for each deal, where its random actions stand among the legal ones.

    Nobody calls sâm, which at random would end nearly every deal within a few moves.
    """
    lines = []
    for seed in seeds:
        state, rng, line = fresh_deal(game, seed), random.Random(seed), []
        while not state.is_deal_over:
            legal = legal_actions(state)
            line.append(0 if samloc.Sam() in legal else rng.randrange(len(legal)))
            state = apply(state, legal[line[-1]])
        lines.append(line)
    return lines


def _our_moves(game: str, lines: list[list[int]], deals: int, round_number: int) -> Job:
    first = round_number * deals
    work = [(fresh_deal(game, seed), lines[seed]) for seed in range(first, first + deals)]

    def job() -> int:
        for state, line in work:
            for at in line:
                state = apply(state, legal_actions(state)[at])
        return sum(len(line) for _, line in work)

    return job


def _spiel_deal(game: Any, rng: random.Random) -> Any:
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def _spiel_moves(name: str, deals: int, round_number: int) -> Job:
    game, rng = pyspiel.load_game(name), random.Random(round_number)
    work = []
    for _ in range(deals):
        start = _spiel_deal(game, rng)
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
    starts = [_spiel_deal(game, rng) for _ in range(deals)]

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
    state = _spiel_deal(game, random.Random(round_number))
    evaluator = pyspiel.RandomRolloutEvaluator(count, round_number)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, round_number, False)
    return lambda: int(bot.mcts_search(state).explore_count) * count


def measure(deals: int, rounds: int) -> dict[str, float]:
    """Return the seconds that a move takes in each game, and that a playout takes."""
    # Another process finds the lines of play, so that no cache here has met these deals.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        seeds = range(deals * (rounds + 1))
        lines = {game: other.submit(random_lines, game, seeds).result() for game in GAMES}
    jobs: dict[str, Callable[[int], Job]] = {
        "spiel hearts": functools.partial(_spiel_moves, SPIEL_HEARTS, deals),
        **{game: functools.partial(_our_moves, game, lines[game], deals) for game in GAMES},
        "spiel gin_rummy": functools.partial(_spiel_moves, "gin_rummy", max(1, deals // 100)),
        "spiel dou_dizhu": functools.partial(_spiel_moves, "dou_dizhu", max(1, deals // 20)),
        "spiel loop": functools.partial(_spiel_loop, deals),
        "loop": functools.partial(_our_loop, deals),
        "spiel playout": functools.partial(_spiel_rollouts, deals),
        "playout": functools.partial(_our_playouts, deals),
    }
    return best_times(jobs, rounds)
