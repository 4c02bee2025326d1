"""Games from outside the library."""

import os
import pickle
import random
import subprocess
import sys
from pathlib import Path

import briscola  # noqa: F401
import cardrules_whist
import first_whist  # noqa: F401
import gin_rummy  # noqa: F401
import oh_hell  # noqa: F401
import pytest

from cardrules import CardRulesError, core, view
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


EXAMPLES = ["oh_hell_v0", "briscola_v0", "gin_rummy_v0", "first_whist_v0"]


@pytest.mark.parametrize("opponents", [None, "simple", "random"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_a_game_that_states_only_its_rules_plays_at_many_tables(name, opponents):
    vector = pytest.importorskip("cardrules.adapters.vector", exc_type=ImportError)
    env, rng = vector.VectorEnv(name, 1, opponents=opponents, seed=0), random.Random(0)
    batch = env.reset()
    for _ in range(30):
        ids = [rng.choice(batch.mask[0].nonzero()[0])]
        if not batch.observation[0][env.codec.layout["picks"]].any():
            seen = view(env.states[0], batch.seat[0])
            assert batch.observation[0].tolist() == env.codec.observe(seen)
            assert tuple(batch.mask[0].nonzero()[0]) == env.codec.legal_ids(seen)
        batch = env.step(ids)
    twin = pickle.loads(pickle.dumps(env))
    assert twin.states == env.states


@pytest.mark.filterwarnings(
    "error", "ignore:Action mask numpy", "ignore:Observation (is|space for)"
)
@pytest.mark.parametrize("name", EXAMPLES)
def test_it_passes_the_checks_of_gymnasium_and_pettingzoo(name):
    zoo_tests = pytest.importorskip("pettingzoo.test")
    from gymnasium.utils.env_checker import check_env

    from cardrules.adapters import gymnasium, pettingzoo

    check_env(gymnasium.Env(name))
    zoo_tests.api_test(pettingzoo.env(name, illegal="forfeit"), num_cycles=10)


def test_it_plays_in_openspiel_unless_it_outruns_its_longest_deal():
    pytest.importorskip("pyspiel")
    code = """if True:
        import briscola, gin_rummy, oh_hell, random, pyspiel
        gin_rummy.GinRummy.longest_deal = 0
        import cardrules.adapters.openspiel
        for name in "oh_hell_v0", "briscola_v0", "gin_rummy_v0":
            node, rng = pyspiel.load_game(name).new_initial_state(), random.Random(0)
            while not node.is_terminal():
                node.apply_action(rng.choice(node.legal_actions()))
            twin = node.resample_from_infostate(0, rng.random)
            print(twin.information_state_string(0) == node.information_state_string(0))
            try:
                print(any(node.information_state_tensor(0)))
            except Exception as error:
                print("longest_deal" in str(error) and "outrun")
    """
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert printed.split() == ["True"] * 5 + ["outrun"]


@pytest.fixture
def encoded(monkeypatch):
    """Return a function that registers Whist anew, with an encoding made of some keywords."""

    def register(features=None, version=0, **keywords):
        class Other(cardrules_whist.Whist):
            name = "other"

            def _encoding(self, game):
                encoding = Encoding(game, features=features or {}, seat_features={}, **keywords)
                encoding.version = version
                return encoding

        monkeypatch.setitem(_registry._games, "other", None)
        core.register(Other())

    return register


def test_an_encoding_has_its_version_in_its_name(encoded):
    encoded(words=(), version=2)
    assert len(Codec("other_v2").names) == 52
    with pytest.raises(CardRulesError, match="did you mean 'other_v2'"):
        Codec("other_v0")


def test_too_many_seats_ids_or_entries_are_refused(encoded):
    with pytest.raises(CardRulesError, match="room for 5 seats, not 6"):
        Codec("hearts_v0")._coder.check_seats(6)
    encoded(words=[f"bid {n}" for n in range(205)])
    with pytest.raises(CardRulesError, match="256 ids, not 257"):
        Codec("other_v0")
    encoded(words=(), features={"past": 65536})
    with pytest.raises(CardRulesError, match="65536 entries, not 65652"):
        Codec("other_v0")


@pytest.mark.parametrize("high", [0, 128])
def test_a_feature_must_fit_in_bytes(encoded, high):
    encoded(words=(), features={"score": 1}, highs={"score": high})
    with pytest.raises(CardRulesError, match="score must be from 1 to 127"):
        Codec("other_v0")
