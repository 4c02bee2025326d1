"""Logs in the shapes that people keep: names, tricks, totals, PBN and spreadsheets' numbers."""

import json
import unicodedata

import pytest
from playing import GAMES, random_states, rules_of, walk
from recorded import blind, record_of, saved, tricks_of, where

from cardrules import hearts, terceti
from cardrules.records import dumps, loads, validate

NAMES = ["Anh Tú", "Anh", "Biel", "Dolors"]
COMPASS = ["N", "E", "S", "W"]


def named(record, names, gap=" "):
    deals = [
        {
            **deal,
            "hands": dict(zip(names, deal["hands"], strict=True)),
            "points": dict(zip(names, deal["points"], strict=True)),
            "actions": [names[int(action[0])] + gap + action[2:] for action in deal["actions"]],
        }
        for deal in record["deals"]
    ]
    return {**record, "seats": names, "deals": deals}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("gap", [" ", ":", " : "])
@pytest.mark.parametrize(
    "names", [NAMES, COMPASS, ["1", "2", "3", "4"], ["3", "0", "pass", "2C"]], ids=str
)
def test_names_give_the_state_that_numbers_do(game, gap, names):
    record = record_of(game, 3)
    assert dumps(loads(named(record, names, gap), seed=0)) == dumps(loads(record, seed=0))


def test_case_and_accents_matter_only_where_they_tell_names_apart():
    def seat_of(name, seats):
        return blind("hearts", f"{name} 5C", seats=seats).seat

    for spelling in ("anh tu", "ANH  TÚ", unicodedata.normalize("NFD", "Anh Tú")):
        assert seat_of(spelling, NAMES) == 0
    alike = ["Tú", "Tu", "tu", "Tứ"]
    assert [seat_of(name, alike) for name in (*alike, "TỨ", "TU")] == [0, 1, 2, 3, 3, None]
    assert seat_of("2", NAMES) == 2


def test_a_question_may_name_its_declarer():
    record = next(
        record for seed in range(99) if " ask " in json.dumps(record := record_of("terceti", seed))
    )
    by_name = named(record, NAMES)
    actions = by_name["deals"][0]["actions"]
    actions[:] = [a[:-1] + NAMES[int(a[-1])] if " ask " in a else a for a in actions]
    assert loads(by_name, seed=0) == loads(record, seed=0)


def test_messages_use_the_names_and_the_seat_stays_a_number():
    report = blind("hearts", "Biel: 2C, Anh: 3C", seats=NAMES)
    assert (report.seat, report.to_dict()["seat"]) == (1, 1)
    assert report.message == report.to_dict()["message"] == "it is Dolors's turn, not Anh's"
    assert "Dolors" in report.describe("vi")
    assert report.describe(names=COMPASS) == "it is W's turn, not E's"
    assert "of Anh Tú, Anh, Biel, Dolors could" in blind("hearts", "2C", seats=NAMES).unchecked[0]


@pytest.mark.parametrize(
    ("keys", "deal", "code", "words"),
    [
        ({"seats": "NESW"}, {}, "bad_field", "seats must be a list"),
        ({"seats": []}, {}, "bad_field", "a name for each seat"),
        ({"seats": [1, 2, 3, 4]}, {}, "bad_field", "must be text"),
        ({"seats": ["N", "E", "S", " "]}, {}, "bad_field", "must be text"),
        ({"seats": ["N", "E", "S", "N "]}, {}, "bad_field", "twice"),
        ({"seats": COMPASS[:3]}, {}, "bad_field", "3 names, but the rules are for 4"),
        ({}, {"points": {"N": 3}}, "bad_field", "'seats'"),
        ({"seats": NAMES}, {"totals": {"Bel": 3}}, "unknown_key", "one of Anh Tú, Anh, Biel"),
        ({"seats": NAMES}, {"hands": {"Biel": None, "biel": None}}, "duplicate_key", "twice"),
        ({}, {"actions": ["N 2C"]}, "bad_action", "if 'N' is a player, list the names under"),
        ({}, {"actions": ["Anh Tú: play 2C"]}, "bad_action", "if 'Anh Tú' is a player"),
        ({"seats": COMPASS}, {"actions": ["Lan 2C"]}, "bad_action", "key 'seats'"),
        ({}, {"actions": ["2C 3C 4C 5C"]}, "bad_action", "key 'tricks'"),
        ({"seats": COMPASS}, {"actions": ["N: 2C 3C 4C 5C"]}, "bad_action", "key 'tricks'"),
        ({}, {"actions": [["2C", "3C", "4C", "5C"]]}, "bad_action", "key 'tricks'"),
        ({}, {"tricks": "2C 3C 4C 5C"}, "bad_field", "tricks must be a list"),
        ({}, {"tricks": [7]}, "bad_field", "a trick must be text or a list"),
        ({}, {"tricks": ["2C 3C 4C", "5C"]}, "bad_field", "trick 1 must have 4 cards, not 3"),
        ({}, {"tricks": ["2C 3C 4C 5C 6C"]}, "bad_field", "trick 1 must have 4 cards, not 5"),
        ({}, {"tricks": ["2C - 4C"]}, "bad_field", "has a gap"),
        ({}, {"tricks": ["2C 3X"]}, "bad_cards", "3x"),
        ({}, {"tricks": [["2C", "3X"]]}, "bad_action", "3X"),
        ({"trick_order": "seat"}, {"tricks": [["1 2C"]]}, "bad_field", "column of seat 0"),
        ({"trick_order": "seats"}, {}, "bad_field", "did you mean 'seat'"),
        ({"game": "phom"}, {"tricks": []}, "unknown_key", "'tricks'"),
        ({}, {"totals": [1, 2]}, "bad_field", "4 entries"),
        ({}, {"points": [0.5, 0, 0, 25.5]}, "bad_field", "must be an integer"),
        ({}, {"hands": "AK.Q.."}, "bad_field", "PBN's Deal value"),
        ({"first_ply": -1}, {}, "bad_field", "at least 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_new_key_that_is_misused_names_the_cause(keys, deal, code, words):
    report = validate({"game": "hearts", "deals": [deal], **keys})
    assert (report.verdict, report.code) == ("unreadable", code)
    assert words in report.message


@pytest.mark.parametrize("by_seat", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_tricks_follow_the_actions_and_the_last_may_be_short(players, by_seat):
    states = random_states("hearts", players, rules_of("hearts", players=players))
    for state in [*states[players + 1 :: 7], states[-1]]:
        record = saved(state) | {"trick_order": "seat" if by_seat else "play"}
        deal, tricks = record["deals"][0], tricks_of(state, by_seat)
        del deal["actions"][players:]
        for deal["tricks"] in (tricks, [" ".join(card or "-" for card in t) for t in tricks]):
            assert loads(record).history == state.history


@pytest.mark.parametrize("seed", range(4))
def test_who_led_tricks_by_seat_is_worked_out_with_no_hands(seed):
    first_states = [
        hearts.new_game(seed=seed, after_pass=True),
        hearts.new_game(seed=seed, after_pass=True, open_any_club=True),
        hearts.new_game(seed=seed, after_pass=True, first_lead="rotating", opener=seed),
        terceti.new_game(seed=seed),
    ]
    for first in first_states:
        end = walk(first, seed)[-1]
        record = saved(end) | {"trick_order": "seat"}
        record["deals"] = [{"tricks": tricks_of(end, by_seat=True)}]
        state = loads(record)
        assert state.tricks == end.tricks


def test_a_fault_in_tricks_is_counted_in_the_order_of_play():
    by_play = blind("hearts", {"tricks": ["2C 3D AC 4C", "5D 6D 7D 8D", "9C"]})
    assert (by_play.action, by_play.code) == (2, "must_follow_suit")
    tricks = ["4C 2C 3D AC", "6D 7D 8D 5D", "- - 9C -"]
    by_seat = blind("hearts", {"tricks": tricks}, trick_order="seat")
    assert where(by_seat) == ("invalid", 1, 2, 2, "must_follow_suit")


@pytest.mark.parametrize("game", GAMES)
def test_totals_are_checked_as_points_are_and_null_is_not(game):
    rules = "default" if game == "terceti" else rules_of(game, max_deals=2)
    end = random_states(game, 2, rules, deals=2)[-1]
    record = saved(end)
    last = record["deals"][1]
    for key, right in (("points", last.pop("points")), ("totals", end.scores)):
        for claim, code in [
            (list(right), None),
            ([None, right[1], None, None], None),
            ([None] * 4, None),
            ([None, right[1] + 1, None, None], "wrong_points"),
        ]:
            record["deals"][1] = {**last, key: claim}
            report = validate(record)
            assert (report.verdict, report.code) == ("invalid" if code else "valid", code)
    assert "the totals claimed are ?, " in report.message


def test_a_whole_match_of_hearts_needs_no_seat():
    states = random_states("hearts", 5, deals=99)
    ends = [state for state in states if state.is_deal_over]
    deals = [{"tricks": tricks_of(end)} for end in ends]
    assert blind("hearts", *deals[:2]).verdict == "valid"
    assert blind("hearts", *deals).ok
    scored = [{**deal, "totals": end.scores} for deal, end in zip(deals, ends, strict=True)]
    report = blind("hearts", *scored)
    assert (report.verdict, report.state.winners) == ("valid", ends[-1].winners)


def test_a_pass_that_is_left_out_is_unknown_cards_only_if_the_hand_is():
    record = record_of("hearts")
    deal = record["deals"][0]
    deal["actions"] = [a for a in deal["actions"] if not a.startswith(("1 pass", "2 pass"))]
    assert where(validate(record))[:3] == ("invalid", 1, 3)
    deal["hands"][1:] = [None] * 3
    assert validate(record).verdict == "consistent"
    deal["actions"][10] = deal["actions"][6]
    assert where(validate(record))[:3] == ("invalid", 1, 11)


def test_a_pass_with_no_seat_may_follow_one_that_is_left_out():
    hands = [None, "2C 3C 4C" + " ??" * 10, None, None]
    assert blind("hearts", {"hands": hands, "actions": ["pass 2C 3C 4C"]}).ok
    assert blind("hearts", {"hands": hands, "actions": ["0 pass 2C 3C 4C"]}).code == "card_not_held"


@pytest.mark.parametrize("first", range(4))
def test_hands_may_be_the_value_of_a_pbn_deal(first):
    record = record_of("hearts")
    state, hands = loads(record, seed=0), record["deals"][0]["hands"]
    suited = [
        ".".join("".join(card[0] for card in hand.split() if card[1] == suit) for suit in "SHDC")
        for hand in hands
    ]
    for shown in (suited, [*suited[:2], "-", suited[3]]):
        record["deals"][0]["hands"] = f"{COMPASS[first]}:" + " ".join(shown[first:] + shown[:first])
        assert loads(record, seed=0) == state


@pytest.mark.parametrize("game", ["hearts", "phom", "samloc"])
def test_whole_numbers_may_be_written_as_a_spreadsheet_does(game):
    state = random_states(game, 7, rules_of(game, players=3, max_deals=3), deals=2)[-1]
    record = json.loads(dumps(state, last_deals=1), parse_int=float) | {"seed": 7.0}
    deal = record["deals"][0]
    deal["actions"] = [f"{action[0]}.0{action[1:]}" for action in deal["actions"]]
    assert dumps(loads(json.dumps(record))) == dumps(state, last_deals=1)
