"""Times several things side by side."""

import time
from collections.abc import Callable, Mapping

Job = Callable[[], int]
"""Does the work to be timed, and returns how many units that was."""


def best_times(jobs: Mapping[str, Callable[[int], Job]], rounds: int) -> dict[str, float]:
    """Return the least seconds a unit for each job.

    Each is set up anew, untimed, for every round. They take turns, so that a busy machine
    slows all alike, and an extra first round warms them up.
    """
    best = dict.fromkeys(jobs, float("inf"))
    for round_number in range(rounds + 1):
        for name, set_up in jobs.items():
            job = set_up(round_number)
            start = time.perf_counter()
            units = job()
            seconds = (time.perf_counter() - start) / units
            if round_number:
                best[name] = min(best[name], seconds)
    return best
