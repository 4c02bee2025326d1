"""What the kit's base classes do for a game that overrides nothing."""

import random

import pytest

import cardrules
from cardrules import apply, core, hearts, kit, legal_actions, view
from cardrules.cards import FRENCH, Dice


def a_deal():
    return hearts.new_game(seed=7, after_pass=True)


def bare_trick_state():
    setup = core.setup_of(a_deal())
    plays = kit.phase_of(a_deal()).duties.plays
    phase = kit.Phase(kit.Duties(plays, hearts.Play), setup.hands, 2)
    return kit.TrickState(None, 0, None, None, phase, setup)


def test_a_bare_trick_state_keeps_tricks():
    state = bare_trick_state()
    assert (state.leader, len(legal_actions(state))) == (2, 13)
    for card in ["3C", "4C", "8C", "5C"]:
        state = apply(state, card)
    assert (type(state), state.leader, len(state.tricks)) == (kit.TrickState, 0, 1)


def test_a_bare_phase_has_no_calls():
    state = bare_trick_state()
    phase = kit.phase_of(state)
    assert phase.calls(state, 2) == ()
    assert cardrules.why_illegal(state, "moon add").code == "unknown_action"
    assert phase.why_no_card(2).code == "calls_first"
    assert phase.duties.own_reason(2, FRENCH.card("3C"), True, True).code == "card_not_playable"


def test_a_bare_policy_takes_the_first_action_and_weighs_them_all():
    state, policy = apply(a_deal(), "2C"), kit.Policy()
    legal = legal_actions(state)
    assert (policy.choose(state, 2), policy.candidates(state, 2)) == (legal[0], legal)
    assert policy.play_on(state, Dice(1)).history[-1][1] in legal
    assert policy.caution(state) == 0


def test_rules_of_thumb_that_break_the_rules_are_told():
    class Revoking(kit.Policy):
        def choose(self, state, seat):
            return hearts.Play("3D")

    with pytest.raises(AssertionError, match="illegal action: seat 2 must follow clubs"):
        kit.by_thumb(Revoking(), apply(a_deal(), "2C"))


@pytest.mark.parametrize("seat", [0, 3, None])
def test_bare_notes_hide_what_is_face_down(seat):
    state, rng = cardrules.new_game("hearts", seed=1), random.Random(1)
    for _ in range(9):
        state = apply(state, rng.choice(legal_actions(state)))
    assert core.Notes(state, seat).history == view(state, seat).history != state.history
