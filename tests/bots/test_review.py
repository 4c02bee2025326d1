"""``bots.review``."""

import pytest
from playing import GAMES

import cardrules
from cardrules import CardRulesError, apply, bots, legal_actions, view
from cardrules.engine import sample_state

each_game = pytest.mark.parametrize("game", GAMES)


def played(game, seed, bot):
    """Every state of a deal in which seat 0 is a *bot*, and the rest are ``simple``."""
    states = [cardrules.new_game(game, seed=seed)]
    while not (state := states[-1]).is_deal_over:
        states.append(apply(state, (bots.simple if state.turn else bot)(view(state, state.turn))))
    return states


@each_game
def test_each_choice_has_an_entry_in_order(game):
    states = played(game, 3, bots.Random(1))
    choices = [
        (state.ply, action)
        for state, (seat, action) in zip(states, states[-1].history, strict=False)
        if seat == 0 and len(legal_actions(state, 0)) > 1
    ]
    remarks = bots.review(states[-1], 0, iterations=20, seed=1)
    assert [(remark.ply, remark.action) for remark in remarks] == choices != []
    for remark in remarks:
        assert remark.best in legal_actions(states[remark.ply], 0)
        assert min(remark.loss, remark.error) >= 0
        assert (remark.loss == 0) == (remark.best == remark.action)
        for language in "en", "vi", "ca":
            assert remark.best.describe(language) in remark.describe(language)


@each_game
def test_it_judges_from_what_the_seat_could_see(game):
    states = played(game, 1, bots.simple)
    state = states[len(states) // 2]
    twin = sample_state(view(state, 0), 1)
    assert twin.hands != state.hands
    first, second = (bots.review(each, 0, iterations=10, seed=1) for each in (state, twin))
    assert first == second != ()


@each_game
def test_a_random_player_loses_more_than_simple(game):
    def lost(bot):
        ends = [played(game, seed, bot)[-1] for seed in range(4)]
        return sum(r.loss for end in ends for r in bots.review(end, 0, iterations=100, seed=1))

    assert lost(bots.Random(1)) > 1.5 * lost(bots.simple)


def test_bad_arguments():
    state = cardrules.new_game("hearts", seed=1)
    assert bots.review(state, 0) == ()
    with pytest.raises(CardRulesError, match="seat must be from 0 to 3, not 4"):
        bots.review(state, 4)
    with pytest.raises(CardRulesError, match="iterations must be at least 1"):
        bots.review(state, 0, iterations=0)
    with pytest.raises(TypeError, match="state must be a game's state"):
        bots.review(view(state, 0), 0)
