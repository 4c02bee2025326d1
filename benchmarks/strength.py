"""Measures the bots against one another, on the compiled build and two idle cores.

    python benchmarks/strength.py [GAME ...]

prints the tables, after a line for each way in which a bot falls short of what is asked of it.
"""

import argparse
import itertools
import statistics
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from importlib import import_module
from typing import NamedTuple

from opponents import flat_search, shooter, strong_deals
from timing import TITLES, require, table

from cardrules import State, apply, bots, terceti, view

SECONDS, SEED, WORKERS = 0.01, "strength", 2
DUELS = (("simple", "Random"), ("simple", "greedy"), ("Search", "simple"), ("Search", "greedy"))

# The deals of each duel. They are fixed beforehand, since an interval means nothing if play
# stops when it looks good.
DEALS = {
    "hearts": (1000, 2000, 400, 400),
    "terceti": (1000, 2000, 300, 100),
    "phom": (1000, 2000, 3000, 200),
    "samloc": (1000, 2000, 400, 200),
}
MOONS = {"simple": (1000, 0.45), "Search(1000)": (200, 0.25)}  # the deals, and the most to allow
RACES, LEAST_IN_PHOM = 300, 0.3

METHOD = f"""\
Each row is one `bots.duel` under the default rules: the challenger takes each seat of each deal
among three of the field, and its margin is its payoff less the field's own in that seat with the
same cards. `Search` has {SECONDS * 1000:.0f} ms a decision. Each greedy player is about ten lines,
in `benchmarks/greedy/`. The intervals are Student's t over the deals."""

PROBES = """\
Two players in `benchmarks/opponents.py` probe for weak spots. A shooter, dealt a strong hand in
`classic` Hearts, goes for the moon against three of a bot. In Terceti a flat search plays each card
out by `simple` on 40 samples, and counts who reaches 30. Each of its deals starts from 24 to 24,
and is played with the bots as either pair. These intervals are 1.96 standard errors."""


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
        if (self.game, self.challenger, self.field) == ("phom", "Search", "simple"):
            return self.found.margin < LEAST_IN_PHOM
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


def _finished(state: State, seats: Sequence[bots.Bot]) -> State:
    while not state.is_deal_over:
        state = apply(state, seats[state.turn](view(state, state.turn)))
    return state


def shoots(name: str, deal: tuple[State, int]) -> float:
    """Return 1 if the shooter makes its moon against three of a bot, and else 0."""
    (start, seat), bot = deal, bots.simple if name == "simple" else bots.Search(1000, seed=SEED)
    end = _finished(start, [shooter if each == seat else bot for each in range(4)])
    return float(end.results[-1].shooter == seat)


def cantons_gained(number: int) -> float:
    """Return the cantons that ``Search`` wins less those it loses, as a mean over both pairs."""
    start = terceti.new_game(seed=f"{SEED} {number}", scores=[24] * 4)
    seats, gained = [bots.Search(1000, seed=SEED), flat_search] * 3, 0
    for pair in 0, 1:
        won = _finished(start, seats[pair:]).results[-1].canto_winners
        gained += (pair in won) - (1 - pair in won)
    return gained / 2


def _cells(name: str, found: Sequence[float], form: str) -> tuple[str, ...]:
    mean, half = statistics.fmean(found), 1.96 * statistics.stdev(found) / len(found) ** 0.5
    return (
        name,
        f"{len(found):,}",
        f"{mean:{form}}",
        f"{mean - half:{form}} to {mean + half:{form}}",
    )


def probe(games: Iterable[str], executor: Executor) -> Iterator[tuple[str, ...]]:
    """Yield a row for each probe of some games."""
    for name, (deals, most) in MOONS.items() if "hearts" in games else ():
        strong = itertools.islice(strong_deals(SEED), deals)
        shot = list(executor.map(shoots, itertools.repeat(name), strong, chunksize=10))
        require(statistics.fmean(shot) <= most, f"moons against {name}: at most {most:.0%}")
        yield _cells(f"Hearts: moons shot against `{name}`", shot, ".0%")
    if "terceti" in games:
        gained = list(executor.map(cantons_gained, range(RACES), chunksize=10))
        require(statistics.fmean(gained) >= 0, "Search level with the flat search")
        yield _cells("Terceti: cantons a deal that `Search(1000)` gains", gained, "+.2f")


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


def report(games: Sequence[str] = tuple(TITLES)) -> str:
    """Return the section of the performance page, played on a process for each core."""
    with ProcessPoolExecutor(WORKERS) as pool:
        rows, probes = list(play(games, pool)), list(probe(games, pool))
    for row in rows:
        require(not row.falls_short(), f"{row.game}: {row.challenger} against {row.field}")
    headings = ("Probe", "Deals", "Mean", "95% interval")
    return written(rows) + (f"\n\n{PROBES}\n\n{table(headings, probes)}" if probes else "")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots against one another.")
    parser.add_argument("games", nargs="*", metavar="GAME", help="by default all four")
    games = parser.parse_args().games or list(TITLES)
    if not set(games) <= set(TITLES):
        parser.error(f"the games are {', '.join(TITLES)}")
    print(report(games))


if __name__ == "__main__":
    main()
