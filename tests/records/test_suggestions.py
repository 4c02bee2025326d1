"""Changes under which a failed record passes."""

import pytest
from playing import random_states, rules_of, walk
from recorded import record_of, saved, tricks_of, written

from cardrules import hearts, next_deal
from cardrules.kit._options import usual_values
from cardrules.records import _report, validate


def suggested(record):
    return [str(found) for found in validate(record, suggest=True).suggestions]


NEW_OPTIONS = {
    "hearts": "players forced_queen first_lead moon moon_needs_jack sun reset_to",
    "phom": "tai layoffs u_by_layoff den_u_on_chot tie_after_tai u_khan_stake",
    "samloc": "lost_sam out_on_twos_stake duty_on_pass chop_pay chop_needs_two red_two_stake",
}


@pytest.mark.parametrize("game", NEW_OPTIONS)
def test_each_house_rule_has_a_value_to_try(game):
    default = rules_of(game)
    for option in NEW_OPTIONS[game].split():
        assert set(usual_values(default)[option]) - {getattr(default, option)}, option


@pytest.mark.parametrize(
    ("game", "options", "change"),
    [
        ("hearts", {"players": 2}, "players=2"),
        ("hearts", {"first_lead": "rotating"}, 'first_lead="rotating"'),
        ("phom", {"tai": False}, "tai=false"),
        ("samloc", {"lost_sam": "everyone"}, 'lost_sam="everyone"'),
    ],
)
def test_a_house_rule_is_found(game, options, change):
    records = (
        record_of(game, seed, rules_of(game, **options)) | {"rules": None} for seed in range(200)
    )
    assert change in suggested(next(record for record in records if not validate(record).ok))


def test_two_changes_are_tried_together():
    rules = rules_of("hearts", players=3, jack_of_diamonds=-10)
    report = validate(record_of("hearts", 1, rules) | {"rules": None}, suggest=True)
    assert "players=3 and jack_of_diamonds=-10" in map(str, report.suggestions)
    assert {
        "preset": None,
        "option": "players",
        "value": 3,
        "also": {"preset": None, "option": "jack_of_diamonds", "value": -10},
    } in report.to_dict()["suggestions"]


def test_hands_after_the_pass():
    record = saved(walk(hearts.new_game(seed=1, after_pass=True), 1)[-1])
    del record["deals"][0]["after_pass"]
    assert "after_pass=true" in suggested(record)


def test_another_direction_in_one_deal():
    first = random_states("hearts", 1)[-1]
    record = saved(walk(next_deal(first, direction="right"), 1, deals=2)[-1])
    del record["deals"][1]["direction"]
    assert 'direction="right" in deal 2' in suggested(record)


@pytest.mark.parametrize(("stated", "meant"), [("play", "seat"), ("seat", "play")])
def test_the_other_order_of_tricks(stated, meant):
    tricks = tricks_of(random_states("hearts", 1)[-1], by_seat=meant == "seat")
    record = written("hearts", {"tricks": tricks}, trick_order=stated)
    assert suggested(record) == [f'trick_order="{meant}"']


def test_points_that_are_totals():
    end = random_states("hearts", 1, deals=2)[-1]
    record = saved(end)
    record["deals"][1]["points"] = end.scores
    assert suggested(record) == ["points read as totals"]
    lines = [{"points": deal["points"]} for deal in record["deals"]]
    assert "points read as totals" in suggested(record | {"deals": lines})


def test_a_change_that_only_hides_the_fault_is_not_suggested(monkeypatch):
    monkeypatch.setattr(_report, "_WORK", 30_000)
    start = {"scores": [29] * 4, "opener": 0}
    record = written("terceti", "0 declare", "1 3o, 1 2o", start=start)
    assert validate(record, rules={"cantons": 1}).ok
    assert (validate(record).code, suggested(record)) == ("not_your_turn", [])


def test_the_search_stops_when_its_work_is_done(monkeypatch):
    record = written("hearts", {"points": [3, 0, 15, 8]}, {"points": [0, 52, 52, 52]})
    assert "sun=true" in suggested(record)
    monkeypatch.setattr(_report, "_WORK", 5000)
    assert suggested(record) == []
