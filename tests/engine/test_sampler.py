"""``engine.Sampler``, ``sample_state`` and ``info_key``. Each game tests its own distribution."""

import collections
import json
import pickle
import random

import pytest
from playing import GAMES, random_states, rules_of

import cardrules
from cardrules import CardRulesError, View, apply, hearts, legal_actions, records, view
from cardrules.engine import Sampler, info_key, sample_state


def midway(game, seed=3):
    states = random_states(game, seed)
    return states[len(states) // 2]


def dumped(state):
    return json.loads(records.dumps(state))


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_fits_the_view_and_has_a_legal_past(game):
    rules = "default" if game == "terceti" else rules_of(game, max_deals=None)
    states = random_states(game, 1, rules, deals=2)
    seats = [None, *range(len(states[0].scores))]
    for state in states:
        if state.is_deal_over or not state.history or state.ply % 7 == 0:
            seen = view(state, seats[state.ply % len(seats)])
            sample = sample_state(seen, state.ply)
            assert type(sample) is type(state)
            assert view(sample, seen.seat) == seen
            assert info_key(sample, seen.seat) == info_key(state, seen.seat)
            report = records.validate(records.dumps(sample))
            assert report.verdict == "valid", report.message
            assert (report.state.hands, report.state.scores) == (sample.hands, state.scores)


@pytest.mark.parametrize("game", GAMES)
def test_one_seed_gives_one_run_of_draws_whose_first_is_sample_state(game):
    seen = view(midway(game), 1)
    one, other = Sampler(seen, 7), Sampler(seen, seed="7")
    draws = [dumped(one.draw()) for _ in range(6)]
    assert draws == [dumped(other.draw()) for _ in range(6)]
    assert draws[0] == dumped(sample_state(seen, 7)) != dumped(sample_state(seen, 8))
    assert len({str(draw["deals"]) for draw in draws}) == 6
    assert sample_state(seen).hands != sample_state(seen).hands


@pytest.mark.parametrize("game", GAMES)
def test_draws_depend_on_the_view_alone_however_it_came(game):
    state = midway(game)
    seen, twin = view(state, 2), sample_state(view(state, 2), 0)
    assert twin.hands != state.hands
    for copy in (view(twin, 2), pickle.loads(pickle.dumps(seen)), View.from_dict(seen.to_dict())):
        assert sample_state(copy, 1) == sample_state(seen, 1)


def test_each_draw_has_a_seed_of_its_own_for_later_deals():
    end = random_states("hearts", "secret")[-1]
    sampler = Sampler(view(end, 0), "secret")
    states = [end, *(sampler.draw() for _ in range(4))]
    assert len({dumped(state)["seed"] for state in states}) == 5
    assert len({apply(state, "deal").hands for state in states}) == 5


@pytest.mark.parametrize("make", [Sampler, sample_state])
def test_what_is_no_view_or_seed_is_refused(make):
    state = hearts.new_game(seed=1)
    with pytest.raises(TypeError, match="view must be"):
        make(state)
    with pytest.raises(TypeError, match="seed must be"):
        make(view(state, 0), 1.5)


def test_a_view_put_together_by_hand_gives_no_sample_of_another_view():
    seen = view(midway("hearts"), 0)
    with pytest.raises(CardRulesError, match="no deal"):
        sample_state(View.from_dict(seen.to_dict() | {"scores": [1, 2, 3, 4]}), 0)


def seen_in_this_deal(state, seat):
    seen = view(state, seat)
    return seen.seat, seen.rules, seen.start, seen.turn, seen.legal_actions, seen.events


@pytest.mark.parametrize("game", GAMES)
def test_info_keys_are_equal_exactly_when_the_seat_has_seen_the_same(game):
    rng, states = random.Random(0), random_states(game, 2)
    by_key, by_sight = collections.defaultdict(set), collections.defaultdict(set)
    for state in states[:-1:12]:
        sampler = Sampler(view(state, 0), 0)
        for twin in (state, sampler.draw(), sampler.draw()):
            for position in (twin, apply(twin, rng.choice(legal_actions(twin)))):
                for seat in (0, 1, None):
                    key, sight = info_key(position, seat), seen_in_this_deal(position, seat)
                    assert type(key) is bytes
                    by_key[key].add(sight)
                    by_sight[sight].add(key)
    assert {len(alike) for alike in (*by_key.values(), *by_sight.values())} == {1}


def test_an_info_key_tells_rules_apart_and_not_seeds():
    state = hearts.new_game(seed=1)
    key = info_key(state, 0)
    assert info_key(hearts.new_game(seed=2, hands=state.hands), 0) == key
    assert info_key(hearts.new_game(seed=1, moon="choice"), 0) != key


@pytest.mark.parametrize(
    ("seat", "error"), [(4, CardRulesError), (-1, CardRulesError), ("0", TypeError)]
)
def test_an_info_key_needs_a_seat_of_the_table(seat, error):
    with pytest.raises(error, match="seat"):
        info_key(cardrules.new_game("hearts", seed=1), seat)


@pytest.mark.parametrize("game", GAMES)
def test_a_pickled_sampler_goes_on_with_the_same_draws(game):
    states = random_states(game, 2)
    sampler = Sampler(view(states[len(states) // 2], 0), seed=1)
    first = sampler.draw()
    copy = pickle.loads(pickle.dumps(sampler))
    assert copy.draw() == sampler.draw() != first
