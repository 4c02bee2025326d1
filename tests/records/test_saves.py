"""Saves of only the latest deals, and of tables that change."""

import json

import pytest
from playing import GAMES, random_states, rules_of, walk

from cardrules import CardRulesError, apply, end_match, reseat
from cardrules.records import dumps, loads, validate


def sitting(game, deals):
    rules = "default" if game == "terceti" else rules_of(game, max_deals=None)
    return random_states(game, 6, rules, deals)


def same(twin, state):
    return twin == state and (twin.ply, twin.deal_number) == (state.ply, state.deal_number)


@pytest.mark.parametrize("game", GAMES)
def test_the_latest_deals_load_to_an_equal_state(game):
    states = sitting(game, 3)
    for state in [*states[::17], states[-1]]:
        for count in (1, 2):
            text = dumps(state, last_deals=count)
            assert len(json.loads(text)["deals"]) == min(count, state.deal_number)
            assert same(loads(text), state)
    twin = loads(dumps(states[-1], last_deals=1))
    assert same(loads(dumps(apply(twin, "deal"))), apply(states[-1], "deal"))
    assert dumps(states[-1], last_deals=9) == dumps(states[-1])
    assert validate(dumps(states[-1], last_deals=1, seat=0)).ok


def test_the_number_of_deals_must_be_one_or_more():
    state = sitting("hearts", 1)[0]
    with pytest.raises(CardRulesError, match="last_deals must be at least 1"):
        dumps(state, last_deals=0)
    with pytest.raises(TypeError, match="last_deals"):
        dumps(state, last_deals=True)


@pytest.mark.parametrize("game", ["phom", "samloc"])
@pytest.mark.parametrize("seats", [[0, None, 2], [3, 1], [None, 2, 1, 0]], ids=str)
def test_a_new_tables_record_begins_at_its_first_deal(game, seats):
    first = reseat(sitting(game, 2)[-1], seats)
    states = walk(first, 1, deals=len(first.results) + 2)
    for state in (first, states[-1], end_match(states[-1])):
        record = json.loads(dumps(state))
        assert (record["start"]["deal_number"], record["first_ply"]) == (3, first.ply)
        assert same(loads(record), state)
        assert same(loads(dumps(state, last_deals=1)), state)
        assert validate(dumps(state, seat=0)).ok


@pytest.mark.parametrize("game", ["hearts", "phom", "samloc"])
@pytest.mark.parametrize("deals", [1, 2])
def test_a_sitting_that_was_ended_saves_as_over(game, deals):
    end = end_match(sitting(game, deals)[-1])
    for text in (dumps(end), dumps(end, last_deals=1)):
        twin = loads(text)
        assert same(twin, end)
        assert twin.winners == end.winners != ()
