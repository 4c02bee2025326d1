"""Terceti's rules of thumb."""

import random

import pytest
from stacked_deals import run, stack, texts
from terceti_tables import any_start, played

from cardrules import bots, engine, legal_actions, terceti, view
from cardrules.cards import SPANISH
from cardrules.terceti._policy import Policy

ESPASES = "4e 5e 6e 7e 10e 11e 12e"
PASSED = "pass, pass, pass, pass"


def position(hands, script="", **start):
    hands = stack(SPANISH, [10] * 4, *hands)
    return run(terceti.new_game(seed=1, hands=hands, opener=0, **start), script)


def given(state, seat):
    return state._table, seat, state.hands[seat].mask


def choice(*stacked, **start):
    state = position(*stacked, **start)
    return str(bots.simple(view(state, state.turn)))


@pytest.mark.parametrize("seed", range(10))
def test_it_never_peeks(seed):
    rng, policy = random.Random(seed), Policy()
    for state in played(any_start(rng), rng)[:-1]:
        seat = rng.choice(state.waiting)
        chosen, weighed = policy.choose(*given(state, seat)), policy.candidates(*given(state, seat))
        assert {chosen, *weighed} <= set(legal_actions(state, seat))
        sampler = engine.Sampler(view(state, seat), seed)
        for sample in sampler.draw(), sampler.draw():
            assert policy.choose(*given(sample, seat)) == chosen
            assert policy.candidates(*given(sample, seat)) == weighed


def test_it_declares_early_and_late_and_asks():
    hands = ["1o 1c 1e 4o 4c 5c 6c 7c 4e 5e", "5o 2o 2c", "6o 1b", "7o"]
    assert choice(hands, scores=[27, 0, 27, 0]) == "declare"
    assert choice(hands, "4o, 5o, 6o, 7o") == "declare"
    assert choice(hands, f"4o, 5o, 6o, 7o, {PASSED.replace('pass', 'declare', 1)}") == "ask 0"


@pytest.mark.parametrize(
    ("hands", "script", "card"),
    [
        pytest.param(["4o", "5o", "6o", f"1o 3o 7o {ESPASES}"], "4o, 5o, 6o", "1o", id="cashes"),
        pytest.param(["3o", "5o", f"1o 4o 12o {ESPASES}"], "3o, 5o", "1o", id="gives partner"),
        pytest.param(["3o", "5o", f"2o 4o 12o {ESPASES}"], "3o, 5o", "12o", id="gives a figure"),
        pytest.param(["3o", "5o", f"2o 4o 6o {ESPASES}"], "3o, 5o", "4o", id="keeps its two"),
        pytest.param(["3o", f"1o 12o 7o {ESPASES}"], "3o", "7o", id="gives a rival nothing"),
        pytest.param(["3o", f"1o 2o 1c {ESPASES}"], "3o", "2o", id="saves its ace"),
        pytest.param(["3o", f"1c 3c 1b {ESPASES}"], "3o", "4e", id="discards a blank"),
        pytest.param(["1o", f"3o 4o 5o {ESPASES}"], "1o", "3o", id="takes an ace"),
        pytest.param(["1o", f"2o 4o 5o {ESPASES}"], "1o", "2o", id="tries for an ace"),
        pytest.param(["5o", f"1o 4o 1c {ESPASES}"], "5o", "4o", id="risks no ace"),
        pytest.param(["5o", f"3o 4o 1c {ESPASES}"], "5o", "4o", id="wastes no three"),
        pytest.param([f"1o 2o 3o {ESPASES}"], "", "1o", id="leads a master ace"),
        pytest.param([f"3o 4o 1c {ESPASES}"], "", "4e", id="leads low from length"),
        pytest.param(["3o 2o 3c 2c 3e 2e 3b 2b 4o 4c"], "", "2o", id="runs its masters"),
    ],
)
def test_the_card_that_it_plays(hands, script, card):
    assert choice(hands, script) == f"play {card}"


def test_it_hears_the_calls():
    """Partner has the 2 and 3 of copes, but only its calls make the ace safe to lead."""
    hands = ["3o 2o 1c 4b 5b 6b 7b 10b 4e 5e", "4o", "5o 3c 3e 3b 2c 2e 2b 4c 5c 6c", "6o"]
    trick = "3o, 4o, 5o, 6o"
    assert choice(hands, f"{trick}, {PASSED}") == "play 4b"
    asked = f"{trick}, pass, pass, declare, pass, 1: ask 2"
    assert choice(hands, asked) == "play 1c"


def test_a_search_weighs_one_of_cards_that_are_alike():
    state = position(["4o 5o 7o 10o 11o 1o 2o 3o 4c 6c"])
    weighed = texts(play.card for play in Policy().candidates(*given(state, 0)))
    assert " ".join(weighed) == "4o 7o 10o 1o 2o 4c 6c"


def test_a_search_plays_a_legal_card():
    state = position([])
    assert bots.Search(30, seed=1)(view(state, 0)) in legal_actions(state)


def test_it_beats_random_seats():
    assert bots.duel("terceti", bots.simple, bots.Random(1), 30, seed=1).low > 0
