"""``bots.simple``, ``Random`` and ``Search``. Each game tests its own rules of thumb."""

import collections
import math
import pickle
from fractions import Fraction

import first_whist
import pytest
from hypothesis import given, settings, strategies as st
from playing import GAMES, games, random_states

import cardrules
from cardrules import CardRulesError, View, apply, hearts, legal_actions, samloc, view
from cardrules.bots import Random, Search, _weighing, simple
from cardrules.core._registry import find_game
from cardrules.deduction._sampling import Sampling
from cardrules.engine import Sampler, sample_state
from cardrules.kit._policy import Policy, policy_of

BOTS = {"simple": lambda: simple, "random": lambda: Random(1), "search": lambda: Search(6, seed=1)}
each_bot = pytest.mark.parametrize("make", BOTS.values(), ids=BOTS)
each_game = pytest.mark.parametrize("game", GAMES)

# Search(60, seed=1).values(open_choice(game)), compiled or not.
PINNED = {
    "hearts": {
        "play 5D": -6.625,
        "play 9S": -6.625,
        "play 2H": -7.5,
        "play 9H": -7.768,
        "play 7H": -9.0,
        "play AS": -13.768,
        "play QH": -15.625,
        "play 3C": -17.375,
    },
    "terceti": {"play 1e": 3.9, "play 5e": 2.95, "play 11e": 2.7},
    "phom": {"discard KC": -3.733, "discard AH": -4.0, "discard 4H": -4.067, "discard 9D": -4.2},
    "samloc": {
        "play 5D 6S 7D": 37.583,
        "play 5D 6S 7D 8S": 37.333,
        "play JH QD KC": 20.417,
        "play 8S 8C": 12.5,
        "play 8S": 10.583,
    },
}


def open_choice(game):
    """The view of a seat that has several actions, a third of the way into a deal."""
    states = random_states(game, 4)
    state = next(s for s in states[len(states) // 3 :] if len(legal_actions(s)) > 3)
    return view(state, state.turn)


@each_game
@settings(max_examples=settings().max_examples // 8)
@given(data=st.data())
def test_no_bot_or_policy_peeks_under_any_rules(game, data):
    states, policy = data.draw(games(game)), policy_of(find_game(game))
    asked = [
        (state, seat)
        for state in states
        for seat in range(len(state.scores))
        if legal_actions(state, seat) and not state.is_deal_over
    ]
    for state, seat in asked[:: len(asked) // 3 + 1]:
        seen = view(state, seat)
        twin = sample_state(seen, 0)
        here, there = ((s._table, seat, s.hands[seat].mask) for s in (state, twin))
        assert policy.choose(*here) == policy.choose(*there) == simple(seen)
        assert list(policy.candidates(*here)) == list(policy.candidates(*there))
        assert set(policy.candidates(*here)) <= set(seen.legal_actions)
        for make in BOTS.values():
            action = make()(seen)
            assert action in seen.legal_actions
            assert action == make()(view(twin, seat))


@each_game
def test_a_view_that_was_pickled_or_sent_as_json_gets_the_same_answers(game):
    seen = open_choice(game)
    for copy in (pickle.loads(pickle.dumps(seen)), View.from_dict(seen.to_dict("vi"))):
        assert [make()(copy) for make in BOTS.values()] == [make()(seen) for make in BOTS.values()]
        assert Search(20, seed=1).values(copy) == Search(20, seed=1).values(seen)


@each_bot
def test_between_deals_every_seat_deals(make):
    end = random_states("hearts", 1)[-1]
    assert {make()(view(end, seat)) for seat in range(4)} == {cardrules.Deal()}
    assert Search().values(view(end, 2)) == {cardrules.Deal(): end.payoffs[2]}


@pytest.mark.parametrize("ask", [simple, Random(), Search(), Search().values])
def test_a_view_with_no_legal_action_is_refused(ask):
    states = random_states("phom", 1)
    assert states[-1].is_over
    for state, seat, who in (states[0], 1, "seat 1"), (states[-1], 0, "seat 0"):
        with pytest.raises(CardRulesError, match=f"{who} has no legal action"):
            ask(view(state, seat))
    with pytest.raises(CardRulesError, match="a spectator has no legal action"):
        ask(view(states[0], None))
    with pytest.raises(TypeError, match="view must be a seat's view, not State"):
        ask(states[0])


class TestRandom:
    def test_takes_each_action_as_often(self):
        seen, bot = open_choice("phom"), Random(0)
        counts = collections.Counter(bot(seen) for _ in range(200 * len(seen.legal_actions)))
        assert set(counts) == set(seen.legal_actions)
        assert all(150 < count < 250 for count in counts.values())

    def test_a_seed_fixes_its_run_of_choices_and_a_pickle_goes_on_with_it(self):
        seen = view(hearts.new_game(seed=1), 0)

        def run(bot):
            return [bot(seen) for _ in range(5)]

        bot = Random(7)
        assert run(bot) == run(Random("7")) != run(Random(8))
        assert run(pickle.loads(pickle.dumps(bot))) == run(bot)
        assert run(Random()) != run(Random())
        assert repr(bot) == "Random()"

    def test_refuses_what_is_no_seed(self):
        with pytest.raises(TypeError, match="seed must be"):
            Random(1.5)


@pytest.fixture
def playouts_run(monkeypatch):
    """Counts the playouts of searches of Hearts, which it has go at random."""
    ends = []

    class Counting(Policy):
        def play_on(self, table, hand, dice):
            ends.extend([table] * (table.gone.bit_count() == 51))
            return super().play_on(table, hand, dice)

    monkeypatch.setattr(find_game("hearts"), "_policy", Counting)
    return ends


class TestSearch:
    @each_game
    def test_pinned_values(self, game):
        values = Search(60, seed=1).values(open_choice(game))
        assert {str(action): round(value, 3) for action, value in values.items()} == PINNED[game]

    @each_game
    def test_values_begin_with_its_choice_and_include_the_rule_of_thumbs(self, game):
        seen = open_choice(game)
        for seed in range(3):
            bot = Search(30, seed=seed)
            values = bot.values(seen)
            assert next(iter(values)) == bot(seen) == pickle.loads(pickle.dumps(bot))(seen)
            assert list(values.values()) == sorted(values.values(), reverse=True)
            assert {simple(seen)} <= set(values) <= set(seen.legal_actions)

    def test_seeds_differ(self):
        seen = open_choice("hearts")
        assert Search(30, seed=1).values(seen) != Search(30, seed=2).values(seen)

    def test_values_are_exact_where_nothing_is_left_to_chance(self):
        *_, last, end = random_states("hearts", 1)
        assert Search(3).values(view(last, last.turn)) == {
            legal_actions(last)[0]: end.payoffs[last.turn]
        }

    def test_finds_a_sure_win_that_takes_two_plays(self):
        hands = ["3S 4S 5S 6S 7S 8S 9S 2H 3C 4D", "3D 4C 5C 6C 7C 8C TC JC QC KD"]
        state = samloc.new_game(players=2, hands=hands, leader=0)
        for action in ("pass", "pass", "3S 4S 5S 6S 7S 8S 9S", "pass", "3C", "KD"):
            state = apply(state, action)
        assert str(Search(60, seed=0)(view(state, 0))) == "play 2H"

    def test_weighs_few_of_the_passes_of_hearts(self):
        assert 1 < len(Search(60, seed=0).values(view(hearts.new_game(seed=1), 3))) <= 60

    @pytest.mark.parametrize(("iterations", "seconds"), [(1, None), (70, None), (70, 10**400)])
    def test_an_iteration_is_one_playout(self, playouts_run, iterations, seconds):
        Search(iterations, seconds=seconds)(open_choice("hearts"))
        assert len(playouts_run) == iterations

    def test_out_of_time_it_stops_after_one_playout(self, playouts_run):
        seen = open_choice("hearts")
        assert Search(10**400, seconds=Fraction(1, 10**9))(seen) == seen.legal_actions[0]
        assert len(playouts_run) == 1

    def test_repr(self):
        assert repr(Search()) == "Search(1000, seconds=None)"
        assert repr(Search(seconds=1)) == "Search(None, seconds=1.0)"

    @pytest.mark.parametrize(
        ("arguments", "error"),
        [
            *[({"iterations": bad}, CardRulesError) for bad in (0, -1)],
            *[({"iterations": bad}, TypeError) for bad in (0.01, True, "5")],
            *[({"seconds": bad}, CardRulesError) for bad in (0, -1.0, math.inf, math.nan)],
            *[({"seconds": bad}, TypeError) for bad in ("1", True)],
            ({"seed": 0.5}, TypeError),
        ],
    )
    def test_bad_arguments(self, arguments, error):
        with pytest.raises(error, match=f"{next(iter(arguments))} must be"):
            Search(**arguments)

    def test_a_lead_has_the_standard_error_of_the_paired_differences(self):
        one, other = _weighing.Candidate(cardrules.Deal()), _weighing.Candidate(cardrules.Deal())
        one.payoffs.extend([11, 2, 33, 99])
        other.payoffs.extend([10, 0, 30])
        assert one.lead_over(other) == pytest.approx((2, 1 / math.sqrt(3)))


class TestAGameWithNoRulesOfThumbAndNoSampling:
    NAME = first_whist.Whist.name

    @each_bot
    def test_gets_a_legal_action_all_through_a_deal(self, make):
        for state in random_states(self.NAME, 1)[:-1:7]:
            assert make()(view(state, state.turn)) in legal_actions(state)

    def test_a_search_weighs_all_its_actions(self):
        seen = view(cardrules.new_game(self.NAME, seed=1), 1)
        assert set(Search(13).values(seen)) == set(seen.legal_actions)

    def test_gets_a_legal_action_when_sampling_gives_up(self, monkeypatch):
        class Failing(Sampling):
            def attempt(self, dice):
                return None

        monkeypatch.setattr(find_game(self.NAME), "_sampling", Failing)
        seen = view(cardrules.new_game(self.NAME, seed=1), 1)
        assert simple(seen) == Search()(seen) == seen.legal_actions[0]
        assert Search().values(seen) == {}
        with pytest.raises(CardRulesError, match="no deal"):
            Sampler(seen).draw()
