"""Each quick way gives what the plain one does."""

import json
import random

import pytest
from playing import GAMES, random_states

import cardrules
from cardrules import IllegalAction, apply, engine, hearts, legal_actions, records
from cardrules.cards import FRENCH, Dice, _chance, masks
from cardrules.core import _action
from cardrules.hearts._actions import PLAYS
from cardrules.kit import _action_tables


@pytest.mark.skipif(cardrules.COMPILED, reason="compiled, there is only the one way")
def test_the_bit_tricks_of_the_compiled_build_agree_with_the_pure_one(monkeypatch):
    rng = random.Random(0)
    hands = [sum(card.mask for card in rng.sample(list(FRENCH), n % 53)) for n in range(300)]

    def answers():
        dice = Dice(0)
        return [(masks.count(h), masks.index_of(h), dice.pick(h), PLAYS.of(h)) for h in hands]

    pure = answers()
    for module in masks, _chance, _action_tables:
        monkeypatch.setattr(module, "IS_PURE", False)
    assert answers() == pure


@pytest.mark.parametrize("game", GAMES)
def test_an_action_that_was_listed_is_legal_only_for_its_seat_and_its_state(game):
    states = random_states(game, 3)
    state = next(s for s in states[len(states) // 2 :] if legal_actions(s)[-1].cards)
    action = legal_actions(state)[-1]
    after = apply(state, action)
    assert after == apply(state, str(action), state.turn)
    with pytest.raises(IllegalAction):
        apply(state, action, (state.turn + 1) % 4)
    legal_actions(after)
    with pytest.raises(IllegalAction):
        apply(after, action)


@pytest.mark.parametrize("rules", [{}, {"players": 3, "moon": "choice", "jack_of_diamonds": -10}])
def test_a_playout_of_hearts_is_the_deal_that_its_dice_would_play_move_by_move(rules):
    for seed in range(40):
        start = end = hearts.new_game(seed=seed, **rules)
        dice = Dice(seed, "playouts")
        while not end.is_deal_over:
            end = apply(end, end._table._random_move(end._hand, dice))
        assert engine.playouts(start, 1, seed) == end.payoffs


def test_a_record_played_in_place_gets_the_report_of_one_whose_past_is_kept():
    rng, codes = random.Random(0), set()
    for seed in range(120):
        record = json.loads(records.dumps(random_states("hearts", seed)[-1]))
        actions = record["deals"][0]["actions"]
        at, other = rng.sample(range(len(actions)), 2)
        seat, rest = actions[at].split(" ", 1)
        changes = [actions[other], f"{seat} {actions[other][2:]}", f"{seat} play ??", rest]
        actions[at] = changes[seed % 4]
        report = records.validate(json.dumps(record))
        assert report == records.validate(record)
        codes.add(report.code)
    assert codes >= {None, "not_your_turn", "card_not_held", "must_follow_suit"}


def test_only_so_many_short_texts_of_actions_are_kept(monkeypatch):
    monkeypatch.setattr(_action, "_MOST_KEPT", 3)
    read = _action.Notation(FRENCH, {"play": hearts.Play}, "play").read_action
    first, padded = read("2C"), "2C" + " " * 100
    assert (read("2C") is first, read(padded) is read(padded)) == (True, False)
    assert [str(read(card)) for card in ("3C", "4C", "5C")] == ["play 3C", "play 4C", "play 5C"]
    assert (read("2C") == first, read("2C") is first) == (True, False)
