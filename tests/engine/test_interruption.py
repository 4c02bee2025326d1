"""A long call lets a signal interrupt it, and lets other threads run meanwhile."""

import subprocess
import sys

import pytest

HANG_GUARD = 120

# Each call would last for hours, and is ended only by the signal. The thread that sends it must
# first be let in many times while the main one is inside the call.
PROGRAM = """
import itertools, json, signal, threading, time
import cardrules
from cardrules import bots, engine, records

state = cardrules.new_game("hearts", seed=1)
seen = cardrules.view(state, 0)
{prepare}

def interrupt():
    has_begun.wait()
    for _ in range(10):
        time.sleep(0.01)
    print("the thread ran")
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
has_begun = threading.Event()
threading.Thread(target=interrupt).start()
try:
    has_begun.set()
    {call}
except KeyboardInterrupt:
    print("interrupted")
"""

LONG_RECORD = """
end = cardrules.new_game("hearts", seed=1, passing=["hold"])
while not end.is_deal_over:
    end = cardrules.apply(end, cardrules.legal_actions(end)[0])
record = json.loads(records.dumps(end, include_seed=False))
record["rules"]["target"] = 1000
record["start"] = {"scores": [-(10**9)] * 4}
record["deals"] *= 15_000
assert records.validate(record | {"deals": record["deals"][:3]}).ok
text = json.dumps(record)
"""

# The loops over draws and records run in C, so only the library can let anything in.
CALLS = {
    "playouts": ("", "engine.playouts(state, 10**9)"),
    "solve": ("", "engine.solve(state, limit=10**15)"),
    "search": ("", "bots.Search(10**9)(seen)"),
    "sampler": ("draw = engine.Sampler(seen).draw", "any(map(callable, iter(draw, None)))"),
    "validator": (LONG_RECORD, "any(map(callable, map(records.validate, itertools.repeat(text))))"),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_long_call_lets_signals_and_threads_in(name):
    prepare, call = CALLS[name]
    command = [sys.executable, "-c", PROGRAM.format(prepare=prepare, call=call)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=HANG_GUARD)
    assert done.stdout.splitlines() == ["the thread ran", "interrupted"], done.stderr
