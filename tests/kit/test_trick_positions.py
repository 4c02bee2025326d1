"""Positions with no past, in Hearts and Terceti."""

import collections
import contextlib
import itertools
import pickle
import random

import pytest
from hypothesis import given, settings, strategies as st
from playing import any_rules, random_states, walk

import cardrules
from cardrules import CardRulesError, apply, bots, engine, legal_actions, position, records, view
from cardrules.cards import FRENCH, SPANISH
from cardrules.core._values import plain

FIELDS = {
    "hearts": ("trick", "voids", "taken", "scores"),
    "terceti": ("trick", "voids", "thirds", "declarations", "played", "scores", "opener"),
}


def copy_of(state, form=lambda value: value, **changes):
    fields = {name: form(getattr(state, name)) for name in ("hands", *FIELDS[state.game])}
    return position(state.game, state.rules, turn=state.turn, **fields | changes)


def in_play(states):
    return [s for s in states if all(a.verb in ("play", "moon") for a in legal_actions(s)[:1])]


@pytest.mark.parametrize("game", FIELDS)
@settings(max_examples=10)
@given(data=st.data(), seed=st.integers(0, 999))
def test_a_copied_position_plays_out_alike(game, data, seed):
    states = random_states(game, seed, data.draw(any_rules(game)))
    for state in random.Random(seed).sample(
        in_play(states[:-1]) * 2, 2 * bool(in_play(states[:-1]))
    ):
        copy = copy_of(state, seed=1)
        assert copy.previous is None
        assert copy == copy_of(state, plain, seed=1) == pickle.loads(pickle.dumps(copy))
        for seat, action in states[-1].history[len(state.history) :]:
            assert (copy.turn, legal_actions(copy, seat)) == (
                state.turn,
                legal_actions(state, seat),
            )
            copy, state = apply(copy, action, seat), apply(state, action, seat)
            if state.ply % 7 == 0:
                seen = view(copy, seat)
                assert view(engine.sample_state(seen, seed=seed), seat) == seen
        assert copy.results == state.results
        assert copy.is_over or len(apply(copy, "deal").hands[0]) == len(states[0].hands[0])


TWO_TRICKS = {"hands": ["2C AH", "3C 2H", "4C 3H", "5C 4H"], "turn": 0}
ENDING = {"hands": ["1o 2o 4c", "3o 5c 6c", "4o 7c 1e", "5o 1c 1b"], "turn": 0}


def dealt(game):
    return list(cardrules.new_game(game, seed=1).hands)


@pytest.mark.parametrize(
    ("game", "fields", "words"),
    [
        ("hearts", {"hands": ["2C AH", "2C 2H", "4C 3H", "5C 4H"]}, "2C is in two places"),
        ("hearts", {"taken": ["AH", "", "", ""]}, "AH is in two places"),
        ("hearts", {"taken": ["KH", "KH", "", ""]}, "KH is in two places"),
        ("hearts", {"hands": ["2C AH", "3C", "4C 3H", "5C 4H"]}, "seat 1's hand has 1 cards"),
        ("hearts", {"hands": ["", "", "", ""]}, "its hand is empty"),
        ("hearts", {"hands": ["2C", "3C", "4C"]}, "4 seats, but 3 hands"),
        ("hearts", {"hands": ["2C", "3C", "4C", None]}, "every hand's size"),
        ("hearts", {"hands": ["?? " * 14] * 4}, "too long"),
        ("hearts", {"hands": ["2C", "3C", "2D"], "players": 3}, "2D, in seat 2's hand, is not"),
        ("hearts", {"hands": ["2C", "??", "??", "??"]}, "taken or played must name the 48"),
        ("hearts", {"voids": ["", "H", "", ""]}, "seat 1 cannot hold 2H: it is void in hearts"),
        ("hearts", {"voids": ["", "H"]}, "voids must have 4 entries"),
        ("hearts", {"trick": "2S 3S 4S 5S"}, "fewer than 4 cards"),
        (
            "hearts",
            {"hands": ["2C", "3C", "4C", ""], "trick": "2S", "voids": ["", "", "", "S"]},
            "seat 3 played 2S, but is void",
        ),
        ("hearts", {"hands": ["2C 2D", "3C 3D", "4C", "5S"], "trick": "2S 5D"}, "void in spades"),
        ("hearts", {"hands": dealt("hearts"), "turn": 1}, "its holder opens"),
        ("hearts", {"hands": ["?? " * 13] * 3 + ["?? " * 12], "trick": "3C"}, "must open with"),
        (
            "hearts",
            {"hands": ["?? " * 12] * 4, "taken": ["2C 3C", "4C 5C", "", ""]},
            "needs 2 tricks",
        ),
        (
            "hearts",
            {"hands": ["?? " * 12] * 4, "played": "2C 3C 4C 5C", "voids": ["H"] * 4},
            "no way to deal",
        ),
        (
            "hearts",
            {
                "hands": ["?? " * 12] * 3 + ["2D" + " ??" * 10],
                "played": "2C 3C 4C 5C",
                "trick": "2H",
            },
            "could not then have played 2H",
        ),
        ("terceti", {"thirds": [1, 2, 3, 4]}, "equal for partners"),
        ("terceti", {"thirds": [20, 0, 20, 0]}, "20 thirds, but the finished tricks hold 18"),
        ("terceti", {"thirds": [3, 0, 3, 0], "scores": [29, 0, 29, 0]}, "already won"),
        ("terceti", {"declarations": ["politana of oros", "", "", ""]}, "seat 0's cards do not"),
        ("terceti", {"declarations": ["", "", "", "politana oros"]}, "another seat declared it"),
        ("terceti", {"declarations": ["tercet 3", "tercet of threes", "", ""]}, "the same card"),
        ("terceti", {"declarations": ["tercet of fours", "", "", ""]}, "unknown declaration"),
        ("terceti", {"hands": dealt("terceti"), "opener": 1}, "seat 0 leads first"),
        (
            "terceti",
            {"hands": dealt("terceti"), "declarations": ["tercet 1", "", "", ""]},
            "after the first trick",
        ),
    ],
)
def test_an_impossible_position_names_the_cause(game, fields, words):
    with pytest.raises(CardRulesError, match=words):
        position(game, **(TWO_TRICKS if game == "hearts" else ENDING) | fields)


def test_tricks_that_nobody_is_given_score_for_nobody():
    end = walk(position("hearts", **TWO_TRICKS, jack_of_diamonds=-10), 1)[-1]
    result = end.results[-1]
    assert (sum(result.points), sum(result.tricks), result.jack_taker) == (4, 2, None)


def test_a_position_may_wait_only_for_the_choice_of_a_moon():
    taken = ["", FRENCH.cards(FRENCH), "", ""]
    state = position("hearts", hands=[""] * 4, turn=1, taken=taken, moon="choice", sun=True)
    assert apply(state, "moon subtract").scores == (0, -52, 0, 0)


def test_a_card_of_the_first_trick_counts_in_its_players_declaration():
    rest = SPANISH.cards(SPANISH) - "1o 2o 3o 4o 5o 6o 7o 4c 5c 6c"
    hands = ["1o 2o 4o 5o 6o 7o 4c 5c 6c", *[list(rest)[at::3] for at in range(3)]]
    state = position("terceti", hands=hands, turn=1, trick="3o")
    while not state.calling:
        state = apply(state, legal_actions(state)[0])
    state = apply(state, "declare", 0)
    assert [each.describe() for each in state.declarations[0]] == ["politana of oros"]
    assert engine.sample_state(view(state, 1)).declarations == state.declarations


@pytest.mark.parametrize(
    ("game", "unknown", "fields"),
    [
        ("hearts", "2C 3C 2H 3H 2S 3S", {"voids": ["", "C", "H", ""], "hands": ["AC AD"]}),
        (
            "terceti",
            "3o 3c 2o 4o 5o 6o",
            {"declarations": ["", "tercet 3", "", ""], "hands": ["4b 5b"]},
        ),
        (
            "terceti",
            "3o 3c 3e 2o 1o 6o",
            {"declarations": ["", "tercet 3", "", ""], "hands": ["4b 5b"]},
        ),
    ],
)
def test_unknown_cards_and_samples_are_uniform_among_the_deals_that_fit(game, unknown, fields):
    pack, own = FRENCH if game == "hearts" else SPANISH, fields["hands"][0]
    fields = fields | {"turn": 0, "played": pack.cards(pack) - unknown - own}
    fitting = set()
    for a, b, c, d, e, f in itertools.permutations(unknown.split()):
        if a < b and c < d and e < f:
            with contextlib.suppress(CardRulesError):
                hands = [own, [a, b], [c, d], [e, f]]
                fitting.add(position(game, **fields | {"hands": hands}).hands)
    assert 10 < len(fitting) < 90
    fields["hands"], draws = [own, *["?? ??"] * 3], 8 * len(fitting)
    sampler = engine.Sampler(view(position(game, **fields), 0), 1)
    for draw in lambda seed: position(game, **fields, seed=seed), lambda _: sampler.draw():
        counts = collections.Counter(draw(seed).hands for seed in range(draws))
        assert set(counts) <= fitting
        assert sum((count - 8) ** 2 / 8 for count in map(counts.__getitem__, fitting)) < 1.8 * len(
            fitting
        )


@pytest.mark.parametrize("game", FIELDS)
def test_the_rest_of_the_library_takes_a_position(game):
    state = in_play(random_states(game, 4))[-14]
    hands = [
        hand if seat == state.turn else "?? " * len(hand) for seat, hand in enumerate(state.hands)
    ]
    start = copy_of(state, hands=hands, seed=1)
    assert bots.Search(5, seed=1)(view(start, start.turn)) in legal_actions(state)
    states = walk(start, 1, deals=2)
    for each in states[0], states[5], states[14], states[-1]:
        seen = view(each, 1)
        assert cardrules.View.from_dict(seen.to_dict()) == seen
        assert records.loads(records.dumps(each)) == each
        assert seen._repr_svg_().startswith("<svg")
