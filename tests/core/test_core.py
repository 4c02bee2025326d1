import copy
import itertools
import json
import pickle
import string
import subprocess
import sys
from pathlib import Path

import first_whist as whist
import list_api
import pytest
from hypothesis import given, strategies as st
from playing import GAMES, random_states, walk

import cardrules
from cardrules import (
    CardRulesError,
    IllegalAction,
    NotationError,
    apply,
    core,
    hearts,
    legal_actions,
    next_deal,
    phom,
    samloc,
    terceti,
    view,
    why_illegal,
)
from cardrules.core import _registry

DATA = Path(__file__).parents[1] / "data"
STATE = hearts.new_game(seed=7, after_pass=True)
END = walk(STATE, 0)[-1]


def test_a_game_is_found_by_any_spelling_of_its_name_and_preset():
    state = cardrules.new_game(" Sâm lốc", "TRADITIONAL ", seed=1)
    assert state == samloc.new_game(samloc.PRESETS["traditional"], seed="1")
    with pytest.raises(CardRulesError, match="did you mean 'hearts'"):
        cardrules.new_game("heart")
    with pytest.raises(CardRulesError, match="expected one of default, classic, omnibus"):
        hearts.new_game("zzz")
    with pytest.raises(TypeError, match="did you mean 'scores'"):
        cardrules.new_game("hearts", score=[0] * 4)
    with pytest.raises(TypeError):
        hearts.PRESETS["mine"] = hearts.Rules()


@pytest.mark.parametrize(
    "call",
    [
        lambda: cardrules.new_game(7),
        lambda: hearts.new_game(phom.Rules()),
        lambda: hearts.new_game(hands="2C"),
        lambda: hearts.new_game(scores=[0, 0, 0, 0.5]),
        lambda: hearts.Rules(moon=1),
        lambda: hearts.Rules(open_any_club=1),
        lambda: legal_actions("state"),
        lambda: legal_actions(STATE, True),
        lambda: apply(None, "deal"),
        lambda: apply(STATE, 7),
        lambda: apply(END, None),
        lambda: apply(STATE, "2C", "0"),
        lambda: apply(STATE, "2C", False),
        lambda: why_illegal(STATE.hands, "2C"),
        lambda: next_deal(7),
        lambda: next_deal(END, stock="2C"),
        lambda: view(STATE, 1.0),
        lambda: view(STATE),
        lambda: cardrules.events(STATE, 0, since="1"),
    ],
)
def test_a_wrong_type_is_a_type_error(call):
    with pytest.raises(TypeError):
        call()


def test_a_subclass_of_text_is_read_as_text():
    class Text(str):
        pass

    assert apply(STATE, Text("2C")) == apply(STATE, "2C")


@pytest.mark.parametrize("action", [7, None, b"2C", ("play", "2C")])
def test_what_is_no_action_is_named(action):
    with pytest.raises(TypeError, match="action must be an action or its text"):
        apply(STATE, action)


def test_a_state_is_wanted_even_with_a_ready_action():
    with pytest.raises(TypeError, match=r"(?i)state"):
        apply(view(STATE, 0), hearts.Play("2C"))


def test_seats():
    class Seat:
        def __index__(self):
            return STATE.turn

    assert apply(STATE, "2C", Seat()) == apply(STATE, "2C", seat=STATE.turn) == apply(STATE, "2C")
    assert legal_actions(STATE, Seat()) == legal_actions(STATE)
    assert type(view(STATE, Seat()).seat) is int
    assert legal_actions(STATE, None) == legal_actions(END, None) == ()
    assert why_illegal(END, "deal", None).code == "spectator"
    for seat in (-1, 4, 10**500):
        assert why_illegal(STATE, "2C", seat).code == "no_such_seat"
        for call in (legal_actions, view):
            with pytest.raises(CardRulesError, match="from 0 to 3"):
                call(STATE, seat)


def test_between_deals():
    assert why_illegal(STATE, "deal").code == "deal_not_over"
    assert why_illegal(END, "2C").code == "deal_over"
    assert next_deal(END) == apply(END, "deal", 3)
    assert next_deal(END).hands == hearts.new_game(seed=7, deal_number=2).hands
    stacked = next_deal(END, STATE.hands, after_pass=True)
    assert (stacked.hands, stacked.scores, stacked.deal_number) == (STATE.hands, END.scores, 2)
    over = random_states("phom", 1)[-1]
    assert why_illegal(over, "deal").code == "match_over"
    for state, code in ((STATE, "deal_not_over"), (over, "match_over")):
        with pytest.raises(IllegalAction) as caught:
            next_deal(state)
        assert caught.value.code == code


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("plya 2C", "did you mean 'play'"),
        ("draw", "unknown action 'draw'"),
        ("play 2X", "'2x' is not a card"),
        ("queen of spades king", "'king' in"),
        ("0 play 2C", "cannot read"),
        ("deal 2C", "nothing may follow"),
        ("deal ??", "nothing may follow"),
        ("pass ?? ?? ??", "only in a record"),
        ("2C " * 400, "at most 1000"),
    ],
)
def test_unreadable_actions(text, cause):
    for call in (apply, why_illegal):
        with pytest.raises(NotationError, match=cause):
            call(STATE, text)


def test_lenient_actions():
    for text in ("2C", " PLAY  2♣ ", "play: c2", "two of clubs", "play2c"):
        assert apply(STATE, text) == apply(STATE, hearts.Play("2C"))
    state = phom.new_game(seed=1)
    assert [why_illegal(state, text).code for text in ("Ù", "ù khan")] == ["no_u", "no_u_khan"]
    with pytest.raises(NotationError, match="unknown action"):
        apply(state, "2C")
    assert why_illegal(STATE, "pass 2C 2C KD").code == "card_repeated"
    assert why_illegal(STATE, phom.Draw()).code == "unknown_action"


words = st.sampled_from(
    [
        "play",
        "pass",
        "meld",
        "layoff",
        "on",
        "ask",
        "moon",
        "cercar",
        "ù",
        "??",
        "2C",
        "10h",
        "5o",
        "1",
        ",",
        "♠",
        "''",
    ]
)


@given(st.sampled_from(GAMES), st.text(max_size=20) | st.lists(words, max_size=5).map(" ".join))
def test_any_text_is_applied_or_refused_with_our_own_error(game, text):
    state = cardrules.new_game(game, seed=1)
    try:
        after = apply(state, text)
    except (NotationError, IllegalAction) as error:
        assert str(error).isprintable()  # noqa: PT017
    else:
        assert after.history[-1][1] in legal_actions(state)


def test_actions_work_with_match():
    match legal_actions(STATE)[0]:
        case hearts.Play(card):
            assert str(card) == "2C"
        case _:
            pytest.fail("no match")


def test_violations_and_errors():
    state = apply(STATE, "2C")
    wrong = next(card for card in state.hands[state.turn] if card.suit != "clubs")
    with pytest.raises(IllegalAction) as caught:
        apply(state, hearts.Play(wrong))
    error, sentence = (
        pickle.loads(pickle.dumps(caught.value)),
        f"seat {state.turn} must follow clubs",
    )
    assert isinstance(error, CardRulesError)
    assert isinstance(error, ValueError)
    assert (str(error), error.violation) == (sentence, caught.value.violation)
    assert repr(error.violation) == f"<Violation must_follow_suit: {sentence}>"
    assert error.violation.to_dict("ca") == {
        "code": "must_follow_suit",
        "params": {"seat": state.turn, "suit": "clubs"},
        "message": f"el jugador {state.turn} ha de servir trèvols",
    }
    assert pickle.loads(pickle.dumps(NotationError("why"))).args == ("why",)


def fields_in(sentence):
    return {name for _, name, _, _ in string.Formatter().parse(sentence) if name}


def test_every_code_is_distinct_and_has_each_translation_with_the_same_fields():
    homes = list_api.refusals().values()
    codes = [code for found in homes for code in {refusal.code for refusal in found}]
    codes.remove("deal_over")  # which records also say of a stop that comes too late
    assert len(set(codes)) == len(codes) > 50
    for refusal in itertools.chain(*homes):
        assert len({refusal.en, refusal.vi, refusal.ca, ""}) == 4, refusal.code
        assert fields_in(refusal.en) == fields_in(refusal.vi) == fields_in(refusal.ca)


def test_every_event_has_each_translation_with_the_same_fields():
    modules = (cardrules, hearts, terceti, phom, samloc)
    kinds = [getattr(module, name) for module in modules for name in module.__all__]
    events = [k for k in kinds if isinstance(k, type) and cardrules.Event in k.__bases__]
    assert len(events) > 25
    for phrase in (event.phrase for event in events if event is not cardrules.Paid):
        assert len({phrase.en, phrase.vi, phrase.ca, ""}) == 4
        assert fields_in(phrase.en) == fields_in(phrase.vi) == fields_in(phrase.ca)


def test_events_as_data():
    event = cardrules.events(apply(STATE, "2C"), None, since=0)[0]
    assert event == cardrules.CardPlayed(1, STATE.turn, cardrules.cards.FRENCH.card("2C"))
    assert str(event) == f"seat {STATE.turn} plays the 2 of clubs"
    assert event.to_dict("vi") == {
        "type": "card_played",
        "ply": 1,
        "seat": STATE.turn,
        "card": "2C",
        "message": f"nhà {STATE.turn} đánh 2 tép",
    }


@pytest.mark.parametrize("game", GAMES)
def test_a_state_prints_every_hand_and_a_view_only_its_own(game):
    states = random_states(game, 3)
    state = states[5]
    for seat, hand in enumerate(state.hands):
        assert all(str(card) in str(state).split() for card in hand)
        assert all((str(card) in str(view(state, 0)).split()) == (seat == 0) for card in hand)
    assert repr(state).startswith(f"<{game} state deal=1 ply=5 turn={state.turn} ")
    assert "to act" not in str(states[-1])
    assert state._repr_svg_() != view(state, 0)._repr_svg_()
    assert state != "a state"


def test_a_state_is_its_own_copy():
    assert copy.copy(STATE) is copy.deepcopy(STATE) is STATE


def test_a_long_match_pickles_and_is_freed_without_recursing():
    state = samloc.new_game(samloc.Rules(players=2, max_deals=None), seed=1)
    while state.deal_number < 1500:
        state = apply(state, legal_actions(state)[-1])
    twin = pickle.loads(pickle.dumps(state))
    assert (twin, twin.ply, len(twin.results)) == (state, state.ply, 1499)


def count_moves(state, depth):
    if depth == 0 or state.is_deal_over:
        return 1
    return sum(count_moves(apply(state, action), depth - 1) for action in legal_actions(state))


@pytest.mark.parametrize("case", json.loads((DATA / "move_counts.json").read_text()), ids=str)
def test_move_counts_to_a_fixed_depth(case):
    state = cardrules.new_game(case["game"], case["preset"], seed=case["seed"], **case["fields"])
    assert count_moves(state, case["depth"]) == case["count"]


def test_a_game_of_ones_own_cannot_take_a_built_in_name():
    class Impostor(whist.Whist):
        name = "hearts"

    with pytest.raises(CardRulesError, match="already a game named 'hearts'"):
        core.register(Impostor())


@pytest.fixture
def registry(monkeypatch):
    monkeypatch.setattr(_registry, "_games", dict(_registry._games))
    monkeypatch.setattr(_registry, "_built_in", dict(_registry._built_in))
    return _registry


def test_a_game_needs_no_view_or_picture_of_its_own(registry):
    class Plain(whist.Whist):
        name = "plain"
        spots = core.Game.spots

    core.register(Plain())
    state = cardrules.new_game("plain", seed=1)
    assert isinstance(view(state, 0), cardrules.View)
    assert str(state.hands[0]).split()[0] in str(view(state, 0))


def test_dir_lists_every_public_name():
    assert set(cardrules.__all__) <= set(dir(cardrules))


def test_the_library_loads_only_what_is_asked_for():
    code = (
        "import sys, cardrules; assert 'cardrules.hearts' not in sys.modules;"
        "assert 'hearts' in dir(cardrules) and not hasattr(cardrules, 'poker');"
        "cardrules.new_game('terceti'); from cardrules import *; import cardrules.cli;"
        "print({'rich', 'numpy', 'pyspiel', 'pettingzoo', 'mypy_extensions'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
