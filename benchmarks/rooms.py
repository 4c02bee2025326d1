"""What a long sitting costs: a move sent and saved, and the page of ``cardrules show``."""

import functools
import json
import resource
import subprocess
import sys

from timing import Job, best_times, duration, require, table

import cardrules
from cardrules import State, apply, legal_actions, records

EARLY, LATE, MOST_GROWTH = 2, 1000, 1.5
SHOWN = 600


def _after(deals: int) -> State:
    """Return the end of so many deals of Hearts."""
    state: State = cardrules.new_game("hearts", seed=1, target=10**6)
    while not (state.is_deal_over and state.deal_number == deals):
        legal = legal_actions(state)
        state = apply(state, legal[state.ply % len(legal)])
    return state


def _served(start: State, round_number: int) -> Job:
    def serve() -> int:
        state = start
        while state is start or not state.is_deal_over:
            state = apply(state, legal_actions(state)[0])
            news = [event.to_dict() for event in cardrules.events(state, 0, state.ply - 1)]
            json.dumps([cardrules.view(state, 0).to_dict(brief=True), news])
            records.dumps(state, last_deals=1)
        return state.ply - start.ply

    return serve


def _shown() -> tuple[float, float]:
    """Return the CPU seconds and the megabytes of the command, which must be the only child."""
    command = [sys.executable, "-m", "cardrules", "show", "-", "-o", "-"]
    record = records.dumps(_after(SHOWN)).encode()
    subprocess.run(command, input=record, stdout=subprocess.DEVNULL, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def report() -> str:
    """Return the table."""
    seconds, megabytes = _shown()
    jobs = {str(deals): functools.partial(_served, _after(deals)) for deals in (EARLY, LATE)}
    early, late = best_times(jobs, 5).values()
    move, show = "A move, its brief view, events and save", f"`cardrules show`, {SHOWN} deals"
    require(late <= MOST_GROWTH * early, f"a late move: {MOST_GROWTH} times an early one")
    rows = [
        (f"{move}, after {EARLY} deals", duration(early)),
        (f"The same after {LATE:,}", duration(late)),
        (show, f"{seconds:.1f} s, {megabytes:.0f} MB"),
    ]
    return table(("In Hearts", "Compiled"), rows)
