"""The example game, installed as its users would have it, and found by its entry point."""

import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "examples/whist"


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python with Whist installed."""
    if not (find_spec("pip") and find_spec("setuptools")):
        pytest.skip("installing it needs pip and setuptools")
    folder = tmp_path_factory.mktemp("whist")
    shutil.copytree(SOURCE, folder / "source")
    pip = ["-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation", "--target"]
    subprocess.run([sys.executable, *pip, folder / "site", folder / "source"], check=True)
    paths = [str(folder / "site"), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}

    def run(*arguments):
        command = [sys.executable, *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_it_has_at_most_a_hundred_lines():
    assert sum(path.read_bytes().count(b"\n") for path in SOURCE.glob("*.py")) <= 100


def test_it_is_imported_when_asked_for_and_conforms(python):
    code = """if True:
        import sys, cardrules, cardrules.adapters
        cardrules.new_game("hearts")
        print("cardrules_whist" in sys.modules)
        cardrules.testing.check_game("Whist", matches=1)
        print(cardrules.adapters.Codec("whist_v0").names[0])
    """
    assert python("-c", code).split() == ["False", "AC"]


def test_the_command_and_its_workers_know_it(python, tmp_path):
    record = {"game": "whist", "deals": [{"actions": ["2D", "3D", "2C", "4D"]}]}
    (tmp_path / "log.jsonl").write_text(f"{json.dumps(record)}\n" * 3)
    assert "3 consistent" in python("-m", "cardrules", "validate", "--jobs", "2", tmp_path)


def test_a_game_registered_by_hand_takes_its_place(python):
    code = """if True:
        import sys, cardrules
        from cardrules.trickgame import TrickGame
        class Mine(TrickGame):
            name, title, presets = "whist", "My whist", {"default": cardrules.core.Rules()}
            def points(self, state):
                return state.tricks_won
        cardrules.core.register(Mine())
        print(cardrules.new_game("WHIST"), "cardrules_whist" in sys.modules)
    """
    said = python("-c", code)
    assert said.startswith("My whist")
    assert said.endswith("False\n")
