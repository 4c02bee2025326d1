"""The solver and distinct actions, against a plain minimax."""

import itertools

import attrs
import other_kinds
import pytest
from hypothesis import given, settings, strategies as st
from playing import GAMES, any_rules, random_states, walk

import cardrules
from cardrules import CardRulesError, apply, core, engine, legal_actions, position
from cardrules.core import _registry
from cardrules.engine import _solving


class TooManyError(Exception):
    pass


def minimax(state, most=10**6):
    """The payoff of each action, by trying every line of play."""
    seat, tried = state.turn, itertools.count()
    side = {seat, seat ^ 2} if state.game == "terceti" else {seat}

    def payoff(state):
        if next(tried) > most:
            raise TooManyError
        if state.is_deal_over:
            return state.payoffs[seat]
        best = max if state.turn in side else min
        return best(payoff(apply(state, action)) for action in legal_actions(state))

    return {action: payoff(apply(state, action)) for action in legal_actions(state)}


def check(state, most=10**6):
    payoffs, distinct = minimax(state, most), engine.distinct_actions(state)
    assert list(engine.solve(state).items()) == list(payoffs.items())
    assert {payoffs[action] for action in distinct} == set(payoffs.values())


def check_the_last(states, most):
    """Check the states of a deal from its end, for as far back as minimax can afford."""
    try:
        for state in states[-2::-1]:
            check(state, most)
    except TooManyError:
        return


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=8)
@given(data=st.data(), seed=st.integers(0, 10**6))
def test_it_agrees_with_minimax_under_any_rules(game, data, seed):
    check_the_last(random_states(game, seed, data.draw(any_rules(game))), 600)


@pytest.mark.parametrize("counting", ["declarations_first", "cards_first"])
@pytest.mark.parametrize("play_out", [False, True])
def test_it_agrees_in_a_close_race_for_the_canto(counting, play_out):
    for seed in range(3):
        scores = [21 + seed, 23] * 2
        start = cardrules.new_game(
            "terceti", seed=seed, scores=scores, counting=counting, play_out=play_out
        )
        check_the_last(walk(start, seed), 400)


MOON = {
    "hands": ["AH QS TD", "KH JD 2S", "3H QD KS", "4C 9D AS"],
    "taken": ["2H 4H 5H 6H 7H 8H 9H TH JH QH 2C 3C", "", "", ""],
}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"moon": "choice", "sun": True},
        {"moon": "none", "no_tricks": -5},
        {"moon": "subtract", "moon_needs_jack": True},
        {"moon": "none", "jack_of_diamonds": -(10**30)},
    ],
)
def test_it_agrees_with_a_moon_or_a_bonus_at_stake(options):
    for turn in range(4):
        check(position("hearts", turn=turn, **MOON, **options))


def test_the_others_play_against_the_seat_even_by_a_moon():
    state = position("hearts", hands=["AH 2D", "KH 3D", "QS 4D", "5D 6D"], turn=1, taken=[
        "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH 2C", "", "", ""
    ])  # fmt: skip
    assert {str(action): payoff for action, payoff in engine.solve(state).items()} == {
        "play 3D": 0,
        "play KH": -26,
    }


@attrs.define
class Endless(other_kinds.Blind):
    """Seat 0 passes for ever, in as many ways as the game says."""

    passes: int = 0

    def begin(self):
        pass

    def moves(self, seat, hand):
        return (other_kinds.PASS,) * self._terms.game.ways

    def play(self, seat, move):
        self.passes += 1


class EndlessGame(other_kinds.BlindGame):
    table, actions, ways = Endless, (other_kinds.Pass,), 1


@pytest.fixture
def own(monkeypatch):
    monkeypatch.setattr(_registry, "_games", dict(_registry._games))

    def start(game, seed=1):
        core.register(game)
        return cardrules.new_game(game.name, seed=seed)

    return start


@pytest.mark.parametrize("kind", [other_kinds.StockGame, other_kinds.ShortGame])
def test_it_serves_games_of_ones_own(own, kind):
    states = walk(own(kind()), 1)
    check_the_last(states, 600)
    assert engine.distinct_actions(states[0]) == legal_actions(states[0])


@pytest.mark.parametrize(("ways", "words"), [(1, "limit of 2,000"), (2, "over 400 more choices")])
def test_a_deal_with_no_end_is_too_large(own, ways, words):
    game = EndlessGame()
    game.ways = ways
    with pytest.raises(CardRulesError, match=words):
        engine.solve(own(game), limit=2000)


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_deal_passes_a_low_limit(game):
    with pytest.raises(CardRulesError, match="too large to solve within the limit of 300 actions"):
        engine.solve(cardrules.new_game(game, seed=1), limit=300)


@pytest.mark.skipif(cardrules.COMPILED, reason="compiled constants cannot be changed")
@pytest.mark.parametrize(("game", "ply"), [("terceti", -14), ("phom", -6)])
def test_forgetting_positions_changes_no_answer(monkeypatch, game, ply):
    state = random_states(game, 3)[ply]
    payoffs = engine.solve(state)
    monkeypatch.setattr(_solving, "_MOST_KEPT", 2)
    assert engine.solve(state) == payoffs


def test_between_deals_the_payoff_is_settled():
    end = random_states("hearts", 1)[-1]
    assert engine.solve(end) == {cardrules.Deal(): end.payoffs[0]}
    assert engine.distinct_actions(end) == (cardrules.Deal(),)


@pytest.mark.parametrize(
    ("game", "fields", "kept"),
    [
        (
            "hearts",
            {"hands": ["2S 4S JS QS KS", "5S 2D 3D 4D 5D", "2H 3H 4H 5H 6H", "7H 8H 9H TH JH"]},
            "2S JS QS",
        ),
        (
            "hearts",
            {"hands": ["TD JD QD", "2H 3H 4H", "5H 6H 7H", "8H 9H TH"], "jack_of_diamonds": -10},
            "TD JD",
        ),
        (
            "terceti",
            {"hands": ["4o 6o 7o", "4c 5c 6c", "4e 5e 6e", "4b 5b"], "trick": "5o"},
            "4o 6o",
        ),
        (
            "terceti",
            {"hands": ["4o 6o 1o", "4c 5c 6c", "4e 5e", "4b 5b"], "trick": "3o 5o"},
            "4o 1o",
        ),
    ],
)
def test_touching_cards_of_equal_worth_are_one(game, fields, kept):
    state = position(game, turn=0, **fields)
    assert " ".join(str(action.card) for action in engine.distinct_actions(state)) == kept


def test_a_call_is_not_the_same_as_silence():
    state = cardrules.new_game("terceti", hands=["4o 5o 6o 7o 4c 5c 6c 7c 3e 3b", None, None, None])
    kept = "4o, 4c, 3e, 3b, 4o cercar, 5o cercar"
    assert ", ".join(map(str, engine.distinct_actions(state))).replace("play ", "").startswith(kept)
