"""Information-set Monte Carlo tree search, for any game, from one seat's view alone.

    python examples/ismcts.py hearts --deals 20 --iterations 100

prints how many points a deal the search gains over a seat that plays at random. It is here to be
read and changed: cardrules.bots.Search is stronger and faster.
"""

import argparse
import functools
import math
import random
from dataclasses import dataclass, field
from typing import Any

import cardrules
from cardrules import Action, State, View, apply, bots, engine, legal_actions

EXPLORATION = 0.7  # for payoffs that span 1


@dataclass
class Edge:
    """What has come of one action in one information set."""

    visits: int = 0
    total: float = 0.0  # of the payoffs of the seat that took it

    def mean(self) -> float:
        return self.total / self.visits


@dataclass
class Node:
    """An information set: all the states that the seat to act cannot tell apart."""

    visits: int = 0
    edges: dict[Action, Edge] = field(default_factory=dict)

    def promise(self, action: Action, span: float) -> float:
        edge = self.edges[action]
        return edge.mean() + EXPLORATION * span * math.sqrt(math.log(self.visits) / edge.visits)


Tree = dict[bytes, Node]
Path = list[tuple[int, Node, Edge]]


def descend(tree: Tree, state: Any, span: float, rng: random.Random) -> tuple[State, Path]:
    """Follow the tree until it gains an edge. Return the state there, and who took each step."""
    path: Path = []
    while not state.is_deal_over:
        node = tree.setdefault(engine.info_key(state, state.turn), Node())
        untried = [action for action in legal_actions(state) if action not in node.edges]
        if untried:
            action = rng.choice(untried)
        else:
            action = max(node.edges, key=functools.partial(node.promise, span=span))
        path.append((state.turn, node, node.edges.setdefault(action, Edge())))
        state = apply(state, action)
        if untried:
            break
    return state, path


def search(seen: View, iterations: int, rng: random.Random, playouts: int = 4) -> Action:
    """Return an action for a seat whose turn it is, knowing only what it has *seen*."""
    if seen.seat != seen.turn or not seen.legal_actions:
        raise ValueError("the view is not that of a seat whose turn it is")
    if len(seen.legal_actions) == 1:
        return seen.legal_actions[0]
    sampler = engine.Sampler(seen, rng.getrandbits(64))
    root = Node()
    tree = {engine.info_key(sampler.draw(), seen.turn): root}
    low, high = math.inf, -math.inf
    for _ in range(iterations):
        leaf, path = descend(tree, sampler.draw(), high - low, rng)
        payoffs = engine.playouts(leaf, playouts, rng.getrandbits(64))
        low, high = min(low, payoffs[seen.turn]), max(high, payoffs[seen.turn])
        for seat, node, edge in path:
            node.visits += 1
            edge.visits += 1
            edge.total += payoffs[seat]
    tried = root.edges
    return max(tried, key=lambda action: (tried[action].visits, tried[action].mean()))


def bot(seen: View, iterations: int) -> Action:
    """Search with dice that depend on the view alone, so that a duel is repeatable."""
    return search(seen, iterations, random.Random(f"{seen.ply} {seen.hand}"))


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
    challenger = functools.partial(bot, iterations=args.iterations)
    for game in args.games:
        mean, low, high = bots.duel(
            game, challenger, bots.Random(args.seed), args.deals, rules=args.rules, seed=args.seed
        )
        interval = f"{low:+.2f} to {high:+.2f}"
        print(f"| {game} | {args.deals} | {args.iterations} | {mean:+.2f} | {interval} |")


if __name__ == "__main__":
    main()
