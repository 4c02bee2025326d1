"""Times several things side by side."""

import time
from collections.abc import Callable, Iterable, Mapping

Job = Callable[[], int]
"""Does the work to be timed, and returns how many units that was."""


def best_times(jobs: Mapping[str, Callable[[int], Job]], rounds: int) -> dict[str, float]:
    """Return the least seconds of CPU time a unit for each job.

    Each is set up anew, untimed, for every round. They take turns, so that a busy machine
    slows all alike, and an extra first round warms them up.
    """
    best = dict.fromkeys(jobs, float("inf"))
    for round_number in range(rounds + 1):
        for name, set_up in jobs.items():
            job = set_up(round_number)
            start = time.process_time()
            units = job()
            seconds = (time.process_time() - start) / units
            if round_number:
                best[name] = min(best[name], seconds)
    return best


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Return a Markdown table, whose first column is words and whose others are figures."""
    first, *others = headings
    lines = [[first, *others], ["---", *["--:"] * len(others)], *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
