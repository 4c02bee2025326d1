"""Deals that the table stops, and deals with a seed of their own."""

import copy
import json
import pickle

import jsonschema
import pytest
from playing import CARD, GAMES, random_states, rules_of, walk
from recorded import RECORD_SCHEMA, saved, where

import cardrules
from cardrules import (
    CardRulesError,
    IllegalAction,
    View,
    apply,
    end_match,
    engine,
    new_game,
    next_deal,
    reseat,
    stop_deal,
    view,
)
from cardrules.records import dumps, loads, validate

POINTS = {"hearts": (5, 0, 0, 1), "terceti": (2, 0, 2, 0)}
NOTE = "it was stopped, and the table set its points"


def endless(game):
    return "default" if game == "terceti" else rules_of(game, max_deals=None)


def points_for(game):
    return POINTS.get(game, (3, -3, 0, 0))


def in_progress(game):
    """States at the start, in the calls, in the play, and one action from the end."""
    states = random_states(game, 3, endless(game))
    return [states[0], states[2], states[len(states) // 2], states[-2]]


@pytest.mark.parametrize("game", GAMES)
def test_a_stop_ends_the_deal_and_the_match_goes_on(game):
    for state in in_progress(game):
        end = stop_deal(state, points_for(game))
        assert (end.is_deal_over, end.is_over, end.ply) == (True, False, state.ply + 1)
        assert end.scores == end.results[-1].points == points_for(game)
        assert end.results[-1].is_stopped
        assert (end.previous, end.history, end.hands) == (state, state.history, state.hands)
        assert stop_deal(state).scores == (0, 0, 0, 0)
        assert end != stop_deal(state)
        following = apply(end, "deal")
        told = cardrules.events(following, None, since=state.ply)
        assert [(e.to_dict()["type"], e.ply) for e in told[:3]] == [
            ("deal_stopped", end.ply),
            ("deal_scored", end.ply),
            ("dealt", end.ply + 1),
        ]
        for kept in (end, following):
            twin = pickle.loads(pickle.dumps(kept))
            assert (twin, twin.results, twin.ply) == (kept, kept.results, kept.ply)


@pytest.mark.parametrize("game", GAMES)
def test_a_stopped_deal_shows_no_card_and_its_views_travel(game):
    schema = jsonschema.Draft202012Validator(cardrules.schema(game))
    for state in in_progress(game)[::2]:
        end = stop_deal(state, points_for(game))
        for seat in (1, None):
            seen, data = view(end, seat), view(end, seat).to_dict()
            before = set(CARD.findall(json.dumps(view(state, seat).to_dict())))
            assert set(CARD.findall(json.dumps(data))) <= before
            assert set(CARD.findall(dumps(end, seat=seat))) <= before
            assert seen.unseen == view(state, seat).unseen
            assert View.from_dict(data) == seen == pickle.loads(pickle.dumps(seen))
            assert pickle.loads(pickle.dumps(seen)).to_dict() == data
            assert engine.info_key(end, seat) != engine.info_key(state, seat)
            assert view(engine.sample_state(seen, seed=1), seat) == seen
        schema.validate(data)
    later = view(apply(end, "deal"), 0)
    assert View.from_dict(later.to_dict()) == later


@pytest.mark.parametrize("game", GAMES)
def test_a_stopped_deal_saves_and_loads_and_is_consistent(game):
    for state in in_progress(game):
        end = stop_deal(state, points_for(game))
        later = walk(apply(end, "deal"), 1, deals=2)[-1]
        for kept in (end, later):
            report, twin = validate(dumps(kept)), loads(dumps(kept))
            assert (report.verdict, report.unchecked) == ("consistent", (f"deal 1: {NOTE}",))
            assert (twin, twin.results, twin.ply) == (kept, kept.results, kept.ply)
            assert report.state == loads(dumps(kept, last_deals=1)) == kept
            assert dumps(twin) == dumps(kept)
        assert validate(dumps(later, last_deals=1)).verdict == "valid"
        for seat in (0, None):
            own = validate(dumps(later, seat=seat))
            assert own.verdict == "consistent"
            assert not any("hide how it starts" in what for what in own.unchecked)
    jsonschema.validate(saved(end), RECORD_SCHEMA)


@pytest.mark.parametrize("game", ["hearts", "phom", "samloc"])
def test_a_match_may_end_on_a_stopped_deal(game):
    end = end_match(stop_deal(in_progress(game)[2], points_for(game)))
    assert end.winners == ((1, 2) if game == "hearts" else (0,))
    assert loads(dumps(end)) == end == pickle.loads(pickle.dumps(end))
    assert View.from_dict(view(end, 0).to_dict()).winners == end.winners
    record = saved(end)
    record |= {"rules": {"max_deals": 1}, "deals": [*record["deals"], {}]}
    assert where(validate(record)) == ("invalid", 2, None, None, "match_over")


def test_a_stop_is_checked():
    states = random_states("phom", 3, endless("phom"))
    with pytest.raises(IllegalAction, match="the deal is over"):
        stop_deal(states[-1])
    with pytest.raises(IllegalAction, match="the match is over"):
        stop_deal(end_match(states[-1]))
    with pytest.raises(CardRulesError, match="must sum to 0, not 1"):
        stop_deal(states[3], [1, 0, 0, 0])
    with pytest.raises(CardRulesError, match="4"):
        stop_deal(states[3], [1, -1])
    with pytest.raises(TypeError, match="points"):
        stop_deal(states[3], [0.5, -0.5, 0, 0])
    with pytest.raises(CardRulesError, match="equal for partners"):
        stop_deal(new_game("terceti", seed=1), [1, 0, 0, 0])


@pytest.mark.parametrize("hidden", [{}, {"hands": None, "stock": None}], ids=["open", "hidden"])
@pytest.mark.parametrize(
    ("change", "verdict", "code"),
    [
        ({"points": None}, "consistent", None),
        ({"totals": [3, -3, 0, 0]}, "consistent", None),
        ({"totals": [0, 0, 3, -3]}, "invalid", "wrong_points"),
        ({"points": [3, 0, 0, 0]}, "invalid", "points_do_not_balance"),
        ({"points": [3, None, 0, 0]}, "unreadable", "bad_field"),
        ({"stopped": "yes"}, "unreadable", "bad_field"),
        ({"stopped": False}, "invalid", "deal_unfinished"),
        ({"actions": ["0 draw"]}, "invalid", "already_taken"),
    ],
    ids=str,
)
def test_faults_in_a_stopped_deal_are_caught(change, verdict, code, hidden):
    record = saved(stop_deal(in_progress("phom")[2], points_for("phom")))
    record["deals"][0] |= change | hidden
    report = validate(record)
    assert (report.verdict, report.code) == (verdict, code)


def test_a_finished_deal_was_not_stopped_and_partners_score_alike():
    record = saved(random_states("hearts", 3)[-1])
    record["deals"][0]["stopped"] = True
    assert where(validate(record)) == ("invalid", 1, None, None, "deal_over")
    record = {"game": "terceti", "deals": [{"stopped": True, "points": [1, 0, 0, 0]}]}
    assert validate(record).code == "impossible_points"


def as_first(state, seed):
    start = {"starter": view(state, None).start.starter} if state.game == "phom" else {}
    return new_game(state.game, state.rules, seed=seed, **start)


@pytest.mark.parametrize("game", GAMES)
def test_a_deal_seed_deals_that_deal_as_a_first_deal_and_no_other(game):
    first = new_game(game, endless(game), seed="secret", deal_seed=5)
    assert first.hands == new_game(game, seed=5).hands
    end = stop_deal(first)
    plain = stop_deal(new_game(game, endless(game), seed="secret"))
    assert apply(end, "deal").hands == next_deal(end).hands == apply(plain, "deal").hands
    second = next_deal(end, deal_seed="room")
    assert (
        saved(second)["deals"][1]["hands"] == saved(as_first(second, "room"))["deals"][0]["hands"]
    )
    assert apply(stop_deal(second), "deal").hands == next_deal(stop_deal(next_deal(plain))).hands
    assert dumps(pickle.loads(pickle.dumps(second))) == dumps(second)
    assert "room" not in repr(pickle.dumps(view(second, 0)))


@pytest.mark.parametrize("game", ["phom", "samloc"])
def test_a_new_table_takes_a_deal_seed(game):
    state = reseat(random_states(game, 3, endless(game))[-1], [2, None, 0], deal_seed=9)
    assert state.hands == as_first(state, 9).hands
    assert saved(state)["deals"][0]["seed"] == "9"
    assert loads(dumps(state)) == state


def test_a_deal_seed_is_checked():
    end = random_states("phom", 3, endless("phom"))[-1]
    for deal in (
        lambda seed: new_game("phom", deal_seed=seed),
        lambda seed: cardrules.phom.new_game(deal_seed=seed),
        lambda seed: next_deal(end, deal_seed=seed),
        lambda seed: reseat(end, [0, 1], deal_seed=seed),
    ):
        with pytest.raises(CardRulesError, match="blank"):
            deal(" ")
        with pytest.raises(TypeError, match="seed"):
            deal(1.5)
        assert deal(0).hands == deal("0").hands
    with pytest.raises(CardRulesError, match="seed does not deal"):
        new_game("hearts", hands=new_game("hearts", seed=1).hands, deal_seed=2)


@pytest.mark.parametrize("game", GAMES)
def test_a_record_has_a_deals_seed_and_checks_it(game):
    first = walk(new_game(game, endless(game), seed="secret"), 1)[-1]
    end = walk(next_deal(first, deal_seed="room"), 1, deals=2)[-1]
    record = saved(end)
    assert [deal.get("seed") for deal in (record, *record["deals"])] == [None, None, "room"]
    assert validate(record).verdict == "valid"
    assert dumps(loads(dumps(end))) == dumps(end)
    assert all("seed" not in dumps(end, seat=seat) for seat in (0, None))
    jsonschema.validate(record, RECORD_SCHEMA)

    wrong = copy.deepcopy(record)
    wrong["deals"][1]["seed"] = "other"
    assert where(validate(wrong)) == ("invalid", 2, None, None, "impossible_deal")
    wrong["deals"][1]["seed"] = ""
    assert where(validate(wrong)) == ("unreadable", 2, None, None, "bad_field")
    record["deals"][1] = {key: record["deals"][1][key] for key in ("seed", "actions", "points")}
    assert validate(record).verdict == "valid"
    assert validate(record).state.hands == end.hands

    own = json.loads(dumps(end, seat=2, last_deals=1))  # a player checks the published seed
    own["deals"][0]["seed"] = "room"
    assert validate(own).ok
    own["deals"][0]["seed"] = "other"
    assert validate(own).code == "impossible_deal"


def test_a_deals_seed_fixes_the_stock_and_leaves_the_starter_to_the_actions():
    record = saved(walk(new_game("phom", starter=2, deal_seed=4), 1)[-1])
    deal = record["deals"][0]
    deal["stock"] = deal["stock"].split()[::-1]
    assert "of the stock" in validate(record).message
    del record["start"], deal["hands"], deal["stock"]
    assert validate(record).verdict == "valid"
    deal["actions"] = []
    assert validate(record).unchecked == ("deal 1: only its score is recorded",)


def test_a_deal_after_unknown_cards_is_still_held_to_its_seed():
    deals = [{"actions": ["play ??"]}, {"seed": 2, "hands": None}]
    record = saved(new_game("terceti", deal_seed=1))
    deals[1]["hands"] = record["deals"][0]["hands"]
    assert where(validate({**record, "deals": deals})) == (
        "invalid",
        2,
        None,
        None,
        "impossible_deal",
    )
    deals[1]["seed"] = 1
    assert validate({**record, "deals": deals}).verdict == "consistent"
