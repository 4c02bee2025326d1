"""Measures the bots against one another, on the compiled build and two idle cores.

    python benchmarks/strength.py [GAME ...]

prints the table, and exits with 1 if a bot falls short of what is asked of it.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from importlib import import_module
from typing import NamedTuple

from timing import TITLES, table

from cardrules import bots

SECONDS, SEED, WORKERS = 0.01, "strength", 2
DUELS = (("simple", "Random"), ("simple", "greedy"), ("Search", "simple"), ("Search", "greedy"))

# The deals of each duel. They are fixed beforehand, since an interval means nothing if play
# stops when it looks good.
DEALS = {
    "hearts": (1000, 2000, 200, 100),
    "terceti": (1000, 2000, 300, 100),
    "phom": (1000, 2000, 1500, 200),
    "samloc": (1000, 2000, 400, 200),
}

METHOD = f"""\
Each row is one `bots.duel` under the default rules: the challenger takes each seat of each deal
among three of the field, and its margin is its payoff less the field's own in that seat with the
same cards. `Search` has {SECONDS * 1000:.0f} ms a decision. Each greedy player is about ten lines,
in `benchmarks/greedy/`. The intervals are Student's t over the deals."""


class Row(NamedTuple):
    """One duel and its outcome."""

    game: str
    challenger: str
    field: str
    deals: int
    found: bots.Margin

    def falls_short(self) -> bool:
        """Say whether it fails to win clearly; ``simple`` need only not lose to greedy."""
        if (self.challenger, self.field) == ("simple", "greedy"):
            return self.found.high < 0
        return self.found.low <= 0


def play(games: Iterable[str], executor: Executor | None) -> Iterator[Row]:
    """Play every duel of some games."""
    for game in games:
        players = {
            "Random": bots.Random(SEED),
            "greedy": import_module(f"greedy.{game}").greedy,
            "simple": bots.simple,
            "Search": bots.Search(seconds=SECONDS, seed=SEED),
        }
        for (challenger, field), deals in zip(DUELS, DEALS[game], strict=True):
            pair = players[challenger], players[field]
            found = bots.duel(game, *pair, deals, seed=SEED, executor=executor)
            yield Row(game, challenger, field, deals, found)


def measure(games: Iterable[str]) -> list[Row]:
    """Return the duels of some games, played on a process for each core."""
    with ProcessPoolExecutor(WORKERS) as pool:
        return list(play(games, pool))


def written(rows: Iterable[Row]) -> str:
    """Return the method and the table, as Markdown."""
    headings = ("Game: challenger against field", "Deals", "Points a deal", "95% interval")
    cells = [
        (
            f"{TITLES[game]}: {_named(challenger)} against {_named(field)}",
            f"{deals:,}",
            f"{found.margin:+.2f}",
            f"{found.low:+.2f} to {found.high:+.2f}",
        )
        for game, challenger, field, deals, found in rows
    ]
    return f"{METHOD}\n\n{table(headings, cells)}"


def _named(player: str) -> str:
    return player if player == "greedy" else f"`{player}`"


def report() -> str:
    """Return the section of the performance page."""
    return written(measure(TITLES))


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the bots against one another.")
    parser.add_argument("games", nargs="*", metavar="GAME", help="by default all four")
    games = parser.parse_args().games or list(TITLES)
    if not set(games) <= set(TITLES):
        parser.error(f"the games are {', '.join(TITLES)}")
    rows = measure(games)
    print(written(rows))
    short = [row for row in rows if row.falls_short()]
    for row in short:
        print(f"{row.game}: {row.challenger} falls short against {row.field}", file=sys.stderr)
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())
