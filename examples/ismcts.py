"""Information-set Monte Carlo tree search, for any game, from one seat's view alone.

    python examples/ismcts.py hearts --deals 20 --iterations 100

prints how many points a deal the search gains over a seat that plays at random.
"""

import argparse
import math
import random
import statistics
from dataclasses import dataclass, field
from typing import Any

import cardrules
from cardrules import Action, State, View, apply, engine, legal_actions, view

EXPLORATION = 0.7  # for payoffs that span 1
BASELINE_PLAYOUTS = 200


@dataclass
class Node:
    """An action in the tree, which all samples of the hidden cards share."""

    visits: int = 0
    chances: int = 0  # how often it was legal when its parent was visited
    total: float = 0.0  # of the payoffs of the seat that took it
    children: dict[tuple[int, Action], "Node"] = field(default_factory=dict)

    def mean(self) -> float:
        return self.total / self.visits

    def promise(self, span: float) -> float:
        return self.mean() + EXPLORATION * span * math.sqrt(math.log(self.chances) / self.visits)


def descend(
    node: Node, state: Any, span: float, rng: random.Random
) -> tuple[State, list[tuple[int, Node]]]:
    """Follow the tree until it gains a node. Return the state there, and who took each step."""
    path = []
    while not state.is_deal_over:
        moves = [(state.turn, action) for action in legal_actions(state)]
        tried = {move: node.children[move] for move in moves if move in node.children}
        for child in tried.values():
            child.chances += 1
        is_new = len(tried) < len(moves)
        if is_new:
            move = rng.choice([move for move in moves if move not in tried])
        else:
            move = max(tried, key=lambda move: tried[move].promise(span))
        node = node.children.setdefault(move, Node(chances=1))
        path.append((state.turn, node))
        state = apply(state, move[1])
        if is_new:
            break
    return state, path


def search(seen: View, iterations: int, rng: random.Random, playouts: int = 4) -> Action:
    """Return an action for a seat whose turn it is, knowing only what it has *seen*."""
    if seen.seat != seen.turn or not seen.legal_actions:
        raise ValueError("the view is not that of a seat whose turn it is")
    if len(seen.legal_actions) == 1:
        return seen.legal_actions[0]
    root = Node()
    low, high = math.inf, -math.inf
    for _ in range(iterations):
        sample = engine.sample_state(seen, rng.getrandbits(64))
        leaf, path = descend(root, sample, high - low, rng)
        payoffs = engine.playouts(leaf, playouts, rng.getrandbits(64))
        low, high = min(low, payoffs[seen.turn]), max(high, payoffs[seen.turn])
        for seat, node in path:
            node.visits += 1
            node.total += payoffs[seat]
    tried = root.children
    return max(tried, key=lambda move: (tried[move].visits, tried[move].mean()))[1]


def gain(state: Any, seat: int, iterations: int, rng: random.Random) -> float:
    """Play a deal with *seat* searching, and return its payoff less that of random play."""
    baseline = engine.playouts(state, BASELINE_PLAYOUTS, rng.getrandbits(64))[seat]
    while not state.is_deal_over:
        if state.turn == seat:
            state = apply(state, search(view(state, seat), iterations, rng))
        else:
            state = apply(state, rng.choice(legal_actions(state)))
    return float(state.results[-1].payoffs[seat] - baseline)


def margin(game: str, rules: str, deals: int, iterations: int, seed: int) -> tuple[float, float]:
    """Return the mean gain over some *deals*, and half the width of its 95% interval."""
    rng = random.Random(seed)
    gains = []
    for deal in range(deals):
        state = cardrules.new_game(game, rules, seed=rng.getrandbits(64))
        gains.append(gain(state, deal % len(state.scores), iterations, rng))
    return statistics.fmean(gains), student_t(deals - 1) * statistics.stdev(gains) / deals**0.5


def student_t(freedom: int) -> float:
    """Return the 97.5th percentile of Student's t, to 1% from 4 degrees of *freedom* up."""
    return 1.96 + 2.3724 / freedom + 2.8227 / freedom**2 + 2.5561 / freedom**3


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the search against random seats.")
    parser.add_argument("games", nargs="+", metavar="game", help="such as hearts or samloc")
    parser.add_argument("--rules", default="default", help="a preset's name")
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--iterations", type=int, default=100, help="samples for each action")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.deals < 5 or args.iterations < 1:
        parser.error("give at least 5 deals and 1 iteration")
    try:
        for game in args.games:
            cardrules.new_game(game, args.rules)
    except cardrules.CardRulesError as error:
        parser.error(str(error))
    print("| Game | Deals | Iterations | Margin, points a deal | 95% interval |")
    print("|---|--:|--:|--:|--:|")
    for game in args.games:
        mean, half = margin(game, args.rules, args.deals, args.iterations, args.seed)
        interval = f"{mean - half:+.2f} to {mean + half:+.2f}"
        print(f"| {game} | {args.deals} | {args.iterations} | {mean:+.2f} | {interval} |")


if __name__ == "__main__":
    main()
