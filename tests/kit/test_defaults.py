"""What the kit's base classes do for a game that overrides nothing."""

from cardrules import apply, hearts, legal_actions
from cardrules.cards import FRENCH, Dice
from cardrules.kit._encoding import Encoding
from cardrules.kit._policy import Policy
from cardrules.kit._tricks import Tricks

STATE = apply(hearts.new_game(seed=7, after_pass=True), "2C")
TABLE, HAND = STATE._table, STATE.hands[2].mask


def test_bare_tricks_have_a_reason_for_any_card():
    assert Tricks.own_reason(TABLE, 2, FRENCH.card("3C")).code == "card_not_playable"


def test_a_bare_policy_takes_the_first_action_and_weighs_them_all():
    policy, legal = Policy(), legal_actions(STATE)
    assert (policy.choose(TABLE, 2, HAND), policy.candidates(TABLE, 2, HAND)) == (legal[0], legal)
    assert policy.play_on(TABLE, HAND, Dice(1)) in legal
    assert policy.caution(TABLE) == 0


def test_a_bare_encoding_leaves_the_actions_to_be_listed():
    encoding = Encoding(TABLE._terms.game, words=(), features={}, seat_features={})
    assert encoding.cards_open(TABLE, HAND, 0) == 0
