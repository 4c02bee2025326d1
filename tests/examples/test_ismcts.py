"""The search in examples/ismcts.py."""

import random
import re
import runpy
import sys
from pathlib import Path

import pytest
from playing import GAMES

import cardrules
from cardrules import apply, engine, samloc, view

SCRIPT = Path(__file__).parents[2] / "examples" / "ismcts.py"
example = runpy.run_path(str(SCRIPT))
search = example["search"]


@pytest.mark.parametrize("name", GAMES)
def test_every_seat_plays_a_deal_whatever_the_hidden_cards_are(name):
    state = cardrules.new_game(name, seed=1)
    while not state.is_deal_over:
        seen = view(state, state.turn)
        action = search(seen, 3, random.Random(state.ply), playouts=1)
        assert action in seen.legal_actions
        if state.ply % 10 == 0:
            twin = view(engine.sample_state(seen, 0), state.turn)
            assert search(twin, 3, random.Random(state.ply), playouts=1) == action
        state = apply(state, action)


def test_it_finds_a_sure_win_that_takes_two_plays():
    hands = ["3S 4S 5S 6S 7S 8S 9S 2H 3C 4D", "3D 4C 5C 6C 7C 8C TC JC QC KD"]
    state = samloc.new_game(samloc.Rules(players=2), hands=hands, leader=0)
    actions = ["pass", "pass", "3S 4S 5S 6S 7S 8S 9S", "pass", "3C", "KD"]
    for action in actions:
        state = apply(state, action)
    # Only a chop can beat the 2, and then the 4 goes out.
    assert str(search(view(state, 0), 40, random.Random(0))) == "play 2H"


def test_it_refuses_a_seat_that_is_not_to_act():
    with pytest.raises(ValueError, match="turn"):
        search(view(cardrules.new_game("phom", seed=1), 1), 5, random.Random(0))


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", [str(SCRIPT), *arguments])
    runpy.run_path(str(SCRIPT), run_name="__main__")


def test_the_command_reports_a_margin_within_its_interval(monkeypatch, capsys):
    run(monkeypatch, "samloc", "--deals", "5", "--iterations", "2")
    row = capsys.readouterr().out.splitlines()[-1]
    assert row.startswith("| samloc | 5 | 2 |")
    mean, low, high = map(float, re.findall(r"[+-]\d+\.\d+", row))
    assert low < mean < high
    assert mean - low == pytest.approx(high - mean, abs=0.02)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["heart"], "did you mean 'hearts'"),
        (["phom", "--rules", "classic"], "preset"),
        (["phom", "--deals", "1"], "at least 5 deals"),
    ],
)
def test_the_command_explains_bad_arguments(monkeypatch, capsys, arguments, words):
    with pytest.raises(SystemExit, match="2"):
        run(monkeypatch, *arguments)
    assert words in capsys.readouterr().err
