"""Validating Hearts records, here and by replaying them through OpenSpiel."""

import functools
import gzip
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyspiel
from timing import Job, best_times

from cardrules import apply, hearts, legal_actions, records

# OpenSpiel's defaults, but for QS on a first trick, which random deals all but never reach.
RULES = hearts.Rules(lead_queen_unbroken=True)
SPIEL_CARDS = {
    r + s: 4 * m + n for m, r in enumerate("23456789TJQKA") for n, s in enumerate("CDHS")
}
SPIEL_DIRECTIONS = (1, 2, 3, 0)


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


def _ours(path: Path, deals: int, round_number: int) -> Job:
    def job() -> int:
        if not all(report.verdict == "valid" for report in records.validate_files(path)):
            raise ValueError("a generated record is not valid")
        return deals

    return job


def _theirs(path: Path, round_number: int) -> Job:
    return functools.partial(replay_through_spiel, path)


def measure(deals: int, rounds: int) -> dict[str, float]:
    """Return the seconds that a deal takes, in files of whole matches and of single deals."""
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("matches", "deals"):
            path = Path(folder, f"{kind}.jsonl")
            path.write_text("".join(random_records(deals, kind == "matches")), encoding="utf-8")
            jobs = {
                f"validate {kind}": functools.partial(_ours, path, replay_through_spiel(path)),
                f"spiel validate {kind}": functools.partial(_theirs, path),
            }
            times |= best_times(jobs, rounds)
    return times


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
