"""Unpickling a codec leaves the registered games as they are."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import pickle, cardrules, cardrules_whist
from cardrules.adapters import Codec

pickled = pickle.dumps(Codec("whist_v0"))

class Mine(cardrules_whist.Whist):
    title = "Mine"
    {body}

cardrules.core.register(Mine())
try:
    print(pickle.loads(pickled))
except cardrules.CardRulesError as error:
    print(error)
print(cardrules.schema("whist")["title"])
"""


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("", "Codec('whist_v0')"),
        (
            "def _encoding(self, game, usual=cardrules_whist.Whist._encoding):\n"
            "        encoding = usual(game); encoding.version = 1; return encoding",
            "the game registered as 'whist' has no encoding whist_v0",
        ),
    ],
)
def test_a_game_registered_by_hand_is_kept(body, said):
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", PROGRAM.format(body=body)]
    assert subprocess.check_output(command, env=env, text=True).splitlines() == [said, "Mine"]
