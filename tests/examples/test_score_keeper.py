"""The score keeper in examples/score_keeper.py."""

import io
import runpy
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "examples" / "score_keeper.py"


@pytest.fixture
def keep(monkeypatch, capsys):
    def run(arguments, *lines):
        monkeypatch.setattr(sys, "argv", [SCRIPT.name, *arguments.split()])
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
        runpy.run_path(str(SCRIPT), run_name="__main__")
        return capsys.readouterr().out.splitlines()

    return run


def test_two_deals_of_sam_loc(keep):
    said = keep("samloc Lan Minh An --preset common", "0, 2S 2H 4D, 10; chops=[[1, 0]]", "", "1,,2")
    assert said[0] == "Minh pays 15 to Lan (a chop)"
    assert "    thối for a 2 (2H), for Minh: 5" in said
    assert [line for line in said if "+" in line] == [
        "Lan +43, Minh -28, An -15",
        "Lan +42, Minh -25, An -17",
    ]


def test_a_deal_of_phom(keep):
    said = keep("phom Lan Minh An --language vi", "12, 7, 30; mom=[2]; eats=[1]")
    assert (said[0], said[-1]) == ("Lan trả 1 cho Minh (về nhì)", "Lan -1, Minh +5, An -4")


@pytest.mark.parametrize("line", ["1, 2", "0, 1, 2", "0, ZZ", "0, 1; chops", "0, 1; chop=1"])
def test_a_slip_costs_nothing(keep, line):
    said = keep("samloc Lan Minh", line, "0, 1")
    assert (said[0].split(":")[0], said[-1]) == ("not scored", "Lan +1, Minh -1")
