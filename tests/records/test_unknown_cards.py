"""Records that leave cards out."""

import json

import first_whist  # noqa: F401  (registers the fifth game)
import pytest
from playing import random_states, rules_of, walk
from recorded import blind, written

from cardrules import hearts, terceti
from cardrules.records import RecordError, dumps, loads, validate


def found(report):
    return report.verdict, report.action, report.code


def without_hands(state):
    record = json.loads(dumps(state, include_seed=False))
    for deal in record["deals"]:
        del deal["hands"]
        deal.pop("stock", None)
    return record


@pytest.mark.parametrize("game", ["hearts", "terceti"])
@pytest.mark.parametrize("seed", range(8))
def test_a_full_deal_is_valid_from_its_plays_alone(game, seed):
    end = random_states(game, seed)[-1]
    assert loads(without_hands(end), seed=seed) == end
    (seat, first), *rest = [step for step in end.history if str(step[1]).startswith("play")]
    report = blind(game, {"actions": [f"{seat} {first}", *(str(a.card) for _, a in rest)]})
    assert report.verdict == "valid"
    assert report.state.is_deal_over
    assert game == "terceti" or report.state.scores == end.scores


def test_a_whole_deal_needs_no_seat_and_its_points_tell_who_played():
    end = random_states("hearts", 1)[-1]
    cards = [str(action.card) for _, action in end.history[4:]]
    assert blind("hearts", {"actions": cards}).verdict == "valid"
    for turned in range(4):
        points = end.scores[turned:] + end.scores[:turned]
        report = blind("hearts", {"actions": cards, "points": points})
        assert (report.verdict, report.state.scores) == ("valid", points)
    assert blind("hearts", {"actions": cards, "points": [26, 1, 0, 0]}).code == "wrong_points"


def test_showing_out_and_then_playing_the_suit_names_both_actions():
    report = blind("hearts", "0 2C, 3D, AC, 4C, 5D, 6D, 7D, 8D, 9C")
    assert (*found(report), report.seat) == ("invalid", 2, "must_follow_suit", 1)
    assert report.message == "seat 1 must follow clubs at action 2, since seat 1 has 9C at action 9"
    assert found(blind("terceti", "0 5o, 4c, 6o, 7o, 4b, 5b, 4o")) == (
        "invalid",
        2,
        "must_follow_suit",
    )


def test_a_card_played_twice_names_both_actions():
    report = blind("samloc", "0 play 3S, 1 play 4S, 2 play 4S")
    assert found(report) == ("invalid", 3, "card_not_held")
    assert "action 2" in report.message


@pytest.mark.parametrize(
    ("game", "actions", "action", "code"),
    [
        ("hearts", "0 5C", 1, "must_lead_lowest_club"),
        ("hearts", "0 2C, 3H, AC, 4C, 5D, 6D, 7D, 8D", 2, "no_points_on_first_trick"),
        ("hearts", "0 2C, 3C, AC, 4C, 2H, AH, 4S, 5S, 2D, 3D, 4D, 5D", 5, "hearts_not_broken"),
        ("hearts", "0 2C, 3C, AC, 4C, 2H, 3H, 4H, AH", 8, "no_deal_fits"),
        ("hearts", "0 pass 2C 3C 4C, 1 pass 2C 5C 6C", 2, "card_not_held"),
        ("hearts", "0 pass ?? ??", 1, "must_pass_three"),
        ("hearts", "0 pass ?? ?? ??, 0 pass ?? ?? ??", 2, "already_passed"),
        ("terceti", "0 play 6o cercar, 7o, 4o, 10o, 11o, 3o", 1, "cercar_with_top_card"),
        ("terceti", "0 6o, 5o", 1, "card_not_held"),
        ("terceti", "0 5o, 1 4o, 2 6o, 3 7o, 2 play 4c", 5, "not_your_turn"),
        ("phom", "0 discard 2C, 1 discard 3C", 2, "must_take_first"),
        ("phom", "0 discard 2C, 1 eat, 1 discard 2C", 3, "eaten_card_stays"),
        ("phom", "discard 2C, draw, discard 3C, draw, discard 2C", 5, "card_not_held"),
        ("phom", "0 discard 2C, 1 draw, 1 u_khan", 3, "no_u_khan"),
        ("phom", "0 discard 2C, 1 draw, 1 draw", 3, "already_taken"),
        ("phom", "0 meld 2C 3C 4C", 1, "not_laying_down"),
        (
            "phom",
            "discard 2C, draw, discard 2D, draw, discard 3S, draw, discard 2S, eat",
            8,
            "cannot_eat",
        ),
        ("terceti", "0 5o, 4o, 6o, 7o, 4c, 5c, 1 declare", 7, "not_declaring"),
        ("samloc", "0 play 3S, 1 sam", 2, "too_late_for_sam"),
        ("samloc", "1 instant_win", 1, "no_instant_win"),
        ("samloc", "0 play 3S 4S", 1, "not_a_combination"),
        ("samloc", "0 play 3S, 1 play 9C, 2 play 8C", 3, "too_low"),
        ("samloc", "0 play 3C, pass, pass, pass, 0 play 3S", 1, "opening_card_missing"),
    ],
)
def test_what_can_be_proved_without_the_hands(game, actions, action, code):
    assert found(blind(game, actions)) == ("invalid", action, code)


def test_a_declaration_that_no_hand_could_make():
    hands = [None, "1o 2o 1c 2c 1e 2e 3b 3o 4b 5b", None, None]
    actions = ["0 5o", "1o", "4o", "6o", "0 declare"]
    report = blind("terceti", {"hands": hands, "actions": actions})
    assert found(report) == ("invalid", 5, "nothing_to_declare")


def test_what_stays_unknown_is_listed_and_gives_no_state():
    state = random_states("hearts", 2)[20]
    report = validate(dumps(state, seat=0))
    assert (report.verdict, report.state, report.code) == ("consistent", None, None)
    assert "seats 1, 2, 3" in report.unchecked[0]
    with pytest.raises(RecordError, match="cards are not all known"):
        loads(dumps(state, seat=0))


def test_one_unknown_hand_is_the_rest_of_the_pack():
    state = random_states("hearts", 2)[20]
    record = json.loads(dumps(state))
    record["deals"][0]["hands"][2] = None
    assert loads(record) == state


def test_a_face_down_play_ends_the_checking_of_its_deal_only():
    record = json.loads(dumps(random_states("hearts", 2, deals=2)[-1]))
    record["deals"][0]["actions"][30] = "play ??"
    report = validate(record)
    assert "action 31 hides a card" in report.unchecked[-1]
    assert report.state == loads(dumps(random_states("hearts", 2, deals=2)[-1]))
    record["deals"][1]["points"][0] += 1
    assert (validate(record).deal, validate(record).code) == (2, "wrong_points")


def test_a_face_down_play_with_no_points_hides_how_the_next_deal_starts():
    report = blind("terceti", "0 play ?? cercar", {})
    assert report.verdict == "consistent"
    assert any("action 1 hides a card" in line for line in report.unchecked)
    assert report.unchecked[-1] == "deal 2: unknown cards before it hide how it starts"


def test_terceti_goes_on_from_the_points_claimed_for_a_deal_with_a_face_down_play():
    first = {"actions": ["0 5o", "1 play ??"], "points": [6, 5, 6, 5]}
    assert blind("terceti", first, "1 4c").verdict == "consistent"
    report = blind("terceti", first, "2 4c")
    assert (report.deal, *found(report)) == (2, "invalid", 1, "not_your_turn")


def test_an_earlier_deal_with_unknown_cards_leaves_only_its_result():
    state = random_states("hearts", 3, deals=2)[-9]
    record = json.loads(dumps(state))
    record["deals"][0] = json.loads(dumps(state, seat=None))["deals"][0]
    del record["seed"]
    restored = loads(record, seed=3)
    assert (restored, restored.results, restored.ply) == (state, state.results, state.ply)
    assert len(json.loads(dumps(restored))["deals"]) == 1


@pytest.mark.parametrize("game", ["phom", "samloc"])
def test_points_that_cannot_be_worked_out_must_still_balance(game):
    record = without_hands(random_states(game, 4, rules_of(game, max_deals=2), deals=2)[-1])
    assert "the points could not be worked out" in " ".join(validate(record).unchecked)
    record["deals"].append(record["deals"][1])
    assert (validate(record).deal, validate(record).code) == (3, "match_over")
    record["deals"][1]["points"][0] += 1
    assert (validate(record).deal, validate(record).code) == (2, "points_do_not_balance")


@pytest.mark.parametrize(
    ("game", "actions", "keys"),
    [
        ("phom", "2 u_khan", {}),
        ("phom", "u_khan", {"start": {"starter": 1}}),
        ("phom", "3 u", {}),
        ("phom", "1 discard 5H, 2 eat, 2 u", {}),
        ("samloc", "2 instant_win", {"preset": "traditional"}),
        ("samloc", "pass, sam, 4S 5S 6S, pass, 7C 8C 9C", {}),
        ("terceti", "1 declare", {"start": {"scores": [11, 11, 11, 11]}}),
    ],
)
def test_rare_hands_are_found_when_a_record_claims_them(game, actions, keys):
    report = blind(game, {"actions": actions.split(", ")}, **keys)
    assert report.verdict == "consistent"
    assert not any("what follows" in line for line in report.unchecked)


def test_an_opening_play_by_a_seat_that_is_not_there():
    assert found(blind("samloc", "7 play 3S")) == ("invalid", 1, "no_such_seat")


@pytest.mark.parametrize(("unseen", "code"), [("?? 4S", "cannot_eat"), ("?? ??", None)])
def test_an_eat_needs_room_in_the_hand_for_its_partners(unseen, code):
    hands = [None, f"2C 3D 9H JS KC 7D QH {unseen}", None, None]
    assert blind("phom", {"hands": hands, "actions": ["0 discard 5H", "1 eat"]}).code == code


def test_terceti_goes_on_after_a_deal_that_unknown_declarations_stopped():
    for seed in range(25):
        end = walk(terceti.new_game(seed=seed, scores=[27, 25, 27, 25]), seed, deals=2)[-1]
        record = without_hands(end)
        assert validate(record).state.cantons_won == end.cantons_won
        del record["deals"][0]["points"]
        record["deals"][1]["points"] = [40, 0, 40, 0]
        assert (validate(record).deal, validate(record).code) == (2, "wrong_points")


def test_a_match_whose_totals_are_unknown_is_not_called_over():
    record = json.loads(dumps(walk(hearts.new_game(seed=1), 1, deals=3)[-1], include_seed=False))
    record["rules"] = {"target": 1}
    record["deals"][0] = {"actions": ["0 play ??"]}
    assert validate(record).unchecked[-1] == "deal 3: unknown cards before it hide how it starts"


def test_a_game_with_no_detective_fails_only_where_every_guess_does():
    assert found(blind("first_whist", "1 2C, 1 3C")) == ("invalid", 2, "not_your_turn")
    revoke = written("first_whist", "1 2C, 2 3D, 3 4C, 0 5C, 0 6C, 1 7C, 2 8C")
    assert "action 2 and what follows could not be checked" in validate(revoke).unchecked[-1]
