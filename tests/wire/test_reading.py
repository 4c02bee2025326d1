"""Views read back from JSON."""

import json
import random
import re

import cardrules_whist  # noqa: F401  (registers a fifth game)
import fuzz_views
import pytest
from hypothesis import given, settings, strategies as st
from playing import GAMES, games, random_states

import cardrules
from cardrules import CardRulesError, View, bots, engine, hearts, phom, view

NAMES = ["Lan", "{0} <b>", None, "Àngel", "Minh"]


def sent(seen, *language, **keywords):
    return json.loads(json.dumps(seen.to_dict(*language, **keywords)))


@pytest.mark.parametrize("game", [*GAMES, "whist"])
@settings(max_examples=max(settings().max_examples // 10, 5))
@given(data=st.data(), dice=st.randoms(use_true_random=False))
def test_a_view_comes_back_equal_from_any_language(game, data, dice):
    states = data.draw(games(game))
    for state in (states[len(states) // 3], dice.choice(states), states[-1]):
        seen = view(state, dice.choice([state.turn, None, *range(state.rules.players)]))
        language = dice.choice(["en", "vi", "ca"])
        back = View.from_dict(sent(seen, language, names=dice.choice([None, NAMES])))
        assert (type(back), back, hash(back)) == (type(seen), seen, hash(seen))
        assert back.to_dict("vi") == seen.to_dict("vi")
        assert not seen.legal_actions or bots.simple(back) == bots.simple(seen)


def test_a_changed_table_comes_back():
    between = random_states("phom", 1, phom.Rules(max_deals=None), deals=2)[-1]
    for state in (cardrules.reseat(between, [2, None, 0]), cardrules.end_match(between)):
        assert phom.View.from_dict(sent(view(state, 1))) == view(state, 1)


@pytest.fixture(scope="module")
def seen():
    """Seat 0 in the second deal of Hearts, with a trick and a half played."""
    state = next(s for s in random_states("hearts", 1, deals=2) if s.ply == 67)
    return view(state, 0)


def test_sentences_may_be_left_out_and_integers_written_as_decimals(seen):
    def strip(data):
        return {key: value for key, value in data.items() if key != "message"}

    data = json.loads(json.dumps(seen.to_dict()), object_hook=strip, parse_int=float)
    assert View.from_dict(data).to_dict() == seen.to_dict()


def test_a_brief_view_is_refused_with_the_reason(seen):
    with pytest.raises(CardRulesError, match=r"it is brief.*events and history.*brief=True"):
        View.from_dict(seen.to_dict(brief=True))


def test_a_games_class_reads_only_its_own_views(seen):
    with pytest.raises(CardRulesError, match="it is of Hearts"):
        phom.View.from_dict(seen.to_dict())
    assert hearts.View.from_dict(seen.to_dict()) == seen


@pytest.mark.parametrize("data", [None, [], "{}", 7])
@pytest.mark.parametrize("caught", [TypeError, CardRulesError])
def test_what_is_no_object_is_refused(data, caught):
    with pytest.raises(caught, match="must be the dict that to_dict gives"):
        View.from_dict(data)


GONE = object()
DEEP = []
for _ in range(5000):
    DEEP = [DEEP]


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("game", GONE, "view lacks the key 'game'"),
        ("game", 3, "view.game must be text, not 3"),
        ("game", "harts", "view.game: unknown game 'harts'; did you mean 'hearts'?"),
        ("game", "HEARTS", "view.game must be 'hearts'"),
        ("game", "phom", "view has an unknown key"),
        ("history", GONE, "view lacks the key 'history'"),
        ("colour", 1, "view has an unknown key 'colour'"),
        ("ply", "67", "view.ply must be an integer, not '67'"),
        ("ply", True, "view.ply must be an integer"),
        ("ply", 67.5, "view.ply must be an integer"),
        ("ply", 3, "view.ply must be at least 10"),
        ("seat", "0", "view.seat must be an integer"),
        ("seat", 4, "view.seat names seat 4, at a table of 4"),
        ("seat", None, "view.hand cannot have"),
        ("is_over", 0, "view.is_over must be true or false"),
        ("hand", "2C", "view.hand must be a list"),
        ("hand.0", "1o", "view.hand[0]: "),
        ("hand", ["2C", "2C"], "view.hand: 2C is named twice"),
        ("hand_sizes", [13], "view.hand_sizes must have 4 entries, not 1"),
        ("hand_sizes.1", -1, "view.hand_sizes cannot be"),
        ("direction", "up", "view.direction must be one of left, across, right, hold, not 'up'"),
        ("voids.0", ["oros"], "view.voids[0][0] must be one of clubs, diamonds"),
        ("history.0", [0], "view.history[0] must be a list of 2"),
        ("history.0.0", -1, "view.history names seat -1"),
        ("history.0.1", "fold", "view.history[0][1]: unknown action 'fold'"),
        ("history.0.1", "pass 2C 2C 3C", "view.history[0][1]: 2C is named twice"),
        ("events", [], "view.events must begin with the type 'dealt'"),
        ("events.1", 5, "view.events[1] must be an object"),
        ("events.1.type", "ate", "view.events[1] has an unknown type 'ate'"),
        ("events.1.type", [], "view.events[1] has an unknown type []"),
        ("rules.players", 9, "view.rules: players must be from 2 to 5, not 9"),
        ("rules.target", GONE, "view.rules lacks the key 'target'"),
        ("start.deal_number", 0, "view.start: deal_number must be at least 1"),
        ("results.0.points", [], "view.results[0].points must have 4 entries"),
        ("results.0.deal_number", 3, "view.results must be of the finished deals"),
        ("unplayable.0.1.code", None, "view.unplayable[0][1].code must be text"),
        pytest.param("unplayable.0.1.params", {"x": DEEP}, "nested too deeply", id="deep"),
        ("unplayable.0.1.code", "rude", "no deal gives this view: view.unplayable does not agree"),
        ("scores.0", 1000, "no deal gives this view: view.scores does not agree"),
        ("points_taken.0", 25, "no deal gives this view: view.points_taken does not agree"),
        ("history.5.1", "deal", "no deal gives this view: its cards and its history do not agree"),
        ("hand_sizes.1", 2, "no deal gives this view: view.hand_sizes does not agree"),
    ],
)
def test_bad_data_is_refused_with_its_place(seen, path, value, complaint):
    owner = data = sent(seen)
    *way, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in way:
        owner = owner[key]
    owner[last] = value
    if value is GONE:
        del owner[last]
    with pytest.raises(CardRulesError, match=f"^cannot read the view: .*{re.escape(complaint)}"):
        View.from_dict(data)


@pytest.mark.parametrize("game", GAMES)
def test_a_card_both_held_and_played_is_refused(game):
    state = random_states(game, 2)[14]
    seen = view(state, state.turn)
    data = sent(seen)
    _, last = next(step for step in reversed(seen.history) if step[1].cards)
    data["hand"][0] = str(next(iter(last.cards)))
    with pytest.raises(CardRulesError, match="no deal gives this view"):
        engine.sample_state(View.from_dict(data))


def test_damaged_data_is_read_truly_or_refused():
    dice = random.Random(1)
    real = fuzz_views.views("hearts", dice)
    damaged = [fuzz_views.damaged(*dice.sample(real, 2), dice) for _ in range(40)]
    assert {fuzz_views.outcome(data) for data in damaged} == {"read", "malformed", "no deal"}
