"""Stopped deals and the seed of one deal, in Hearts and Terceti."""

import pickle

import pytest
from playing import random_states

import cardrules
from cardrules import CardRulesError, apply, engine, hearts, records, stop_deal, terceti, view


@pytest.mark.parametrize("module", [hearts, terceti])
def test_a_deal_seed_deals_as_a_match_seed_would(module):
    assert module.new_game(seed=1, deal_seed=2).hands == module.new_game(seed=2).hands


@pytest.mark.parametrize("module", [hearts, terceti])
def test_a_deal_can_be_stopped_at_any_point(module):
    states = random_states(module.new_game().game, 5)
    for state in [*states[:10], states[-2]]:
        end = stop_deal(state, [1, 2, 1, 2])
        result, seen = end.results[-1], view(end, 1)
        assert isinstance(result, module.Result)
        assert (result.is_stopped, result.points, end.scores) == (True, *[(1, 2, 1, 2)] * 2)
        assert (seen.hand, seen.unseen) == (state.hands[1], view(state, 1).unseen)
        assert (
            view(engine.sample_state(seen), 1) == seen == cardrules.View.from_dict(seen.to_dict())
        )
        assert end == pickle.loads(pickle.dumps(end)) == records.loads(records.dumps(end))
        assert end.turn == states[-1].turn
        assert apply(end, "deal").hands == apply(states[-1], "deal").hands
        assert str(seen)


def test_cards_in_the_middle_of_a_pass_stay_hidden():
    state = hearts.new_game(seed=1)
    end = stop_deal(apply(state, cardrules.legal_actions(state)[0]))
    assert not end._table.received(1, end._secrets)


def test_a_stopped_deal_has_no_moon():
    taken = [cardrules.cards.FRENCH.cards("2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH QS"), "", "", ""]
    state = cardrules.position("hearts", hands=["2C", "3C", "4C", "5C"], turn=0, taken=taken)
    assert stop_deal(state).results[-1].shooter is None


def test_set_points_count_towards_the_target_in_hearts():
    state = hearts.new_game(scores=[90, 5, 0, 5], reset_to=50)
    assert stop_deal(state, [10, 0, 0, 0]).scores == (50, 5, 0, 5)
    assert stop_deal(state, [11, 0, 0, 0]).winners == (2,)


def test_set_points_alone_count_towards_a_canto():
    state = terceti.new_game(scores=[28, 5, 28, 5], opener=1)
    end = stop_deal(state, [2, 0, 2, 0])
    assert (end.results[-1].canto_winners, end.cantons_won) == ((0, 2), (1, 0, 1, 0))
    assert apply(end, "deal").scores == (0, 0, 0, 0)
    assert apply(stop_deal(state, [0, -5, 0, -5]), "deal").scores == (28, 0, 28, 0)
    with pytest.raises(CardRulesError, match="below 0"):
        stop_deal(state, [0, -6, 0, -6])
