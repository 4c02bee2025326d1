"""``Search`` against OpenSpiel's C++ ``ISMCTSBot``, in Hearts with no pass."""

import contextlib
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import pyspiel
from positions import SPIEL_HEARTS, play, random_line
from timing import Job, best_times, duration, require, table

from cardrules import bots, engine, hearts, legal_actions, view
from cardrules.cards import FRENCH

RULES = hearts.Rules(passing=["hold"], lead_queen_unbroken=True, forced_queen=True)  # OpenSpiel's
SECONDS, DEALS, SEED, WORKERS = 0.01, 250, "rival", 2
EXPLORATION = 10.0  # of 2, 5, 10 and 20, it did best against bots.simple
SIMULATIONS, TARGET = 300, 5

_GAME = pyspiel.load_game(SPIEL_HEARTS)
_NO_PASS = 0
_NO_LIMIT = 10**9
_STALLS = 3
_CARDS = [FRENCH.card(rank + suit) for rank in "23456789TJQKA" for suit in "CDHS"]
_NUMBERS = {card: number for number, card in enumerate(_CARDS)}


def in_openspiel(state: hearts.State) -> Any:
    """Return the same position in OpenSpiel."""
    plays = [(seat, play.card) for seat, play in state.history if isinstance(play, hearts.Play)]
    hands = [list(hand) for hand in state.hands]
    for seat, card in plays:
        hands[seat].append(card)
    dealt = [card for cards in zip(*hands, strict=True) for card in cards]
    theirs = _GAME.new_initial_state()
    theirs.apply_action(_NO_PASS)
    for card in dealt + [card for _, card in plays]:
        theirs.apply_action(_NUMBERS[card])
    return theirs


def _their_bot(seed: int, simulations: int, seconds: float = -1.0) -> Any:
    return pyspiel.ISMCTSBot(
        seed,
        pyspiel.RandomRolloutEvaluator(1, seed),
        EXPLORATION,
        simulations,
        final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        max_wall_clock_time=seconds,
    )


def _their_choice(position: Any, seed: int = 0) -> int:
    """The bot raises if a stall leaves it no time for one visit, and is then given more."""
    for _ in range(_STALLS):
        with contextlib.suppress(pyspiel.SpielError):
            return int(_their_bot(seed, _NO_LIMIT, SECONDS).step(position))
    return int(_their_bot(seed, _NO_LIMIT, SECONDS).step(position))


def ismcts(seen: Any) -> hearts.Action:
    """Return ``ISMCTSBot``'s choice. Setting up its position is not counted in its time."""
    legal: tuple[hearts.Action, ...] = seen.legal_actions
    if len(legal) == 1:
        return legal[0]
    seed = zlib.crc32(repr((seen.hand, seen.history)).encode()) >> 1
    position = in_openspiel(engine.sample_state(seen, seed))
    return hearts.Play(_CARDS[_their_choice(position, seed)])


def _positions() -> list[Any]:
    """Return positions with a choice, from every trick but the last of some random deals."""
    states = []
    for seed in range(96):
        start = hearts.new_game(RULES, seed=seed)
        states.append(play(start, random_line(start, seed)[: seed % 48]))
    return [state for state in states if len(legal_actions(state)) > 1]


def _simulations(search: Callable[[Any], object], places: list[Any]) -> Callable[[int], Job]:
    def job() -> int:
        for place in places:
            search(place)
        return SIMULATIONS * len(places)

    return lambda round_number: job


def _mean_wait(decide: Callable[[Any], object], places: list[Any]) -> float:
    start = time.perf_counter()
    for place in places:
        decide(place)
    return (time.perf_counter() - start) / len(places)


def _speeds() -> str:
    """Return the table of what a decision and a simulation take."""
    states = _positions()
    views, theirs = [view(s, s.turn) for s in states], [in_openspiel(s) for s in states]
    waits = [
        _mean_wait(_their_choice, theirs),
        _mean_wait(bots.Search(seconds=SECONDS, seed=SEED), views),
    ]
    jobs = {
        "theirs": _simulations(_their_bot(0, SIMULATIONS).step, theirs),
        "ours": _simulations(bots.Search(SIMULATIONS, seed=SEED).values, views),
    }
    times = best_times(jobs, 5)
    ratio = times["theirs"] / times["ours"]
    require(ratio >= TARGET, f"a simulation: {TARGET}×")
    return table(
        ("Time taken", "`ISMCTSBot`", "`Search`", "Ratio"),
        [
            ("A decision with a choice", *[f"{wait * 1000:.1f} ms" for wait in waits], ""),
            ("A simulation", *map(duration, times.values()), f"{ratio:.2f}×"),
        ],
    )


def report(deals: int = DEALS) -> str:
    """Return the margin of a duel at equal time, and the speed of each side."""
    speeds, search = _speeds(), bots.Search(seconds=SECONDS, seed=SEED)
    with ProcessPoolExecutor(WORKERS) as pool:
        found = bots.duel("hearts", search, ismcts, deals, rules=RULES, seed=SEED, executor=pool)
    require(found.low > 0, "a margin over ISMCTSBot that is clear of zero")
    return (
        f"In Hearts with no pass, at {SECONDS * 1000:.0f} ms a decision each, `Search` gains"
        f" {found.margin:+.2f} points a deal on OpenSpiel's C++ `ISMCTSBot`, with a 95% interval of"
        f" {found.low:+.2f} to {found.high:+.2f}. That is a `bots.duel` of {deals:,} deals,"
        " in which it takes each seat among three of them. The rival has random rollouts, an"
        f" exploration constant of {EXPLORATION:g}, and plays its most visited action.\n\n"
        f"{speeds}\n\n"
        f"A simulation is one of {SIMULATIONS} in a decision, at the same positions from all over"
        " the deal. `ISMCTSBot` draws a sample for each, descends its tree and finishes at random."
        " `Search` keeps no tree, shares a sample among the actions that it weighs, and finishes by"
        " rules of thumb."
    )
