"""The games as OpenSpiel sees them."""

import pickle
import random
import subprocess
import sys

import cardrules_whist  # noqa: F401
import pytest
import spades  # noqa: F401
from hypothesis import given, settings, strategies as st
from playing import GAMES, any_rules

from cardrules import CardRulesError, hearts, phom, records, view
from cardrules.adapters import Codec

pyspiel = pytest.importorskip("pyspiel")

import numpy as np  # noqa: E402
from open_spiel.python import observation, rl_environment  # noqa: E402
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts  # noqa: E402

import cardrules.adapters.openspiel  # noqa: E402, F401

NAMES = ["hearts_v0", "terceti_v0", "phom_v0", "samloc_v0", "whist_v0"]
IS_LONG = settings().max_examples > 50
TABLES = [
    *NAMES,
    "hearts_v0(preset=omnibus,players=3,options=(moon=choice,no_tricks=-5))",
    "hearts_v0(players=5,options=(passing=hold))",
    "terceti_v0(options=(target=11))",
    "phom_v0(preset=online,players=2)",
    "samloc_v0(preset=traditional,players=5)",
    "samloc_v0(players=2)",
    "hearts_v0(players=2,options=(first_lead=rotating,opener=1,direction=right,reset_to=50))",
    "phom_v0(preset=common,players=3)",
    "samloc_v0(preset=common,players=3,options=(opening=true,max_deals=None))",
    "spades_v0",
]


def dealt(text, seed=0):
    state, rng = pyspiel.load_game(text).new_initial_state(), random.Random(seed)
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def states(text, seed=0):
    """Yield the states of a random deal in which nobody calls sâm."""
    state, rng = dealt(text, seed), random.Random(seed)
    yield state
    while not state.is_terminal():
        ids = [n for n in state.legal_actions() if state.action_to_string(n) != "sam"]
        state = state.child(rng.choice(ids))
        yield state


def knowledge(state, seat):
    strings = state.information_state_string(seat), state.observation_string(seat)
    return *strings, state.observation_tensor(seat), state.information_state_tensor(seat)


@pytest.mark.parametrize("text", TABLES)
def test_openspiels_own_checks(text):
    pyspiel.random_sim_test(pyspiel.load_game(text), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("text", TABLES)
def test_returns_are_the_payoffs_of_a_legal_deal_within_the_bounds(text):
    for seed in range(4):
        *earlier, end = states(text, seed)
        game = end.get_game()
        assert tuple(end.returns()) == end.game_state.results[0].payoffs
        assert game.min_utility() <= min(end.returns()) <= max(end.returns()) <= game.max_utility()
        assert len(earlier) <= game.max_game_length()
        assert len(end.history()) - len(earlier) == game.max_chance_nodes_in_history()
        assert records.validate(records.dumps(end.game_state)).verdict == "valid"


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=settings().max_examples // 5)
@given(data=st.data(), seed=st.integers(0, 999))
def test_any_rules_can_be_written_as_parameters_and_keep_the_bounds(game, data, seed):
    rules = data.draw(any_rules(game))
    options = {
        name: " ".join(map(str, value)) if isinstance(value, list) else value
        for name, value in rules.to_dict().items()
    }
    loaded = pyspiel.load_game(
        f"{game}_v0", {"options": {k: "None" if v is None else v for k, v in options.items()}}
    )
    *earlier, end = states(str(loaded), seed)
    assert end.game_state.rules == rules
    assert loaded.min_utility() <= min(end.returns()) <= max(end.returns()) <= loaded.max_utility()
    assert len(earlier) <= loaded.max_game_length()


@pytest.mark.parametrize(
    ("text", "utility", "least", "most"),
    [
        ("hearts_v0", "GENERAL_SUM", -26, 0),
        ("hearts_v0(preset=omnibus,options=(moon=subtract))", "GENERAL_SUM", -26, 36),
        ("terceti_v0", "GENERAL_SUM", 0, 32),
        ("phom_v0", "ZERO_SUM", -27, 27),
        ("samloc_v0", "ZERO_SUM", -390, 390),
    ],
)
def test_utilities(text, utility, least, most):
    game = pyspiel.load_game(text)
    assert game.get_type().utility.name == utility
    assert (game.min_utility(), game.max_utility()) == (least, most)


def test_openspiels_hearts_is_left_alone():
    assert pyspiel.load_game("hearts").get_type().long_name == "Hearts"


def test_parameters_choose_the_rules():
    state = dealt("hearts_v0(preset=classic,players=3,options=(queen_breaks_hearts=true))")
    passing = hearts.PRESETS["classic"].passing
    assert state.game_state.rules == hearts.Rules(
        players=3, passing=passing, lead_queen_unbroken=True
    )
    for options, stakes in (({}, [0, 0, 0]), ({"eat_stakes": "1 2 4"}, [1, 2, 4])):
        game = pyspiel.load_game("phom_v0", {"options": options})
        assert dealt(str(game)).game_state.rules == phom.Rules(eat_stakes=stakes)


def test_parameters_set_start_and_deal_fields():
    state = dealt("hearts_v0(options=(direction=across,scores=-5 0 7 0,deal_number=2))").game_state
    assert (state.direction, state.scores, state.deal_number) == ("across", (-5, 0, 7, 0), 2)
    state = dealt("samloc_v0(players=3,options=(leader=2,cong_streaks=0 1 0))").game_state
    assert view(state, 0).start.cong_streaks == (0, 1, 0)
    state = dealt("terceti_v0(options=(cantons=2,cantons_won=1 0 1 0))").game_state
    assert view(state, 0).start.cantons_won == (1, 0, 1, 0)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hearts_v0(preset=clasic)", "did you mean 'classic'"),
        ("hearts_v0(options=(mon=add))", "did you mean 'moon'"),
        ("phom_v0(players=5)", "players"),
        ("phom_v0(options=(stock=AS))", "stock"),
        ("terceti_v0(players=3)", "players"),
    ],
)
def test_bad_parameters(text, words):
    with pytest.raises(CardRulesError, match=words):
        pyspiel.load_game(text)


@pytest.mark.parametrize("name", NAMES)
def test_an_illegal_id_or_chance_outcome_raises_and_changes_nothing(name):
    dealing = pyspiel.load_game(name).new_initial_state().child(0)
    for state in (dealing, dealt(name), list(states(name))[-1]):
        before = str(state), state.history()
        for pick in {-2, *range(state.num_distinct_actions() + 1)} - set(state.legal_actions()):
            with pytest.raises(CardRulesError, match=str(pick)):
                state.apply_action(pick)
        assert (str(state), state.history()) == before


@pytest.mark.parametrize("text", TABLES)
def test_a_resampled_state_looks_the_same_and_has_a_history_of_its_own(text):
    rng, differed = random.Random(0), 0
    for state in list(states(text))[1::6]:
        for seat in {rng.randrange(state.num_players()), max(0, state.current_player())}:
            twin = state.resample_from_infostate(seat, rng.random)
            assert knowledge(twin, seat) == knowledge(state, seat)
            assert twin.legal_actions(seat) == state.legal_actions(seat)
            replay = state.get_game().new_initial_state()
            for pick in twin.history():
                replay.apply_action(pick)
            assert str(replay) == str(twin)
            differed += twin.game_state.hands != state.game_state.hands
    assert differed or text.startswith("hearts_v0(players=2")  # which hides no card


def test_resampling_before_the_deal_is_done_keeps_no_card():
    state = pyspiel.load_game("hearts_v0").new_initial_state().child(5)
    twin = state.resample_from_infostate(0, random.random)
    assert twin.history() == []
    assert knowledge(twin, 0) == knowledge(state, 0)


def test_other_seats_see_nothing_of_picks_in_progress():
    state = dealt("hearts_v0")
    later = state.child(state.legal_actions()[0])
    assert all(a != b for a, b in zip(knowledge(later, 0), knowledge(state, 0), strict=True))
    assert all(knowledge(later, seat) == knowledge(state, seat) for seat in (1, 2, 3))


@pytest.mark.parametrize("name", NAMES)
def test_information_states_differ_just_where_views_do(name):
    found = [s for seed in range(2) for s in states(name, seed) if s.current_player() != 0]
    pairs = {(view(s.game_state, 0), s.information_state_string(0)) for s in found}
    assert len({seen for seen, _ in pairs}) == len({text for _, text in pairs}) == len(pairs)


@pytest.mark.parametrize("name", NAMES)
def test_the_observation_is_the_codecs(name):
    state, codec = dealt(name), Codec(name)
    row = codec.observe(view(state.game_state, 1))
    assert state.observation_tensor(1) == row
    game = state.get_game()
    observer = observation.make_observation(game)
    observer.set_from(state, 1)
    assert observer.dict["hand"].tolist() == row[codec.layout["hand"]]
    assert game.make_observer({}) is not None
    kind = rl_environment.ObservationType.OBSERVATION
    step = rl_environment.Environment(name, observation_type=kind).reset()
    assert len(step.observations["info_state"][0]) == len(row)


def test_an_unsupported_observer_is_none():
    game, private = pyspiel.load_game("phom_v0"), pyspiel.PrivateInfoType
    for keywords in (
        {"private_info": private.ALL_PLAYERS},
        {"private_info": private.NONE},
        {"public_info": False},
    ):
        for recall in (False, True):
            kind = pyspiel.IIGObservationType(perfect_recall=recall, **keywords)
            assert observation.make_observation(game, kind) is None
            assert game.make_observer(kind, {}) is None
    assert observation.make_observation(game, params={"colour": 1}) is None
    assert game.make_observer(params={"colour": 1}) is None
    assert game.make_observer(observation.INFO_STATE_OBS_TYPE, {}) is not None


def test_a_seat_that_is_not_at_the_table_has_no_observation():
    state = dealt("hearts_v0(players=3)")
    observer = observation.make_observation(state.get_game())
    for read in (observer.set_from, observer.string_from):
        for seat in (-1, 3):
            with pytest.raises(CardRulesError, match="player must be from 0 to 2"):
                read(state, seat)


@pytest.mark.parametrize("name", NAMES if IS_LONG else ["whist_v0", "samloc_v0(players=2)"])
def test_a_playthrough_is_generated(name):
    lines = generate_playthrough.playthrough_lines(name, seed=1)
    assert "IsTerminal() = True" in lines
    assert any(line.startswith("InformationStateTensor(0).history") for line in lines)


@pytest.mark.parametrize("name", [*NAMES, "spades_v0"])
def test_information_tensors_differ_just_where_the_strings_do(name):
    rng, found = random.Random(0), list(states(name))[:-1]
    found += [s.child(rng.choice(s.legal_actions())) for s in found[::3]]
    found += [s.resample_from_infostate(rng.randrange(2), rng.random) for s in found[::3]]
    pairs = {
        (state.information_state_string(seat), tuple(state.information_state_tensor(seat)))
        for state in found
        for seat in (0, 1)
        if not state.is_terminal()
    }
    texts, tensors = map(set, zip(*pairs, strict=True))
    assert len(texts) == len(tensors) == len(pairs) < 2 * len(found)
    game = pyspiel.load_game(name)
    assert game.get_type().provides_information_state_tensor
    assert {len(tensor) for tensor in tensors} == {game.information_state_tensor_size()}


def stacked(text, cards, actions):
    state = pyspiel.load_game(text).new_initial_state()
    codec = Codec(state.get_game().get_type().short_name)
    for card in cards.split():
        state.apply_action(codec.names.index(card))
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    for action in actions.split(", "):
        for pick in codec.spell(action):
            state.apply_action(pick)
    return state


def recalled(state, seat):
    """Return the parts of an information state, and its history as a seat and words a row."""
    observer = observation.make_observation(state.get_game(), observation.INFO_STATE_OBS_TYPE)
    observer.set_from(state, seat)
    assert observer.tensor.tolist() == state.information_state_tensor(seat)
    names = [*map(str, range(state.num_players()))]
    names += Codec(state.get_game().get_type().short_name).names
    rows = [" ".join(names[at] for at in row.nonzero()[0]) for row in observer.dict["history"]]
    return observer.dict, [row for row in rows if row]


def test_the_information_state_recalls_a_pass_as_each_seat_saw_it():
    passes = "pass 3C 4C 5C, pass 3D 4D 5D, pass 3H 4H 5H, pass 3S 4S 5S, play 2C"
    state = stacked("hearts_v0", "", passes)
    parts, rows = recalled(state, 1)
    assert parts["seat"].tolist() == [0, 1, 0, 0]
    assert parts["dealt"].tolist() == [0] * 13 + [1] * 13 + [0] * 26
    assert rows == [*"333", "0 3D", "0 4D", "0 5D", *"11122", "2 3C 4C 5C", "3 2C"]
    assert state.information_state_string(1).splitlines()[:3] == [
        "seat 1, turn 1",
        "hand: 3C 4C 5C AD 2D 6D 7D 8D 9D TD JD QD KD",
        "actions: 0 pass ?? ?? ??, 1 pass 3D 4D 5D, 2 pass ?? ?? ??, 3 pass ?? ?? ??, 0 play 2C",
    ]


def test_the_information_state_recalls_the_order_of_draws_which_an_observation_forgets():
    hands = "5H AC AD 3C 7C 9C JC KC 3S 7S 6H 7H 2C 2D 4S 9D JD KD QS"
    actions = "discard AC, draw, discard KD, draw, discard AD, draw"
    one, other = (
        stacked("phom_v0(players=2)", f"{hands} {stock}", actions)
        for stock in ("TS 8C 4D", "4D 8C TS")
    )
    assert one.observation_tensor(1) == other.observation_tensor(1)
    assert one.information_state_string(1) != other.information_state_string(1)
    assert recalled(one, 1)[1] == ["1 AC", "0 TS draw", "0 KD", "1 draw", "1 AD", "0 4D draw"]
    assert recalled(other, 1)[1][1] == "0 4D draw"
    assert knowledge(one, 0) == knowledge(other, 0)


@pytest.mark.parametrize("name", NAMES)
def test_openspiels_ismcts_plays_a_deal(name):
    state, rng = dealt(name, 1), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(random_state=rng)
    bot = ismcts.ISMCTSBot(state.get_game(), evaluator, 2.0, 4, random_state=rng)
    searches = 0
    while not state.is_terminal():
        ids = state.legal_actions()
        if state.current_player() == 1:
            searches += len(ids) > 1
            state.apply_action(bot.step(state))
        else:
            state.apply_action(ids[0])
    assert searches
    assert records.validate(records.dumps(state.game_state)).verdict == "valid"


def test_a_pickled_state_keeps_its_picks():
    state = dealt("hearts_v0(players=3)")
    state.apply_action(state.legal_actions()[0])
    twin = pickle.loads(pickle.dumps(state))
    assert (knowledge(twin, 0), twin.history()) == (knowledge(state, 0), state.history())
    assert twin.legal_actions() == state.legal_actions()


def test_a_pickled_game_loads_in_a_new_process_which_exits_cleanly():
    code = (
        "import pickle, sys; print(pickle.load(sys.stdin.buffer).new_initial_state().num_players())"
    )
    game = pickle.dumps(pyspiel.load_game("samloc_v0(players=3)"))
    done = subprocess.run([sys.executable, "-c", code], input=game, capture_output=True, check=True)
    assert done.stdout.strip() == b"3"
