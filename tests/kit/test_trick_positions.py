"""Positions with no past, in Hearts and Terceti."""

import pickle
import random

import pytest
from hypothesis import given, settings, strategies as st
from playing import any_rules, random_states

from cardrules import apply, engine, legal_actions, position, view
from cardrules.core._plain import plain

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
@settings(max_examples=25, deadline=None, derandomize=True, phases=["generate"])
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
