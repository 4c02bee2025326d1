"""What a view offers a screen and a wire: selections, sorted hands, names and brief data."""

import functools
import inspect
import json
import pickle
import random
import re

import pytest
from playing import CARD, GAMES, random_states, rules_of

import cardrules
from cardrules import CardRulesError, NotationError, apply, hearts, read_action, samloc, view
from cardrules.core._registry import find_game

NAMES = ["Lan", "Àngel", "{seat}", "<b>"]
A_NUMBERED_SEAT = re.compile(r"\b(seats?|nhà|jugadors?|parella) \d(?![♣♦♥♠0])")


@functools.cache
def deal_of(game):
    return random_states(game, 3)


def some_views(game):
    states = deal_of(game)
    return [view(state, state.turn) for state in (*states[::9], states[-1])]


def messages(data):
    return re.findall(r'"message": "((?:[^"\\]|\\.)*)"', json.dumps(data, ensure_ascii=False))


def unworded(data):
    return json.loads(json.dumps(data), object_hook=lambda entry: entry | {"message": None})


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["en", "vi", "ca"])
def test_names_change_every_sentence_about_a_seat_and_nothing_else(game, language):
    for seen in some_views(game)[1::2] + some_views(game)[-1:]:
        named, numbered = seen.to_dict(language, names=NAMES), seen.to_dict(language)
        assert unworded(named) == unworded(seen.to_dict())
        for with_name, with_number in zip(messages(named), messages(numbered), strict=True):
            assert not A_NUMBERED_SEAT.search(with_name)
            assert (with_name != with_number) == bool(A_NUMBERED_SEAT.search(with_number))
            assert language == "en" or not CARD.search(with_name)


@pytest.mark.parametrize("game", GAMES)
def test_a_brief_view_lacks_only_what_grows(game):
    endless = {} if game in ("hearts", "terceti") else {"max_deals": None}
    states = random_states(game, 1, rules_of(game, **endless), deals=2)
    for state in (states[0], states[-2], states[-1]):
        for seen in (view(state, 1), pickle.loads(pickle.dumps(view(state, 1)))):
            brief, whole = seen.to_dict("vi", brief=True), seen.to_dict("vi")
            del whole["events"], whole["history"], whole["results"][:-1]
            assert brief == whole
    assert [result["deal_number"] for result in brief["results"]] == [2]


@pytest.mark.parametrize("game", GAMES)
def test_rules_and_results_give_their_data(game):
    for rules in find_game(game).presets.values():
        assert type(rules)(**json.loads(json.dumps(rules.to_dict()))) == rules
    end = deal_of(game)[-1]
    data = json.loads(json.dumps(end.results[-1].to_dict()))
    assert data["points"] == list(end.results[-1].points)
    assert [data] == view(end, None).to_dict()["results"]


@pytest.mark.parametrize("game", GAMES)
def test_an_action_is_read_with_no_state_and_has_cards_and_words(game):
    for seen in some_views(game):
        for action in seen.legal_actions[:12]:
            assert read_action(game, str(action)) == action
            named = CARD.findall(str(action).partition(" on ")[0])
            assert sorted(map(str, action.cards)) == sorted(named)
            for language in ("vi", "ca"):
                words = action.describe(language, names=NAMES)
                assert not CARD.search(words)
                assert not A_NUMBERED_SEAT.search(words)


def test_text_that_is_no_action_is_refused():
    assert read_action("Phỏm", " Discard 7♥") == cardrules.phom.Discard("7H")
    for text in ("fold", "", "pass ?? ?? ??", "play 2C 3C"):
        with pytest.raises(NotationError):
            read_action("hearts", text)
    with pytest.raises(TypeError, match="text"):
        read_action("hearts", None)
    with pytest.raises(CardRulesError, match="unknown game"):
        read_action("bridge", "pass")


@pytest.mark.parametrize("game", GAMES)
def test_a_selection_agrees_with_the_legal_actions(game):
    dice = random.Random(1)
    for seen in some_views(game):
        hand, legal = list(seen.hand), seen.legal_actions
        aim = list(dice.choice(legal).cards) if legal else []
        for taps in (aim[::-1], aim[1:], dice.sample(hand, min(2, len(hand))), hand[:1]):
            addable, actions, reason = seen.select(taps)
            assert actions == tuple(action for action in legal if set(action.cards) == set(taps))
            wider = [action.cards for action in legal if set(action.cards) >= set(taps)]
            assert set(addable) == {card for cards in wider for card in cards} - set(taps)
            assert (reason is None) == bool(actions or not taps)


def test_a_selection_says_why_not():
    state = hearts.new_game(seed=7, after_pass=True)
    seen = view(apply(state, "play 2C"), 2)
    assert seen.select("KC").actions == (hearts.Play("KC"),)
    for cards, code in [
        ("3D", "must_follow_suit"),
        ("2C", "card_not_held"),
        ("3C KC", "no_action_with_cards"),
        ("3C 3D", "must_follow_suit"),
    ]:
        assert seen.select(cards).reason.code == code
    assert view(state, 2).select("3C").reason.code == "not_your_turn"
    assert view(state, None).select("3C").reason.code == "spectator"
    with pytest.raises(NotationError):
        seen.select("1o")


def test_a_straight_can_be_tapped_from_its_middle():
    hands = ["3S 4D 5H 6H 8C 8D JS QS KD 2H", "3C 3D 4C 7C 7D 9C 9D TC JC AC"]
    state = samloc.new_game(players=2, hands=hands, leader=0, seed=1)
    seen = view(apply(apply(state, "pass"), "pass"), 0)
    assert " ".join(map(str, seen.sorted_hand)) == hands[0]
    assert seen.select("5H").addable == seen.hand.pack.cards("3S 4D 6H")
    assert seen.select("5H 3S").reason.code == "not_a_combination"
    assert seen.select("5H 3S 4D").actions == (samloc.Play("3S 4D 5H"),)


@pytest.mark.parametrize("game", GAMES)
def test_the_sorted_hand_is_the_hand(game):
    for seen in some_views(game):
        assert sorted(seen.sorted_hand, key=str) == sorted(seen.hand, key=str)
    assert view(deal_of(game)[0], None).sorted_hand == ()


@pytest.mark.parametrize("game", GAMES)
def test_the_unseen_cards_are_those_that_the_seat_has_never_had_before_it(game):
    states = deal_of(game)
    for seat in (1, None):
        unseen = set(find_game(game).pack)
        for state in states:
            if seat is not None:
                unseen -= set(state.hands[seat])
            if state.history and not str(state.history[-1][1]).startswith("pass"):
                unseen -= set(state.history[-1][1].cards)
            if state.is_deal_over and game in ("phom", "samloc"):
                unseen -= {card for hand in state.hands for card in hand}
            assert set(view(state, seat).unseen) == unseen
    copy = pickle.loads(pickle.dumps(view(states[9], 1)))
    assert copy.unseen == view(states[9], 1).unseen
    assert "unseen" not in copy.to_dict()


def test_a_card_left_out_of_the_pack_is_not_unseen():
    assert len(view(hearts.new_game(players=5, seed=1), None).unseen) == 50


def test_a_view_has_no_other_attribute_and_equals_nothing_else():
    seen = some_views("hearts")[0]
    assert not hasattr(seen, "hands")
    assert seen != seen.to_dict()


def test_views_violations_and_the_default_seat_have_names_and_hashes():
    state = hearts.new_game(seed=7, after_pass=True)
    spectator = view(state, None)
    assert repr(spectator) == "<hearts view of a spectator ply=0 turn=1 hand=''>"
    reasons = {cardrules.why_illegal(spectator, card) for card in ("2C", "3C")}
    assert [reason.code for reason in reasons] == ["spectator"]
    assert repr(inspect.signature(apply).parameters["seat"].default) == "turn"
    assert inspect.getdoc(cardrules.Action.cards).startswith("The cards that the action takes")


def test_finished_deals_have_one_key_for_the_same_points():
    end = deal_of("hearts")[-1]
    twin = cardrules.engine.sample_state(view(end, None), 1)
    assert end.key == twin.key != random_states("hearts", 4)[-1].key
