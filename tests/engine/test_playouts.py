"""``engine.playouts``."""

import math
import statistics

import pytest
from playing import GAMES, random_states

import cardrules
from cardrules import CardRulesError, apply, bots, hearts, legal_actions, phom, samloc, view
from cardrules.engine import playouts

# playouts(new_game(game, seed=1), 20, seed=2), compiled or not.
PINNED = {
    "hearts": (-7.95, -5.15, -4.8, -8.1),
    "terceti": (8.15, 4.05, 8.15, 4.05),
    "phom": (0.75, -4.3, 4.8, -1.25),
    "samloc": (-36.0, 12.0, 21.0, 3.0),
}


def exact_moments(state):
    """Return each seat's mean payoff and mean squared payoff, over every random finish."""
    if state.is_deal_over:
        return [(payoff, payoff**2) for payoff in state.results[-1].payoffs]
    branches = [exact_moments(apply(state, action)) for action in legal_actions(state)]
    return [
        tuple(map(statistics.fmean, zip(*seat, strict=True)))
        for seat in zip(*branches, strict=True)
    ]


def endgame(game):
    if game == "phom":
        return random_states(game, 1, phom.Rules(players=2))[-4]
    if game != "samloc":
        return random_states(game, 1)[-13]
    hands = ["3S 4S 5S 6S 7S 8S 9S JC JD KH", "3C 4C 5C 6C 7C 8C 9C TD QD 2H"]
    state = samloc.new_game(players=2, seed=0, hands=hands)
    for action in ("pass", "pass", *(f"play {hand[:20]}" for hand in hands)):
        state = apply(state, action)
    return state


@pytest.mark.parametrize("game", GAMES)
def test_pinned_values(game):
    state = cardrules.new_game(game, seed=1)
    assert playouts(state, 20, seed=2) == playouts(state, 20, 2, policy="random") == PINNED[game]


@pytest.mark.parametrize("game", GAMES)
def test_random_ones_agree_with_the_exact_expectation_of_an_endgame(game):
    state = endgame(game)
    exact, count = exact_moments(state), 1000
    assert any(square - mean**2 > 0.1 for mean, square in exact), "the ending is not open"
    for found, (mean, square) in zip(playouts(state, count, seed=0), exact, strict=True):
        error = math.sqrt(abs(square - mean**2) / count)
        assert found == pytest.approx(mean, abs=4 * error + 1e-9)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_simple_ones_go_as_if_each_seat_had_only_its_view(game, seed):
    start = state = random_states(game, seed)[3 * seed]
    while not state.is_deal_over:
        state = apply(state, bots.simple(view(state, state.turn)))
    means = playouts(start, 3, policy="simple")
    assert means == state.payoffs
    assert {type(mean) for mean in means} == {float}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("policy", ["random", "simple"])
def test_a_finished_deal_gives_its_payoffs(game, policy):
    end = random_states(game, 2)[-1]
    assert playouts(end, 3, policy=policy) == end.results[-1].payoffs


def test_seeds():
    state = hearts.new_game(seed=1)
    assert playouts(state, 5, 7) == playouts(state, 5, "7") != playouts(state, 5, 8)
    assert len({playouts(state, 5) for _ in range(4)}) > 1


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"count": 0}, CardRulesError, "count must be at least 1"),
        ({"count": 1.0}, TypeError, "count must be"),
        ({"count": True}, TypeError, "count must be"),
        ({"seed": 0.5}, TypeError, "seed must be"),
        ({"policy": "simpel"}, CardRulesError, "did you mean 'simple'"),
        ({"policy": bots.simple}, TypeError, "policy must be text"),
        ({"state": view(hearts.new_game(seed=1), 0)}, TypeError, "state must be"),
    ],
)
def test_bad_arguments(arguments, error, words):
    with pytest.raises(error, match=words):
        playouts(**{"state": hearts.new_game(seed=1), "count": 1, **arguments})
