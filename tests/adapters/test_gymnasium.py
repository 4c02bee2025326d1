"""The Gymnasium environment."""

import copy
import pickle

import cardrules_whist
import pytest

import cardrules
from cardrules import CardRulesError, bots, core, records, view
from cardrules.core import _registry

gymnasium = pytest.importorskip("gymnasium")

from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402

from cardrules.adapters.gymnasium import Env  # noqa: E402

LOWEST = {"hearts_v0": -26, "terceti_v0": 0, "phom_v0": None, "samloc_v0": None, "whist_v0": 0}


def play_out(env, steps=1000):
    """Return what each step gives, to the end of the episode."""
    env.action_space.seed(0)
    given = []
    while len(given) < steps and not (given and given[-1][2]):
        given.append(env.step(env.action_space.sample(env.action_masks().astype("int8"))))
    return given


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponents", ["simple", "random", bots.Random(1), bots.Search(2, seed=1)])
@pytest.mark.parametrize("name", LOWEST)
def test_gymnasiums_own_checks_give_no_warning(name, opponents):
    check_env(Env(name, opponents=opponents))


@pytest.mark.parametrize("name", LOWEST)
def test_an_episode_is_one_legal_deal_that_pays_the_learners_payoff(name):
    env = Env(name)
    observation, info = env.reset(seed=7)
    seat = info["seat"]
    seen = view(env.game_state, seat)
    assert observation.tolist() == env.codec.observe(seen)
    assert tuple(info["action_mask"].nonzero()[0]) == env.codec.legal_ids(seen)
    assert env.action_masks().dtype == bool
    assert env.action_masks().tolist() == info["action_mask"].tolist()
    *before, (observation, reward, _, truncated, info) = play_out(env)
    assert not any(step[1] or step[3] or step[4]["forfeit"] for step in before)
    assert (reward, truncated, info["forfeit"]) == (env.game_state.payoffs[seat], False, False)
    assert observation.tolist() == env.codec.observe(view(env.game_state, seat))
    assert not info["action_mask"].any()
    assert records.validate(records.dumps(env.game_state)).verdict == "valid"
    with pytest.raises(CardRulesError, match="reset"):
        env.step(0)


def test_the_seat_and_the_pass_go_round_and_a_seed_starts_them_again():
    env = Env("hearts_v0", "classic")
    first = env.reset(seed=7)[1]["seat"]
    assert env.game_state.hands[first] == cardrules.new_game("hearts", seed=7).hands[first]
    for later, direction in enumerate(["right", "across", "hold", "left", "right"], 1):
        assert env.reset()[1]["seat"] == (first + later) % 4
        assert env.game_state.direction == direction
    assert (env.reset(seed=7)[1]["seat"], env.game_state.direction) == (first, "left")
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(20)} == {0, 1, 2, 3}


def test_a_bot_is_given_the_view_of_each_other_seat_and_nothing_else():
    given = []

    def bot(seen):
        given.append(seen)
        return str(bots.simple(seen))

    env, quick = Env("phom_v0", opponents=bot), Env("phom_v0", opponents=bots.simple)
    seat = env.reset(seed=2)[1]["seat"]
    quick.reset(seed=2)
    assert data_equivalence(play_out(env), play_out(quick), exact=True)
    state, due = env.game_state, []
    while (state := state.previous) is not None:
        due += [view(state, state.turn)] if state.turn != seat else []
    assert given == due[::-1] != []


def test_a_bots_illegal_action_raises_and_is_no_forfeit():
    env = Env("hearts_v0", opponents=lambda seen: bots.simple(seen) if seen.is_passing else "2C")
    env.reset(seed=next(s for s in range(9) if Env("hearts_v0").reset(seed=s)[1]["seat"] == 0))
    with pytest.raises(CardRulesError, match="the opponent chose"):
        play_out(env)
    with pytest.raises(CardRulesError, match="reset"):
        env.step(0)


@pytest.mark.parametrize("name", LOWEST)
def test_an_illegal_id_forfeits_at_the_lowest_payoff(name):
    env = Env(name, opponents="random")
    env.reset(seed=1)
    [(before, *_)] = play_out(env, 1)
    pick = env.action_masks().argmin()
    observation, reward, terminated, truncated, info = env.step(pick)
    assert (terminated, truncated, info["forfeit"]) == (True, False, True)
    assert info["illegal"].startswith(f"action id {pick} ({env.codec.names[pick]}) is illegal")
    assert observation.tolist() == before.tolist()
    assert not info["action_mask"].any()
    assert LOWEST[name] in (reward, None)
    with pytest.raises(CardRulesError, match="reset"):
        env.step(pick)
    for _ in range(5):
        assert not env.reset()[1]["forfeit"]
        play_out(env)
        assert min(env.game_state.payoffs) >= reward


def test_the_lowest_payoff_follows_the_rules():
    env = Env("hearts_v0", sun=True, jack_of_diamonds=3)
    env.reset(seed=0)
    assert env.step(53)[1] == -55


def test_a_game_that_pays_less_than_a_forfeit_is_told_so(monkeypatch):
    class Narrow(cardrules_whist.Whist):
        name, points_range = "so narrow", (1, 7)

    monkeypatch.setitem(_registry._games, "so narrow", None)
    core.register(Narrow())
    env = Env("so narrow_v0")
    assert env.spec.id == "cardrules/so_narrow_v0"
    env.reset(seed=0)
    with pytest.raises(CardRulesError, match=r"paid 0, .* forfeit's 1: .* points_range"):
        play_out(env)


def test_what_is_no_id_raises_and_changes_nothing():
    env, strict = Env("hearts_v0"), Env("hearts_v0", illegal="raise")
    with pytest.raises(CardRulesError, match="reset"):
        env.step(0)
    env.reset(seed=0)
    strict.reset(seed=0)
    for pick, error in [(-1, CardRulesError), (54, CardRulesError), (1.0, TypeError)]:
        with pytest.raises(error, match="action id"):
            env.step(pick)
    with pytest.raises(CardRulesError, match="illegal here"):
        strict.step(53)
    assert data_equivalence(play_out(env), play_out(strict), exact=True)


@pytest.mark.parametrize("opponents", ["random", bots.Search(2, seed=1)])
def test_copies_play_on_alike(opponents):
    env = Env("hearts_v0", opponents=opponents)
    env.reset()
    play_out(env, 2)
    runs = [
        (play_out(each, 4), each.reset())
        for each in (copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env)
    ]
    assert data_equivalence(runs[:2], runs[1:], exact=True)


@pytest.mark.filterwarnings("error")
def test_gymnasium_makes_the_games():
    env = gymnasium.make("cardrules/samloc_v0", rules="common", players=3, opponents="random")
    info = env.reset(seed=1)[1]
    assert env.get_wrapper_attr("action_masks")().tolist() == info["action_mask"].tolist()
    assert len(env.unwrapped.game_state.hands) == 3
    many = gymnasium.make_vec("cardrules/hearts_v0", 2, vectorization_mode="sync")
    masks = many.reset(seed=1)[1]["action_mask"]
    assert many.step([masks[0].argmax(), 53])[4]["forfeit"].tolist() == [False, True]


def test_rendering(capsys):
    for mode in ("ansi", "human"):
        env = Env("phom_v0", render_mode=mode)
        env.reset(seed=0)
        assert (capsys.readouterr().out.rstrip("\n") or env.render()) == str(env.game_state)


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"opponents": None}, TypeError, "opponents"),
        ({"opponents": "search"}, CardRulesError, "opponents"),
        ({"illegal": "ignore"}, CardRulesError, "illegal"),
        ({"render_mode": "rgb_array"}, CardRulesError, "render_mode"),
        ({"seed": 1}, TypeError, "reset"),
        ({"colour": 1}, TypeError, "colour"),
    ],
)
def test_bad_arguments_are_refused_at_once(keywords, error, words):
    with pytest.raises(error, match=words):
        Env("hearts_v0", **keywords)
