"""Positions with no past, in records and as data."""

import json
import pickle

import briscola
import jsonschema
import oh_hell
import pytest
import spades
from playing import CARD, GAMES, random_states, rules_of, walk
from recorded import RECORD_SCHEMA, blind, saved, where

import cardrules
from cardrules import CardRulesError, View, apply, engine, position, stop_deal, view
from cardrules.cards import SPANISH
from cardrules.core import find_game
from cardrules.core._positions import position_fields
from cardrules.records import dumps, loads, validate

OWN = [module.__name__ for module in (briscola, oh_hell, spades)]
ALL = [game for game in [*GAMES, *OWN] if find_game(game)._position_type]
ENDING = {"hands": ["2C AH", "3C 4D", "4C 5D", "5C 6D"], "position": {"turn": 0}}


def taken_up(game, seed, share=0.6):
    """A position copied from a played state, so far through its deal."""
    rules = rules_of(game, max_deals=None) if game in ("phom", "samloc") else "default"
    states = random_states(game, seed, rules)
    in_play = [state for state in states[:-1] if state._table.gone and len(state.waiting) == 1]
    in_play = [state for state in in_play if not state._table.awaited]
    state = in_play[int(share * len(in_play))]
    names = [*position_fields(find_game(game)), *["stock"] * find_game(game).has_stock]
    fields = {name: getattr(state, name) for name in names if hasattr(state, name)}
    fields.pop("hand_sizes", None)
    return position(game, state.rules, hands=state.hands, seed=seed, **fields)


def check_saves(first, seed):
    states = walk(first, seed, deals=2)
    end = next(state for state in states if state.is_deal_over)
    middle = states[states.index(end) // 2]
    assert loads(dumps(first)).previous is None
    for state in (first, middle, end, states[-1]):
        for twin in (loads(dumps(state)), pickle.loads(pickle.dumps(state))):
            assert (twin, twin.results, twin.ply) == (state, state.results, state.ply)
            assert view(twin, 0) == view(state, 0)
            assert dumps(twin) == dumps(state)
        assert validate(dumps(state)).verdict == "valid"
    assert loads(dumps(states[-1], last_deals=1)) == states[-1]
    for state in (first, middle, states[-1], stop_deal(middle)):
        for seat in (1, None):
            report = validate(dumps(state, seat=seat))
            assert report.ok, report
    assert loads(dumps(stop_deal(middle))) == stop_deal(middle)


def check_views(first, seed):
    states = walk(first, seed)
    for state in (first, states[len(states) // 2], states[-1], stop_deal(first)):
        for seat in (1, None):
            seen = view(state, seat)
            data = json.loads(json.dumps(seen.to_dict()))
            assert View.from_dict(data) == seen == pickle.loads(pickle.dumps(seen))
            assert not set(CARD.findall(dumps(state, seat=seat))) & set(map(str, seen.unseen))
            assert engine.info_key(engine.sample_state(seen, 1), seat) == engine.info_key(
                state, seat
            )
    return data


@pytest.mark.parametrize("game", ALL)
def test_a_position_saves_and_loads_and_a_seats_record_passes(game):
    check_saves(taken_up(game, 2), 2)
    if game in GAMES:
        jsonschema.validate(saved(taken_up(game, 2)), RECORD_SCHEMA)


@pytest.mark.parametrize("game", ALL)
def test_the_views_of_a_position_travel(game):
    jsonschema.validate(check_views(taken_up(game, 4), 4), cardrules.schema(game))


def test_positions_that_differ_only_on_the_table_have_different_keys():
    one = position("hearts", hands=ENDING["hands"], turn=0)
    other = position("hearts", hands=ENDING["hands"], turn=0, taken=["QS", "", "", ""])
    assert engine.info_key(one, 0) != engine.info_key(other, 0)


def test_a_view_of_a_position_that_cannot_be_is_refused():
    data = view(position("hearts", hands=ENDING["hands"], turn=0), 0).to_dict()
    for change in ({"turn": 9}, {"trick": ["2C"]}, {"hand_sizes": [2, 2]}, {"voids": []}):
        with pytest.raises(CardRulesError, match=r"view\.position"):
            View.from_dict(data | {"position": data["position"] | change})
    voids = [["clubs"], [], [], []]
    with pytest.raises(CardRulesError, match="no deal gives this view"):
        View.from_dict(data | {"position": data["position"] | {"voids": voids}})


def test_a_position_may_be_written_by_hand():
    report = blind("hearts", {**ENDING, "actions": ["2C"]}, seed=1)
    assert report.state == apply(position("hearts", hands=ENDING["hands"], turn=0, seed=1), "2C")
    revoke = blind("hearts", {**ENDING, "actions": ["2C", "4D"]})
    assert where(revoke) == ("invalid", 1, 2, 1, "must_follow_suit")


@pytest.mark.parametrize(
    ("change", "verdict", "words"),
    [
        ({"position": []}, "unreadable", "position must be an object"),
        ({"position": {}}, "unreadable", "turn"),
        ({"position": {"turn": 0, "trik": ""}}, "unreadable", "did you mean 'trick'"),
        ({"position": {"turn": 0, "trick": "ZZ"}}, "unreadable", "zz"),
        ({"position": {"turn": 0, "taken": ["2C", "", "", ""]}}, "invalid", "two places"),
        ({"position": {"turn": 0, "voids": ["C", "", "", ""]}}, "invalid", "cannot hold 2C"),
        ({"position": {"turn": 0, "hand_sizes": [3, 3, 3, 3]}}, "invalid", ""),
        ({"hands": None}, "unreadable", "hand_sizes"),
        ({"hands": ["2C", "3C"]}, "unreadable", "4 entries"),
        ({"seed": 1}, "unreadable", "not with a seed"),
    ],
    ids=str,
)
def test_a_bad_position_gets_a_verdict_that_names_the_cause(change, verdict, words):
    report = blind("hearts", ENDING | change)
    assert report.verdict == verdict
    assert words in report.message


def test_only_a_first_deal_may_be_a_position():
    report = blind("hearts", {"points": [13, 13, 0, 0]}, ENDING)
    assert where(report) == ("unreadable", 2, None, None, "bad_field")
    assert "only a record's first deal" in report.message


@pytest.mark.parametrize(
    ("actions", "place"),
    [
        ("0 2C, 1 4D, 2 4C, 3 5C, 3 6D, 0 AH, 1 3C", (2, "must_follow_suit")),
        ("0 2C, 2 4C", (2, "not_your_turn")),
        ("0 2C, 1 AH", (2, "card_not_held")),
        ("0 2C, 1 KS", (2, "card_not_held")),
        ("0 2C, 1 4D, 2 4C", (None, None)),
    ],
)
def test_a_seats_record_of_a_position_fails_on_proof(actions, place):
    record = json.loads(dumps(position("hearts", hands=ENDING["hands"], turn=0), seat=0))
    record["deals"][0]["actions"] = actions.split(", ")
    report = validate(record)
    assert (report.action, report.code) == place


def test_a_position_is_never_dealt_by_the_records_seed():
    record = json.loads(dumps(position("hearts", hands=ENDING["hands"], turn=0), seat=None))
    assert validate(record | {"seed": 1}).state is None
    record["deals"][0]["hands"] = ["2C ??", None, None, None]
    record["deals"][0]["position"]["voids"][0] = ["clubs"]
    assert validate(record).code == "impossible_deal"


def test_a_sample_gives_a_declarer_no_more_than_it_declared():
    hands, told = ["4o 5o 6o 7o 10o", *["?? " * 5] * 3], ["", "", "tercet of aces", ""]
    left = SPANISH.cards(SPANISH).of_suit("oros") | "1c 1e 1b 4c 5c 6c 7c 4e 5e 6e"
    played = SPANISH.cards(SPANISH) - left
    state = position("terceti", hands=hands, turn=0, played=played, declarations=told, seed=1)
    sampler = engine.Sampler(view(state, 0), 0)
    for hand in (sampler.draw().hands[2] for _ in range(300)):
        assert len(hand & "1o 1c 1e 1b") == 3
        assert not hand >= "1o 2o 3o"
