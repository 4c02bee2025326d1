"""Games from outside the library."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import cardrules_whist
import first_whist  # noqa: F401
import pytest

from cardrules import CardRulesError, core, new_game, view
from cardrules.adapters import Codec
from cardrules.core import _registry
from cardrules.kit._encoding import Encoding


def test_an_entry_point_gives_a_game_every_adapter_despite_a_broken_one(tmp_path):
    for library in ("pettingzoo", "pyspiel"):
        pytest.importorskip(library)
    about = tmp_path / "games-1.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: games\nVersion: 1\n")
    (about / "entry_points.txt").write_text(
        "[cardrules.games]\nbroken = no_such_module\nwhist = cardrules_whist\n"
    )
    code = """if True:
        import cardrules.adapters.openspiel, pettingzoo, pyspiel
        from cardrules.adapters.pettingzoo import whist_v0
        from cardrules.adapters.vector import VectorEnv
        made = pettingzoo.make("aec", "cardrules/whist_v0") if hasattr(pettingzoo, "make") else None
        print(made or whist_v0.env(), pyspiel.load_game("whist_v0").num_distinct_actions())
        print(VectorEnv("whist_v0", 2).reset().mask.sum())
    """
    path = [tmp_path, Path(cardrules_whist.__file__).parent, *sys.path]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, path))}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert printed.split() == ["whist_v0", "52", "26"]


def test_a_pickled_codec_brings_a_game_that_was_registered_by_hand(monkeypatch):
    pickled = pickle.dumps(Codec("whist_v0"))
    monkeypatch.delitem(_registry._games, "whist")
    assert pickle.loads(pickled).spell("play AC") == (0,)
    assert repr(Codec("whist_v0")) == "Codec('whist_v0')"


def test_a_game_with_no_encoding_has_no_versioned_name():
    with pytest.raises(CardRulesError, match="unknown versioned name 'first_whist_v0'"):
        Codec("first_whist_v0")


@pytest.fixture
def encoded(monkeypatch):
    """Return a function that registers Whist anew, with an encoding made of some keywords."""

    def register(features=None, **keywords):
        class Other(cardrules_whist.Whist):
            name = "other"

            def _encoding(self, game):
                return Encoding(features=features or {}, seat_features={}, **keywords)

        monkeypatch.setitem(_registry._games, "other", None)
        core.register(Other())

    return register


def test_an_encoding_has_its_version_in_its_name(encoded):
    encoded(most_seats=4, words=(), version=2)
    assert len(Codec("other_v2").names) == 52
    with pytest.raises(CardRulesError, match="did you mean 'other_v2'"):
        Codec("other_v0")


def test_too_many_ids_or_seats_are_refused(encoded):
    encoded(most_seats=3, words=())
    with pytest.raises(CardRulesError, match="room for 3 seats, not 4"):
        Codec("other_v0").observe(view(new_game("other"), 0))
    encoded(most_seats=4, words=[f"bid {n}" for n in range(205)])
    with pytest.raises(CardRulesError, match="256 ids, not 257"):
        Codec("other_v0")
    encoded(most_seats=4, words=(), features={"past": 65536})
    with pytest.raises(CardRulesError, match="65536 entries, not 65652"):
        Codec("other_v0")


@pytest.mark.parametrize("high", [0, 128])
def test_a_feature_must_fit_in_bytes(encoded, high):
    encoded(most_seats=4, words=(), features={"score": 1}, highs={"score": high})
    with pytest.raises(CardRulesError, match="score must be from 1 to 127"):
        Codec("other_v0")
