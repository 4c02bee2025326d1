"""Times several things side by side, and lays the times out."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TITLES = {"hearts": "Hearts", "terceti": "Terceti", "phom": "Phỏm", "samloc": "Sâm lốc"}
MISSED = "missed: "

Job = Callable[[], int | tuple[int, float]]
"""Does the work to be timed, and returns how many units that was.

One that must leave some of its work untimed returns its own count of seconds too.
"""
Figures = dict[str, float]


def best_times(jobs: Mapping[str, Callable[[int], Job]], rounds: int) -> Figures:
    """Return the least seconds of CPU time a unit for each job.

    Each is set up anew, untimed, for every round. They take turns, so that a busy machine
    slows all alike, and an extra first round warms them up.
    """
    best = dict.fromkeys(jobs, float("inf"))
    for round_number in range(rounds + 1):
        for name, set_up in jobs.items():
            job = set_up(round_number)
            start = time.process_time()
            done = job()
            units, seconds = (done, time.process_time() - start) if isinstance(done, int) else done
            if round_number:
                best[name] = min(best[name], seconds / units)
    return best


def on_pure_build(module: str, *arguments: int) -> Figures:
    """Return what a module's ``measure`` gives on the checkout's source, which is not compiled."""
    code = f"import json, {module}; print(json.dumps({module}.measure(*{arguments})))"
    env = {**os.environ, "PYTHONPATH": str(ROOT / "src")}
    printed = subprocess.check_output(
        [sys.executable, "-c", code], cwd=ROOT / "benchmarks", env=env
    )
    figures: Figures = json.loads(printed)
    return figures


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Return a Markdown table, whose first column is words and whose others are figures."""
    first, *others = headings
    lines = [[first, *others], ["---", *["--:"] * len(others)], *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _figure(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def duration(seconds: float) -> str:
    """Return a short time to three figures."""
    return f"{seconds * 1e9:.0f} ns" if seconds < 1e-6 else f"{_figure(seconds * 1e6)} µs"


def require(is_met: bool, target: str) -> None:
    """Tell ``run.py`` of a *target* that is not met. Targets stay out of the page."""
    if not is_met:
        print(f"{MISSED}{target}")


class Contest(NamedTuple):
    """The names of our figure and the rival's, and the least ratio that is good enough."""

    label: str
    ours: str
    theirs: str
    target: float | None = None


def contests(headings: tuple[str, str], rows: Iterable[Contest], *builds: Figures) -> str:
    """Return a table of the compiled and the pure *builds* against a rival."""

    def cells(row: Contest) -> list[str]:
        ratios = [figures[row.theirs] / figures[row.ours] for figures in builds]
        compiled, pure = (
            [duration(figures[row.ours]), f"{_figure(ratio)}×"]
            for figures, ratio in zip(builds, ratios, strict=True)
        )
        require(ratios[0] >= (row.target or 0), f"{row.label}: {row.target}×")
        return [row.label, duration(builds[0][row.theirs]), *compiled, *pure]

    return table((*headings, "Compiled", "Ratio", "Pure", "Ratio"), map(cells, rows))
