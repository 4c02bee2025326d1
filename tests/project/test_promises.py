"""What every later release must keep. A released save is never changed or removed."""

import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import list_api
import pytest
from playing import GAMES

import cardrules
from cardrules import apply, legal_actions, records

DATA = Path(__file__).parents[1] / "data"
SAVES = sorted((DATA / "saves").glob("*.json"))


@pytest.mark.skipif(cardrules.COMPILED, reason="compiled classes show their fields differently")
def test_the_public_interface_is_listed():
    pytest.importorskip("pettingzoo")
    pytest.importorskip("pyspiel")
    assert list(list_api.listing()) == list_api.pinned()


def test_there_are_saves_of_each_game_mid_deal_and_finished():
    names = {path.stem for path in SAVES}
    assert names >= {f"1-{game}-{when}" for game in GAMES for when in ("mid-deal", "finished")}


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_released_save_loads_whole_and_its_seed_deals_the_same_cards(path):
    text = path.read_text(encoding="utf-8")
    record, state = json.loads(text), records.loads(text)
    expected = record["meta"]
    stated = {} if "rules" in record else {"preset": "default"}
    assert json.loads(records.dumps(state, meta=expected)) == record | stated
    assert [str(hand) for hand in state.hands] == expected["hands"]
    assert [str(action) for action in legal_actions(state)] == expected["legal_actions"]
    assert (list(state.scores), state.is_over) == (expected["scores"], "finished" in path.stem)
    for deal in (deal for deal in record["deals"] if "position" not in deal):
        del deal["hands"]
        deal.pop("stock", None)
    assert records.loads(json.dumps(record)) == state
    for _ in range(60):
        state = state if state.is_over else apply(state, legal_actions(state)[-1])
    assert [str(hand) for hand in state.hands] == expected["hands_60_last_actions_on"]


def test_the_build_under_test_is_the_one_meant():
    meant = os.environ.get("CARDRULES_EXPECT_COMPILED")
    origin = importlib.util.find_spec("cardrules.hearts._play").origin
    assert origin.endswith(".py") is not cardrules.COMPILED
    assert meant in (None, str(int(cardrules.COMPILED)))


def test_a_users_code_passes_strict_mypy_with_no_cast(tmp_path):
    pytest.importorskip("mypy")
    code = Path(__file__).parent / "typing_example.py"
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", tmp_path, code]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=False)
    assert done.returncode == 0, done.stdout
