"""The PettingZoo environments."""

import copy
import pickle
import random

import cardrules_whist  # noqa: F401
import pytest

import cardrules
from cardrules import CardRulesError, hearts, records, view
from cardrules.adapters import Codec

zoo_tests = pytest.importorskip("pettingzoo.test")

from cardrules.adapters import pettingzoo as adapter  # noqa: E402
from cardrules.adapters.pettingzoo import env, hearts_v0, samloc_v0  # noqa: E402

NAMES = ["hearts_v0", "terceti_v0", "phom_v0", "samloc_v0", "whist_v0"]
TABLES = [
    *[(name, {}) for name in NAMES],
    ("hearts_v0", {"rules": "omnibus", "players": 3}),
    ("hearts_v0", {"rules": hearts.Rules(players=5, moon="choice"), "deal_number": 3}),
    ("terceti_v0", {"target": 100, "scores": [90, 0, 90, 0]}),
    ("phom_v0", {"rules": "online", "players": 2}),
    ("samloc_v0", {"rules": "traditional", "players": 5}),
    ("samloc_v0", {"players": 2, "max_deals": None}),
    ("hearts_v0", {"players": 2, "moon": "none", "direction": "right"}),
    ("phom_v0", {"rules": "common"}),
    ("samloc_v0", {"rules": "common", "players": 3, "opening": True}),
]


def started(name, seed=0, **keywords):
    made = env(name, **keywords)
    made.reset(seed=seed)
    return made


def legal(made, agent=None):
    return made.observe(agent or made.agent_selection)["action_mask"].nonzero()[0].tolist()


def take(made, *actions):
    for action in actions:
        for pick in made.codec.spell(action):
            made.step(pick)


@pytest.mark.filterwarnings(
    "error",
    # A seat that is not to act, as at the end of a deal, has no legal id.
    "ignore:Action mask numpy array is all zeros",
    # Before 1.28, PettingZoo forgives a dict with a mask in only its own games, by name.
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
)
@pytest.mark.parametrize(("name", "keywords"), TABLES)
def test_pettingzoos_own_checks(name, keywords):
    zoo_tests.api_test(env(name, **keywords))
    zoo_tests.seed_test(lambda: env(name, **keywords))


@pytest.mark.parametrize(("name", "keywords"), TABLES)
def test_an_episode_is_one_legal_deal_that_pays_its_payoffs(name, keywords):
    made, codec, rng = started(name, 3, **keywords), Codec(name), random.Random(3)
    rewards, picks = {}, []
    for agent in made.agent_iter():
        seen, reward, terminated, truncated, _ = made.last()
        state = made.game_state
        own = view(state, made.possible_agents.index(agent))
        assert made.observation_space(agent).contains(seen)
        assert seen["observation"].tolist() == codec.observe(own, picks)
        assert legal(made) == list(codec.legal_ids(own, picks))
        assert (terminated, truncated) == (state.is_deal_over, False)
        if terminated:
            rewards[own.seat] = reward
            made.step(None)
        else:
            assert (reward, own.seat) == (0, state.turn)
            picks.append(rng.choice(legal(made)))
            made.step(picks[-1])
            if (action := codec.action(own, picks)) is not None:
                assert made.game_state.history[-1] == (own.seat, action)
                picks = []
    [result] = made.game_state.results
    assert rewards == dict(enumerate(result.payoffs))
    assert records.validate(records.dumps(made.game_state)).verdict == "valid"


@pytest.mark.parametrize("name", NAMES)
def test_a_seed_deals_as_new_game_does_and_fixes_the_later_episodes(name):
    one, other = started(name, 7), started(name, 7)
    first = one.game_state
    assert first == cardrules.new_game(name.removesuffix("_v0"), seed=7)
    one.reset()
    other.reset()
    assert one.game_state == other.game_state
    assert one.game_state.hands != first.hands
    assert started(name, None).game_state.hands != started(name, None).game_state.hands


@pytest.mark.parametrize("name", NAMES)
def test_an_illegal_id_raises_and_changes_nothing(name):
    made = started(name)
    made.step(legal(made)[0])
    before, ids, count = made.game_state, legal(made), len(made.codec.names)
    for pick in {*range(-1, count + 1)} - set(ids):
        with pytest.raises(CardRulesError, match="action id"):
            made.step(pick)
    for pick in (None, 1.0, "2C", True):
        with pytest.raises(TypeError, match="action id"):
            made.step(pick)
    assert made.game_state is before
    assert legal(made) == ids
    assert not any(made.terminations.values())


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", NAMES)
def test_with_forfeits_ids_may_be_drawn_without_the_mask(name):
    zoo_tests.api_test(env(name, illegal="forfeit"), num_cycles=20)
    made, rng = env(name, illegal="forfeit"), random.Random(0)
    for seed in range(5):
        made.reset(seed=seed)
        ends = {}
        for agent in made.agent_iter():
            seen, reward, terminated, truncated, info = made.last()
            assert made.observation_space(agent).contains(seen)
            if terminated:
                ends[agent] = reward, info
                assert not seen["action_mask"].any()
                assert not truncated
            made.step(None if terminated else rng.randrange(len(made.codec.names)))
        assert sorted(ends) == made.possible_agents
        reward, info = ends.pop(f"player_{made.game_state.turn}")
        assert info["forfeit"]
        assert "is illegal here" in info["illegal"]
        assert reward == {"hearts_v0": -26, "terceti_v0": 0, "whist_v0": 0}.get(
            name, min(reward, -1)
        )
        assert all(end == (0, {}) for end in ends.values())


def test_what_is_no_id_is_no_forfeit():
    made = hearts_v0.raw_env(illegal="forfeit")
    made.reset()
    with pytest.raises(CardRulesError, match="from 0 to 53"):
        made.step(54)
    assert not any(made.terminations.values())


@pytest.mark.parametrize(
    ("keywords", "passes"),
    [
        ({}, "left across right hold left across"),
        ({"direction": "left"}, "left left"),
        ({"deal_number": 3}, "right right"),
    ],
)
def test_episodes_go_round_the_passes_from_each_seed(keywords, passes):
    made = env("hearts_v0", **keywords)
    for seed in (None, 0, 0):
        for later, direction in enumerate(passes.split()):
            made.reset(seed=None if later else seed)
            assert made.game_state.direction == direction


def test_other_seats_see_nothing_of_picks_in_progress():
    made = started("hearts_v0")
    before = [made.observe(agent)["observation"].tolist() for agent in made.agents]
    for _ in range(2):
        made.step(legal(made)[0])
        now = [made.observe(agent)["observation"].tolist() for agent in made.agents]
        assert now[0] != before[0]
        assert now[1:] == before[1:]
        assert not any(legal(made, agent) for agent in made.agents[1:])


def test_a_seat_out_of_the_round_is_asked_for_its_four_pairs():
    hands = [
        "3S 4S 5S 3C 4C 5C TS JS QS KS",
        "6S 6C 7S 7C 8S 8C 9S 9C AS AC",
        "2H 3D 4D 5D 6D 7D 8D 9D TD JD",
    ]
    made = started("samloc_v0", players=3, hands=hands, leader=0)
    take(made, "pass", "pass", "pass", "play 5S", "pass", "play 2H", "pass")
    assert made.agent_selection == "player_1"
    assert [made.codec.names[pick] for pick in legal(made)] == ["pass", "play 8"]
    take(made, "play 6S 6C 7S 7C 8S 8C 9S 9C")
    assert made.game_state.to_beat.kind == "four_pairs"


def test_a_seed_fixes_the_same_later_episodes_in_every_release():
    made = started("hearts_v0", 7)
    made.reset()
    assert str(made.game_state.hands[0]) == "4C 8C AD 3D 5D 6D 7D KD 6H TH KH 5S QS"


@pytest.mark.parametrize(("name", "keywords"), TABLES)
def test_the_state_is_every_seats_observation(name, keywords):
    made, rng = started(name, **keywords), random.Random(0)
    hand = made.codec.layout["hand"]
    while not made.game_state.is_deal_over:
        made.step(rng.choice(legal(made)))
        assert made.state_space.contains(made.state())
        rows = made.state().reshape(made.max_num_agents, -1)
        assert rows.tolist() == [made.observe(a)["observation"].tolist() for a in made.agents]
        held = [[made.codec.names[n] for n in row[hand].nonzero()[0]] for row in rows]
        assert held == [[str(card) for card in cards] for cards in made.game_state.hands]


def test_pettingzoo_makes_the_games():
    zoo = pytest.importorskip("pettingzoo", minversion="1.27")
    for name in NAMES[:4]:
        assert str(zoo.make("aec", f"cardrules/{name}")) == name
    made = zoo.make("aec", "cardrules/samloc-v0", rules="common", players=3, render_mode="ansi")
    made.reset(seed=1)
    assert made.game_state == cardrules.new_game("samloc", "common", players=3, seed=1)
    assert made.render() == str(made.game_state)


def test_the_versioned_names():
    assert {*NAMES, "env"} <= set(dir(adapter))
    assert str(hearts_v0.env()) == "hearts_v0"
    raw = samloc_v0.raw_env("traditional", players=2)
    assert raw.unwrapped is raw
    assert raw.possible_agents == ["player_0", "player_1"]
    assert raw.game_state.rules.instant_wins
    assert not hasattr(adapter, "hearts_v1")


def test_the_wrapper_enforces_the_order_of_calls():
    made = env("hearts_v0")
    for name in ("agents", "agent_selection", "terminations", "truncations", "infos", "rewards"):
        with pytest.raises(AttributeError, match=f"{name} cannot be accessed before reset"):
            getattr(made, name)
    with pytest.raises(AssertionError, match="before step"):
        made.step(0)
    made.reset()
    made.truncations = dict.fromkeys(made.agents, True)
    made.step(None)
    assert made.agents == made.unwrapped.agents == ["player_1", "player_2", "player_3"]


def test_copies_play_on_by_themselves():
    made = started("hearts_v0")
    made.step(legal(made)[0])
    ids = legal(made)
    for twin in (copy.deepcopy(made), pickle.loads(pickle.dumps(made))):
        assert legal(twin) == ids
        twin.step(ids[0])
        assert legal(twin) != ids == legal(made)


def test_rendering(capsys):
    made = started("phom_v0", render_mode="ansi")
    assert made.render() == str(made.game_state)
    assert started("phom_v0").render() is None
    assert capsys.readouterr().out == ""
    started("phom_v0", render_mode="human")
    assert capsys.readouterr().out == f"{made.game_state}\n"


@pytest.mark.parametrize(
    ("name", "keywords", "error", "words"),
    [
        ("hearts", {}, CardRulesError, "hearts_v0"),
        ("hearts_v0", {"rules": "clasic"}, CardRulesError, "classic"),
        ("hearts_v0", {"players": 6}, CardRulesError, "players"),
        ("hearts_v0", {"colour": 1}, TypeError, "colour"),
        ("hearts_v0", {"illegal": "pass"}, CardRulesError, "illegal"),
        ("hearts_v0", {"seed": 1}, TypeError, "reset"),
        ("hearts_v0", {"render_mode": "rgb_array"}, CardRulesError, "render_mode"),
    ],
)
def test_bad_arguments_are_refused_at_once(name, keywords, error, words):
    with pytest.raises(error, match=words):
        env(name, **keywords)
