"""Views and keys of Sâm lốc."""

import itertools
import pickle
import random

import pytest
from samloc_deals import (
    DRAGON,
    FOUR_PAIRS,
    NINES,
    ODDMENTS,
    SEVENS,
    calling,
    deal,
    mixed_deal,
    passes,
    played_out,
)
from stacked_deals import run

from cardrules import View, apply, events, legal_actions, samloc, view, why_illegal
from cardrules.engine import Sampler, info_key

SHARED = [name for name in view(deal("", ""), 0).to_dict() if hasattr(samloc.State, name)]


@pytest.mark.parametrize("seed", range(12))
def test_a_view_has_the_state_s_public_fields_and_no_draw_changes_it(seed):
    rng = random.Random(seed)
    states = played_out(mixed_deal(rng), rng)
    for state in [*states[::7], states[-1]]:
        seat = rng.choice([None, *range(state.rules.players)])
        seen = view(state, seat)
        assert [getattr(seen, name) for name in SHARED] == [getattr(state, name) for name in SHARED]
        assert [e.to_dict() for e in seen.events] == [e.to_dict() for e in events(state, seat)]
        for copy in pickle.loads(pickle.dumps(seen)), View.from_dict(seen.to_dict("vi")):
            sample = Sampler(copy, seed).draw()
            assert view(sample, seat).to_dict("vi") == seen.to_dict("vi")
            assert info_key(sample, seat) == info_key(state, seat)
        for _, action in rng.choices(states[-1].history, k=3):
            assert why_illegal(seen, action) == why_illegal(state, action, seat)


def test_info_keys_are_equal_exactly_when_views_are():
    low, high = ODDMENTS
    other = high.replace("AC", "AS")
    firsts = [
        calling(*hands, **start)
        for hands in ([low, high], [low, other], [DRAGON, high], [DRAGON, other], [high, DRAGON])
        for start in ({}, {"opening": True}, {"leader": None}, {"instant_wins": True})
    ]
    states = list(firsts)
    for state in firsts:
        for script in "1: pass", "1: pass, 0: pass", "1: sam", f"0: sam, {DRAGON}":
            if state.is_calling and (DRAGON not in script or "QS" in state.hands[0]):
                states.append(run(state, script))
    for seat in 0, None:
        seen = [(info_key(state, seat), repr(view(state, seat).to_dict())) for state in states]
        assert len(set(seen)) == len(dict(seen)) == len({data for _, data in seen}) < len(states)


def test_the_order_of_the_calls_and_the_passes_before_a_free_chop_are_seen():
    first = calling("2S", "", "", FOUR_PAIRS)
    scripts = [
        f"{calls}, 2S, {waited}3: {FOUR_PAIRS}"
        for calls in ("pass, pass, pass, pass", "1: pass, pass, pass, pass", "sam")
        for waited in ("", "pass, ", "pass, pass, ")
    ]
    ends = [run(first, script) for script in scripts]
    assert len({info_key(state, 0) for state in ends}) == len(ends)
    assert [view(state, 0).history for state in ends] == [state.history for state in ends]


def future(state, depth):
    """Return every way on from a state, so many actions deep."""
    if state.is_deal_over or not depth:
        return state.payoffs
    seats = range(state.rules.players)
    moves = [(seat, action) for seat in seats for action in legal_actions(state, seat)]
    return [(seat, action, future(apply(state, action, seat), depth - 1)) for seat, action in moves]


def test_states_with_equal_keys_have_equal_futures():
    runs = "3S 4S 5S 6S 7S 8S 9S", "3C 4C 5C 6C 7C 8C 9C"
    options = {"last_card_duty": True, "suits_rank": False}
    first = deal(f"{runs[0]} JS JH KS", f"{runs[1]} TD QD 2H", **options)
    layer, by_key = [run(first, f"{runs[0]}, pass")], {}
    for _ in range(6):
        moves = [(s, a) for s in layer if not s.is_deal_over for a in legal_actions(s)]
        layer = [apply(s, a) for s, a in moves if len(a.cards & runs[1]) in (0, 7)]
        for state in layer:
            by_key.setdefault(state.key, []).append(state)
    twins = [states for states in by_key.values() if len(states) > 1]
    assert len(twins) > 10
    for states in twins:
        assert future(states[0], 2) == future(states[-1], 2)


class TestStateKeys:
    def test_the_seed_the_scores_and_runs_of_cong_do_not_count(self):
        one = samloc.new_game(players=2, hands=ODDMENTS, seed=1, leader=0)
        other = samloc.new_game(
            players=2, hands=ODDMENTS, seed=2, leader=0, scores=[5, 1], cong_streaks=[0, 1]
        )
        assert one.key == other.key
        assert run(passes(one), "3C").key == run(passes(other), "3C").key

    def test_all_that_bears_on_the_deal_counts(self):
        state, opening = calling(*ODDMENTS), calling(*ODDMENTS, leader=None)
        states = [state, opening, passes(state), passes(opening), run(state, "1: pass")]
        states += [run(state, "sam"), run(state, "sam, 3C"), run(passes(state), "3C")]
        assert all(one.key != other.key for one, other in itertools.combinations(states, 2))

    @pytest.mark.parametrize(("options", "equal"), [({}, False), ({"chop_stake": 0}, True)])
    def test_chops_count_if_they_are_paid(self, options, equal):
        state = deal("2S 3S", f"{SEVENS} 4S", NINES, **options)
        chopped = run(state, f"3S, 4S, pass, 2S, {SEVENS}")
        led = run(state, f"2S, pass, pass, 3S, 4S, pass, pass, {SEVENS}")
        assert chopped.hands == led.hands
        assert (passes(chopped).key == passes(led).key) is equal
