"""The solver, against the alpha-beta search that a user would write in Python."""

import functools
import math
import statistics
import time
from collections.abc import Hashable

from positions import fresh_deal, random_line
from timing import TITLES, Contest, Figures, Job, best_times, contests, on_pure_build, table

from cardrules import Action, CardRulesError, State, apply, engine, legal_actions

TARGET, ENDINGS, LIMIT = 20, 9, 1_500_000


def ending(game: str, seed: int, tricks: int) -> State:
    """Return a deal played at random until a seat is to lead with so many *tricks* left."""
    state = fresh_deal(game, seed)
    for at in random_line(state, seed):
        if len(state.hands[state.turn]) == tricks and legal_actions(state)[0].verb == "play":
            break
        state = apply(state, legal_actions(state)[at])
    return state


def alpha_beta(start: State) -> dict[Action, float]:
    """Return what ``engine.solve`` does in Terceti, with a table of bounds on ``state.key``."""
    seat = start.turn
    known: dict[Hashable, tuple[float, float]] = {}

    def payoff(state: State, alpha: float, beta: float) -> float:
        if state.is_deal_over:
            return state.payoffs[seat]
        key = state.key
        least, most = known.get(key, (-math.inf, math.inf))
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        low, high = alpha, beta = max(alpha, least), min(beta, most)
        is_ours = state.turn % 2 == seat % 2
        best = -math.inf if is_ours else math.inf
        for action in legal_actions(state):
            value = payoff(apply(state, action), low, high)
            if is_ours:
                best, low = max(best, value), max(low, value)
            else:
                best, high = min(best, value), min(high, value)
            if low >= high:
                break
        known[key] = best if best > alpha else least, best if best < beta else most
        return best

    return {a: payoff(apply(start, a), -math.inf, math.inf) for a in legal_actions(start)}


def measure(deals: int, rounds: int) -> Figures:
    """Return the seconds for five tricks of Terceti, once both searches are seen to agree."""
    states = [ending("terceti", seed, 5) for seed in range(deals)]
    answers = {}

    def set_up(name: str, round_number: int) -> Job:
        def job() -> int:
            answers[name] = list(map(engine.solve if name == "ours" else alpha_beta, states))
            return deals

        return job

    figures = best_times(
        {name: functools.partial(set_up, name) for name in ("theirs", "ours")}, rounds
    )
    assert answers["ours"] == answers["theirs"]
    return figures


def _seconds(state: State) -> float:
    start = time.process_time()
    try:
        engine.solve(state, limit=LIMIT)
    except CardRulesError:
        return math.inf
    return time.process_time() - start


def reach(game: str) -> list[str]:
    """Return the most tricks that are solved in a second in the median ending, and that time."""
    row = []
    for tricks in range(5, len(fresh_deal(game, 0).hands[0]) + 1):
        taken = statistics.median(_seconds(ending(game, seed, tricks)) for seed in range(ENDINGS))
        if taken > 1:
            break
        row = [TITLES[game], str(tricks), f"{taken * 1000:.0f} ms"]
    return row


def report() -> str:
    """Return the two tables."""
    row = Contest("Five tricks of Terceti", "ours", "theirs", TARGET)
    builds = measure(20, 3), on_pure_build("solving", 4, 1)
    headings = ("Game", "Tricks solved in a second", "Median time for those")
    reached = table(headings, map(reach, ("hearts", "terceti")))
    return f"{contests(('Work', 'Alpha-beta in Python'), [row], *builds)}\n\n{reached}"
