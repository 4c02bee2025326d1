"""The rules of Oh Hell, Briscola and gin rummy."""

import ast
import importlib
import inspect

import briscola
import gin_rummy
import oh_hell
import pytest
from playing import random_states

import cardrules
from cardrules import apply, legal_actions, view, why_illegal
from cardrules.cards import FRENCH, SPANISH, Suit


def after(state, *actions):
    for action in actions:
        state = apply(state, action)
    return state


def texts(state):
    return [str(action) for action in legal_actions(state)]


@pytest.mark.parametrize(("module", "most"), [(oh_hell, 70), (briscola, 70), (gin_rummy, 220)])
def test_each_is_short_and_imports_only_public_names(module, most):
    source = inspect.getsource(module)
    assert len(source.splitlines()) <= most
    assert cardrules.new_game(module.__name__).game == module.__name__
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("cardrules."):
            public = importlib.import_module(node.module).__all__
            assert "._" not in node.module
            assert {name.name for name in node.names} <= set(public)


def test_oh_hell_shrinks_from_ten_cards_to_one_and_the_lead_goes_round():
    states = random_states("oh_hell", 1, deals=99)
    firsts = [state for state in states if state.previous is None]
    assert [{*map(len, state.hands)} for state in firsts] == [{n} for n in range(10, 0, -1)]
    assert [state.turn for state in firsts] == [0, 1, 2, 3, 0, 1, 2, 3, 0, 1]
    assert all(state.trump == state.turned.suit for state in firsts)
    assert states[-1].is_over


def two_cards_each():
    hands = ["AC 2D", "KC 3H", "2H 4D", "5D 6D"]
    return cardrules.new_game("oh_hell", deal_number=9, hands=hands, stock="7H")


def test_the_dealer_of_oh_hell_may_not_make_the_bids_add_up():
    assert texts(two_cards_each()) == ["bid 0", "bid 1", "bid 2"]
    state = after(two_cards_each(), "bid 1", "bid 0", "bid 0")
    assert texts(state) == ["bid 0", "bid 2"]
    assert why_illegal(state, "bid 1").code == "bid_not_allowed"
    assert len(texts(after(two_cards_each(), "bid 2", "bid 1", "bid 0"))) == 3


def test_an_exact_bid_of_oh_hell_scores_ten_and_the_bid():
    state = after(two_cards_each(), "bid 1", "bid 0", "bid 1", "bid 1", "AC")
    assert (state.trump, why_illegal(state, "3H").code) == (Suit.HEARTS, "must_follow_suit")
    state = after(state, "KC", "2H", "5D", "4D", "6D", "2D", "3H")
    assert (state.tricks_won, state.scores) == ((0, 1, 1, 0), (0, 0, 11, 0))
    state = after(two_cards_each(), "bid 0", "bid 1", "bid 0", "bid 0", "2D", "3H", "4D", "5D")
    assert after(state, "KC", "2H", "6D", "AC").scores == (10, 11, 0, 10)


def test_in_briscola_nobody_need_follow_and_the_winner_draws_first():
    state = cardrules.new_game("briscola", hands=["1o 12c 4b", "3o 3c 2e"], stock="7e 5o 6o")
    state = apply(state, "12c")
    assert (len(texts(state)), state.trump) == (3, Suit.ESPASES)
    three = apply(state, "3c")
    assert (three.turn, three.hands) == (1, (SPANISH.cards("1o 4b 6o"), SPANISH.cards("3o 2e 5o")))
    assert (apply(state, "2e").turn, apply(state, "3o").turn) == (1, 0)
    assert apply(state, "3o").voids == ((), ())
    assert [str(event) for event in view(three, 0).events[-2:]] == [
        "seat 1 draws a card",
        "seat 0 draws the 6 of oros",
    ]


@pytest.mark.parametrize("seed", range(3))
def test_the_trump_of_briscola_is_drawn_last_and_the_cards_are_worth_120(seed):
    states = random_states("briscola", seed)
    turned, last_draw = states[0].turned, states[34]
    assert not any(turned in hand for state in states[:34] for hand in state.hands)
    assert turned in last_draw.hands[1 - last_draw.turn]
    assert ("turned up" in str(states[33]), "turned up" in str(last_draw)) == (True, False)
    assert (len(states), sum(states[-1].scores), last_draw.stock) == (41, 120, ())


def gin(mine, theirs, **options):
    """Seat 0 has drawn the king of spades."""
    state = cardrules.new_game("gin_rummy", hands=[mine, theirs], stock="QS KS", **options)
    return apply(state, "draw")


NINE = "AC 2C 3C 4D 4H 4S 7H 8H 9H"


@pytest.mark.parametrize(
    ("mine", "theirs", "points"),
    [
        (f"{NINE} TD", "2D 3D 6C 6D 8C 8S 9C 9S JD KD", (61, 0)),
        (f"{NINE} TH", "5C 6C 7C JC JD JS 8C 8D 5H 6H", (25 + 19, 0)),  # no lay-off on gin
        (f"{NINE} 5S", "6C 7C 8C JC JD JS 9C 8D 5H 6H", (3, 0)),  # the 6H, and then the 5H
        (f"{NINE} 8S", "6C 7C 8C JC JD JS 9C 8D 5H 6H", (0, 25)),  # a tie is an undercut
        (f"{NINE} 9S", "6C 7C 8C JC JD JS 9C 2D 5H 4C", (0, 25 + 2)),
    ],
)
def test_a_knock_gin_and_an_undercut(mine, theirs, points):
    end = apply(gin(mine, theirs), "knock KS")
    assert (end.scores, end.is_over) == (points, False)
    assert view(end, None).shown_hands == (FRENCH.cards(mine), FRENCH.cards(theirs))
    assert apply(gin(mine, theirs, target=3), "knock KS").winners == (points.index(max(points)),)


def test_a_knock_needs_ten_or_less():
    state = gin("AC 2C 3C 4C 7H 8H 9H TH 5D 6S", None)
    assert why_illegal(state, "knock KS").code == "too_much_deadwood"
    assert not any("knock" in text for text in texts(state))
    assert texts(gin("AC 2C 3C 4C 7H 8H 9H TH 4D 6S", None))[-2:] == ["discard KS", "knock KS"]


def test_a_turn_of_gin_is_a_draw_or_a_take_and_then_a_discard():
    state = cardrules.new_game("gin_rummy", hands=[f"{NINE} TD", None], stock="QS")
    assert texts(state) == ["draw", "take"]
    assert why_illegal(state, "discard TD").code == "draw_first"
    state = apply(state, "take")
    assert why_illegal(state, "draw").code == "has_drawn"
    assert why_illegal(state, "discard QS").code == "just_taken"
    assert str(view(state, 1).events[-1]) == "seat 0 picks up QS"
    state = apply(state, "discard TD")
    assert (state.turn, str(state.upcard), state.stock_size) == (1, "TD", 31)


@pytest.mark.parametrize(("verb", "plies", "left"), [("draw", 58, 2), ("take", 200, 31)])
def test_a_deal_of_gin_that_nobody_ends_is_void(verb, plies, left):
    state = cardrules.new_game("gin_rummy", seed=1)
    while not state.is_deal_over:
        state = apply(state, verb)
        state = apply(state, legal_actions(state)[0])
    assert (state.ply, state.stock_size, state.scores) == (plies, left, (0, 0))
    assert apply(state, "deal").turn == 1
