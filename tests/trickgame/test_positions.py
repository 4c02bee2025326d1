"""Positions and stopped deals of games on TrickGame."""

import pickle
import random

import briscola  # noqa: F401
import cardrules_whist  # noqa: F401
import oh_hell  # noqa: F401
import pytest
import spades  # noqa: F401
from playing import random_states

import cardrules
from cardrules import CardRulesError, apply, engine, legal_actions, position, records, view

every_game = pytest.mark.parametrize("game", ["whist", "spades", "oh_hell", "briscola"])


def copied(state, hands=None, **changes):
    names = ["turn", "trick", "voids", "bids", "cards_won", "tricks_won", "turned"]
    fields = {name: getattr(state, name) for name in names}
    fields |= {"stock": state.stock} if state.turned else {}
    return position(state.game, hands=hands or state.hands, seed=1, **fields | changes)


@every_game
def test_a_copy_plays_and_scores_as_the_state_does(game):
    states = random_states(game, 2)
    for state in states[4:-1:5]:
        twin, rng = copied(state), random.Random(1)
        assert (twin.previous, twin.trump, twin.bids) == (None, state.trump, state.bids)
        while not state.is_deal_over:
            assert (twin.turn, legal_actions(twin)) == (state.turn, legal_actions(state))
            action = rng.choice(legal_actions(state))
            state, twin = apply(state, action), apply(twin, action)
        assert (twin.is_deal_over, twin.payoffs) == (True, state.payoffs)


@every_game
@pytest.mark.parametrize("at", [-14, -4])
def test_it_is_an_ordinary_state_with_unknown_cards_dealt(game, at):
    state = random_states(game, 3)[at]
    hands = [hand if s == state.turn else "?? " * len(hand) for s, hand in enumerate(state.hands)]
    begun = copied(state, hands, **{"stock": None} if state.turned else {})
    assert view(begun, state.turn).unseen == view(state, state.turn).unseen
    for later in begun, apply(begun, legal_actions(begun)[0]), *[played_out(begun)] * (at < -9):
        seen = view(later, 0)
        assert view(engine.sample_state(seen, 1), 0) == seen
        assert cardrules.View.from_dict(seen.to_dict()) == seen
        assert records.loads(records.dumps(later)) == pickle.loads(pickle.dumps(later)) == later
        assert records.validate(records.dumps(later, seat=0)).ok
        assert str(later)


def played_out(state):
    while not state.is_deal_over:
        state = apply(state, legal_actions(state)[0])
    return state


def test_an_ending_needs_only_its_cards_and_is_solved():
    state = position("briscola", hands=["1o 2e", "3o 4c"], turn=0, turned="7e")
    assert {str(a): n for a, n in engine.solve(state).items()} == {"play 1o": 21, "play 2e": 21}
    state = position("oh_hell", hands=["AC", "KC", "2H", "3C"], turn=0, turned="7H")
    assert (state.bids, played_out(state).payoffs) == ((0, 0, 0, 0), (10, 10, 0, 10))
    hands = ["AS 2C", "KS 3C", "QS 4C", "JS 5C"]
    assert len(legal_actions(position("spades", hands=hands, turn=0))) == 2  # they are broken


def test_the_seed_turns_a_card_that_is_not_named():
    state = position("oh_hell", hands=["AC", "KC", "2H", "3C"], turn=0, seed=1)
    assert (state.trump, state.stock_size) == (state.turned.suit, 47)
    assert view(engine.sample_state(view(state, 0), 1), 0) == view(state, 0)


@pytest.mark.parametrize(
    ("game", "hands", "fields", "cause"),
    [
        ("briscola", ["1o", "3o"], {}, "turned must name"),
        ("briscola", ["1o 2o 4o", "3o 5o 6o"], {"played": "1e"}, "cannot share evenly"),
        ("briscola", ["1o", "3o"], {"turned": "1e", "is_face_up": True}, "must be False"),
        ("whist", ["AC", "KC", "2H", "3C"], {"turned": "4C"}, "no card is turned in Whist"),
        ("whist", ["AC", "KC", "2H", "??"], {}, "must name the 48 cards"),
        ("oh_hell", ["AC", "KC", "2H", "3C"], {"turned": "AC"}, "AC is in two places"),
        ("oh_hell", ["AC", "KC", "2H", "3C"], {"bids": [0, 0, 0, 11]}, "11 is not a bid"),
        ("oh_hell", ["AC", "KC", "2H", "3C"], {"bids": [0, 0, None, None]}, "after the bidding"),
        ("oh_hell", ["AC", "KC", "2H", "3C"], {"voids": ["C", "", "", ""]}, "void in clubs"),
        (
            "oh_hell",
            ["AC", "KC", "2H", "3C"],
            {"cards_won": ["2D", "", "", ""], "tricks_won": [0, 1, 0, 0]},
            "tricks_won of at least",
        ),
    ],
)
def test_one_that_cannot_be_is_refused(game, hands, fields, cause):
    with pytest.raises(CardRulesError, match=cause):
        position(game, hands=hands, turn=0, **fields)


@every_game
@pytest.mark.parametrize("at", [1, 9])
def test_a_stopped_deal_shows_nothing_and_the_match_goes_on(game, at):
    options = {} if game == "spades" else {"max_deals": 3}
    state = random_states(game, 1, cardrules.new_game(game, **options).rules)[at]
    points = (3, 0, 3, 0)[: len(state.hands)]
    end = cardrules.stop_deal(state, points)
    seen = view(end, 0)
    assert (end.scores, end.results[-1].is_stopped) == (points, True)
    assert seen.unseen == view(state, 0).unseen
    assert view(engine.sample_state(seen, 1), 0) == cardrules.View.from_dict(seen.to_dict()) == seen
    assert records.loads(records.dumps(following := apply(end, "deal"))) == following
    assert records.validate(records.dumps(following, seat=1)).ok
    assert (following.deal_number, following.scores) == (2, points)
    assert str(end)
