"""Validating Hearts records, here and by replaying them through OpenSpiel."""

import functools
import gzip
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pyspiel
from timing import Job, best_times, require, table

from cardrules import apply, hearts, legal_actions, records, samloc

RULES = hearts.Rules(lead_queen_unbroken=True, forced_queen=True)  # OpenSpiel's defaults
SPIEL_CARDS = {
    r + s: 4 * m + n for m, r in enumerate("23456789TJQKA") for n, s in enumerate("CDHS")
}
SPIEL_DIRECTIONS = (1, 2, 3, 0)
TARGET, MOST_FROM_PLAYS = 4.5, 3


def random_records(deals: int, whole_matches: bool) -> list[str]:
    """Return records of at least so many random deals: whole matches, or one deal each."""
    lines: list[str] = []
    rng = random.Random(0)
    while deals > 0:
        number = 1 if whole_matches else 1 + len(lines) % 4
        state = hearts.new_game(RULES, seed=len(lines), deal_number=number)
        while not (state.is_over if whole_matches else state.is_deal_over):
            state = apply(state, rng.choice(legal_actions(state)))
        lines.append(records.dumps(state, include_seed=False) + "\n")
        deals -= len(state.results)
    return lines


def replay_through_spiel(path: Path) -> int:
    """Check every action and every claim in a file with OpenSpiel, and count its deals."""
    game, deals = pyspiel.load_game("hearts"), 0
    with path.open(encoding="utf-8") as file:
        for line in file:
            record = json.loads(line)
            first = record.get("start", {}).get("deal_number", 1) - 1
            for number, deal in enumerate(record["deals"], first):
                state = game.new_initial_state()
                state.apply_action(SPIEL_DIRECTIONS[number % 4])
                for cards in zip(*(hand.split() for hand in deal["hands"]), strict=True):
                    for card in cards:
                        state.apply_action(SPIEL_CARDS[card])
                for action in deal["actions"]:
                    seat, _, *names = action.split()
                    for name in names:
                        move = SPIEL_CARDS[name]
                        if state.current_player() != int(seat) or move not in state.legal_actions():
                            raise ValueError(f"OpenSpiel refuses {action}")
                        state.apply_action(move)
                if [26 - score for score in state.returns()] != deal["points"]:
                    raise ValueError("OpenSpiel scores the deal differently")
                deals += 1
    return deals


def plays_alone(line: str, seats: int) -> str:
    """Return a record with no hand or pass, and with seats on only the first so many plays."""
    record = json.loads(line)
    for deal in record["deals"]:
        del deal["hands"]
        plays = [action for action in deal["actions"] if " play " in action]
        deal["actions"] = plays[:seats] + [play.partition(" ")[2] for play in plays[seats:]]
    return json.dumps(record) + "\n"


def one_seats_sitting(deals: int) -> str:
    """Return a record of so many deals of Sâm lốc, as one seat saw them."""
    rng = random.Random(0)
    state = samloc.new_game(seed=0, max_deals=deals)
    while not state.is_over:
        state = apply(state, rng.choice(legal_actions(state)))
    return records.dumps(state, seat=0) + "\n"


def _ours(path: Path, deals: int, verdict: str, round_number: int) -> Job:
    def job() -> int:
        if not all(report.verdict == verdict for report in records.validate_files(path)):
            raise ValueError(f"a generated record is not {verdict}")
        return deals

    return job


def _theirs(path: Path, round_number: int) -> Job:
    return functools.partial(replay_through_spiel, path)


def measure(deals: int, rounds: int) -> dict[str, float]:
    """Return the seconds that a deal takes in each shape of file, here and through OpenSpiel."""
    jobs: dict[str, Callable[[int], Job]] = {}
    with tempfile.TemporaryDirectory() as folder:

        def add(name: str, lines: list[str], verdict: str = "valid") -> Path:
            path = Path(folder, f"{name}.jsonl")
            path.write_text("".join(lines), encoding="utf-8")
            count = sum(len(json.loads(line)["deals"]) for line in lines)
            jobs[name] = functools.partial(_ours, path, count, verdict)
            return path

        for kind in ("matches", "deals"):
            lines = random_records(deals, kind == "matches")
            jobs[f"spiel {kind}"] = functools.partial(_theirs, add(kind, lines))
            add(f"{kind} of plays", [plays_alone(line, 52) for line in lines])
            add(f"{kind} of one seat", [plays_alone(line, 1) for line in lines])
        for length in (deals // 40, deals // 4):
            add(f"sitting {length}", [one_seats_sitting(length)], "consistent")
        return best_times(jobs, rounds)


def report(deals: int = 1000, rounds: int = 5) -> str:
    """Return the method and the figures, as Markdown."""
    times = {name: 1e6 * seconds for name, seconds in measure(deals, rounds).items()}
    ratios = {kind: times[f"spiel {kind}"] / times[kind] for kind in ("matches", "deals")}
    require(ratios["matches"] >= TARGET, f"validating whole matches: {TARGET}×")
    from_plays = times["matches of plays"] / times["matches"]
    require(from_plays <= MOST_FROM_PLAYS, f"validating plays alone: {MOST_FROM_PLAYS}× the cost")
    rows = [
        [
            title,
            f"{times[kind]:.0f}",
            f"{ratios[kind]:.1f}×",
            f"{times[f'{kind} of plays'] / times[kind]:.1f}×",
            f"{times[f'{kind} of one seat'] / times[kind]:.1f}×",
        ]
        for kind, title in (("matches", "Whole matches"), ("deals", "One deal each"))
    ]
    headings = ["Records", "µs a deal, with hands", "Speed against OpenSpiel"]
    headings += ["Cost from the plays alone", "Cost with only the first seat"]
    short, long = deals // 40, deals // 4
    return (
        f"`validate_files` reads a file of {deals:,} random deals of Hearts, and checks every"
        " action and every claim. So does a script that reads the same file and replays it"
        " through OpenSpiel. The two costs are for the same deals with no hands and no passes,"
        " as multiples of the time with hands."
        f" Each figure is the best of {rounds} rounds.\n\n"
        f"{table(headings, rows)}\n\n"
        "Where hands stay hidden, the validator searches for cards that fit. A sitting of Sâm lốc"
        f" as one seat saw it takes {times[f'sitting {short}']:,.0f} µs a deal over {short} deals,"
        f" and {times[f'sitting {long}']:,.0f} µs over {long}."
    )


_PEAK = """
import sys
from cardrules.cli import main
status = main(["validate", sys.argv[1]])
peak = [line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")]
print(peak[0])
sys.exit(status)
"""


def scale(sizes: list[int]) -> list[tuple[int, float, float]]:
    """Return the deals, seconds and peak megabytes of the command on gzipped files. Linux only."""
    block = gzip.compress("".join(random_records(1000, whole_matches=False)).encode())
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for size in sizes:
            path = Path(folder, "deals.jsonl.gz")
            path.write_bytes(block * (size // 1000))
            start = time.perf_counter()
            output = subprocess.check_output([sys.executable, "-c", _PEAK, path], text=True)
            if not output.startswith(f"{size} records: {size} valid"):
                raise ValueError(output)
            rows.append((size, time.perf_counter() - start, int(output.split()[-1]) / 1024))
    return rows


def scale_report() -> str:
    """Return the time and memory of long runs, as Markdown."""
    rows = [[f"{n:,}", f"{s:.1f}", f"{mb:.0f}"] for n, s, mb in scale([10_000, 1_000_000])]
    return (
        "`cardrules validate` reads a gzipped file of Hearts, one deal to a record, in one process."
        f"\n\n{table(['Deals', 'Seconds', 'Peak memory, MB'], rows)}"
    )


if __name__ == "__main__":
    print(report())
