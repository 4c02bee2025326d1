"""Deals that are known by their scores alone."""

import itertools

import pytest
from playing import GAMES, random_states, rules_of
from recorded import blind, saved, where

from cardrules.records import validate


def sheet(game, *lines, key="points", **keys):
    return blind(game, *[{key: line} for line in lines], **keys)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("key", ["points", "totals"])
def test_a_real_sheet_is_consistent_and_ends_with_its_match(game, key):
    rules = rules_of(game, **({"cantons": 1} if game == "terceti" else {"max_deals": 5}))
    ends = [state for state in random_states(game, 2, rules, deals=99) if state.is_deal_over]
    lines = [end.scores if key == "totals" else end.results[-1].points for end in ends]
    record = saved(ends[-1]) | {"deals": [{key: line} for line in lines]}
    report = validate(record)
    assert (report.verdict, report.state) == ("consistent", None)
    assert report.unchecked[0] == "deal 1: only its score is recorded"
    record["deals"].append({key: lines[-1]})
    assert where(validate(record)) == ("invalid", len(lines) + 1, None, None, "match_over")


def test_the_lines_of_hearts_that_pass_are_those_that_the_cards_can_make():
    for line in itertools.product([0, 1, 12, 13, 14, 25, 26], repeat=3):
        is_plain = sum(line) == 26 and 13 <= max(line) < 26
        is_moon = sorted(line) == [0, 26, 26]
        assert sheet("hearts", line, rules={"players": 3}).ok == (is_plain or is_moon), line


@pytest.mark.parametrize(
    ("game", "rules", "line", "code"),
    [
        ("hearts", {}, [7, 7, 6, 6], "impossible_points"),
        ("hearts", {}, [14, 14, None, None], "impossible_points"),
        ("hearts", {}, [7, 6, None, None], None),
        ("hearts", {}, [10**30, None, None, None], "impossible_points"),
        ("hearts", {}, [-26, 0, 0, 0], "impossible_points"),
        ("hearts", {"moon": "choice"}, [-26, 0, 0, 0], None),
        ("hearts", {"moon": "none", "no_tricks": -5}, [26, -5, -5, -5], None),
        ("hearts", {"sun": True}, [0, 52, 52, 52], None),
        ("hearts", {"jack_of_diamonds": -10}, [3, 7, 6, 0], None),
        ("terceti", {}, [6, 5, 6, 5], None),
        ("terceti", {}, [6, 5, 5, 6], "impossible_points"),
        ("terceti", {}, [6, 6, 6, 6], "impossible_points"),
        ("phom", {}, [6, -1, -2, -3], None),
        ("phom", {}, [6, -1, -2, -2], "points_do_not_balance"),
        ("phom", {}, [700, -700, None, 0], "impossible_points"),
        ("samloc", {}, [60, -20, -20, -20], None),
        ("samloc", {}, [0, 0, 0, 0], "impossible_points"),
    ],
)
def test_a_line_must_be_one_that_some_deal_could_score(game, rules, line, code):
    for key in ("points", "totals"):
        assert sheet(game, line, key=key, rules=rules).code == code


@pytest.mark.parametrize(
    ("game", "actions", "points"),
    [
        ("hearts", ["0 ??"], [16, 0, 8, 0]),
        ("hearts", ["0 2C", "3C", "4C", "AC", "AS", "QS", "2S", "3S", "??"], [20, 0, 0, 6]),
        ("phom", ["0 u"], [-15, 5, 5, 5]),
        ("samloc", ["0 play 3S 4S 5S 6S 7S 8S 9S TS JS QS"], [-60, 20, 20, 20]),
    ],
)
def test_points_must_fit_what_was_seen_of_the_deal(game, actions, points):
    assert blind(game, {"actions": actions, "points": points}).code == "impossible_points"


def test_points_and_totals_must_agree():
    first = {"points": [3, 0, 15, 8]}
    assert blind("hearts", first, {**first, "totals": [6, 0, 30, None]}).ok
    report = blind("hearts", first, {**first, "totals": [3, 3, 30, 16]})
    assert (report.deal, report.code) == (2, "wrong_points")
    assert "do not bring the totals from 3, 0, 15, 8" in report.message


def test_a_total_that_is_reset_goes_on_from_there():
    keys = {"rules": {"reset_to": 50}, "start": {"scores": [77, 0, 0, 0]}}
    assert sheet("hearts", [50, 3, 0, 0], [76, 3, 26, 26], key="totals", **keys).ok
    assert sheet("hearts", [100, 3, 0, 0], key="totals", **keys).code == "impossible_points"


def test_totals_mend_scores_that_were_unknown_and_must_still_balance():
    unknown, known = {"actions": ["0 u"]}, {"totals": [21, -6, -7, -8]}
    assert blind("phom", unknown, known, {"totals": [27, -7, -9, -11]}).ok
    report = blind("phom", unknown, known, {"totals": [721, -706, -7, -8]})
    assert (report.deal, report.code) == (3, "impossible_points")
    report = blind("phom", unknown, {"totals": [1, 1, 1, 1]})
    assert (report.deal, report.code) == (2, "points_do_not_balance")


def test_a_line_carries_the_match_on_to_a_deal_that_is_played():
    end = random_states("hearts", 1, deals=2)[-1]
    record = saved(end)
    record["deals"][0] = {"points": record["deals"][0]["points"]}
    assert validate(record).state.scores == end.scores
    line = {"points": [-5, 15, -5, -5]}
    assert blind("phom", line, "1 discard 2C").ok
    assert blind("phom", line, "2 discard 2C").code == "not_your_turn"


def test_a_seat_whose_points_are_left_out_does_not_hide_the_others_totals():
    first = {"points": [6, -1, None, None]}
    assert blind("phom", first, {"totals": [12, -2, -4, -6]}).ok
    assert blind("phom", first, {"totals": [712, -702, -4, -6]}).code == "impossible_points"


@pytest.mark.parametrize(("instant_wins", "code"), [(True, None), (False, "impossible_points")])
def test_points_that_only_an_instant_win_gives(instant_wins, code):
    rules = {"instant_wins": instant_wins, "instant_win_stake": 1001}
    deals = [{"points": [3003, -1001, -1001, -1001]}]
    assert validate({"game": "samloc", "rules": rules, "deals": deals}).code == code
