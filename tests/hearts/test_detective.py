"""Records of Hearts whose hands are not known."""

import itertools
import json
import random

import pytest
from hearts_tables import (
    PACK,
    PASSES,
    SUITS,
    any_rules,
    any_start,
    lopsided_hands,
    played,
    split_deal,
)

from cardrules import next_deal, records
from cardrules.cards import FRENCH
from cardrules.hearts._scoring import deal_points

TRICK = "0 2C, 1 AC, 2 3C, 3 4C"
"""Seat 1 wins it."""
PASSED = PASSES.replace(":", "")


def actions(script, **keys):
    return {"actions": [action for action in script.split(", ") if action], **keys}


def check(*deals, start=None, **rules):
    deals = [deal if isinstance(deal, dict) else actions(deal) for deal in deals]
    return records.validate(
        {"game": "hearts", "rules": rules, "start": start or {}, "deals": deals}
    )


def fault(*deals, **keywords):
    report = check(*deals, **keywords)
    assert report.verdict == "invalid", report
    return report.action, report.code


def any_record(rng, deals):
    """Return the record of a match of up to so many deals, with each one's points and totals."""
    ends = [played(any_start(rng), rng)[-1]]
    while len(ends) < deals and not ends[-1].is_over:
        hands = lopsided_hands(rng, ends[-1].rules.players)
        ends.append(played(next_deal(ends[-1], hands), rng)[-1])
    record = json.loads(records.dumps(ends[-1]))
    del record["seed"]
    for deal, end in zip(record["deals"], ends, strict=True):
        deal["actions"] = [f"{seat} {action}" for seat, action in end.history]
        deal["points"], deal["totals"] = list(end.results[-1].points), list(end.scores)
    return record


def hidden(record, rng):
    """Return a record with some hands, seats, passes, cards, scores or whole deals left out."""
    for deal in record["deals"]:
        share, steps = rng.choice([1, 1, 0.5]), deal["actions"]
        deal["hands"] = [None if rng.random() < share else hand for hand in deal["hands"]]
        for at, step in enumerate(steps):
            if "pass" in step and rng.random() < 0.5:
                is_left_out = deal["hands"][int(step[0])] is None and rng.random() < 0.7
                steps[at] = "" if is_left_out else f"{step[:6]} ?? {step[10:12]} ??"
            elif "pass" not in step and rng.random() < share - 0.3:
                steps[at] = step[2:]
        if rng.random() < 0.15:
            steps[rng.randrange(8, 40)] = "play ??"
        deal["actions"] = [step for step in steps if step]
        if rng.random() < 0.15:
            del deal["hands"], deal["actions"]
        del deal[rng.choice(["points", "totals"])]
    return record


@pytest.mark.parametrize("seed", range(40))
def test_hiding_never_fails_a_legal_record(seed):
    rng = random.Random(seed)
    record = any_record(rng, 2)
    assert records.validate(record).verdict == "valid"
    report = records.validate(hidden(record, rng))
    assert report.verdict in ("valid", "consistent"), report


def test_a_whole_deal_without_hands_gets_the_report_of_its_hands():
    codes = set()
    for seed in range(30):
        rng = random.Random(seed)
        record = any_record(rng, 1)
        (deal,) = record["deals"]
        del deal["points"], deal["totals"]
        steps = deal["actions"]
        seat = rng.choice("01")
        own = [at for at, step in enumerate(steps) if step.startswith(f"{seat} play")]
        one, other = own[rng.choice([0, 1, 2])], rng.choice(own[3:])
        steps[one], steps[other] = steps[other], steps[one]
        known = records.validate(record)
        del deal["hands"]
        report = records.validate(record)
        assert (report.action, report.seat, report.code) == (known.action, known.seat, known.code)
        codes.add(known.code)
    assert {None, "must_follow_suit", "hearts_not_broken", "not_your_turn"} <= codes


def test_a_whole_deal_needs_no_seat_and_no_pass():
    plays = ", ".join(str(action) for _, action in split_deal().history)
    assert check(actions(plays, points=[0, 9, 16, 1])).verdict == "valid"
    assert check(actions(plays, points=[1, 0, 9, 16])).verdict == "valid"
    assert check(actions(plays, points=[0, 16, 9, 1])).verdict == "invalid"


def test_a_whole_deal_must_agree_with_the_cards_that_are_known():
    end = split_deal()
    plays = ", ".join(f"{seat} {action}" for seat, action in end.history)
    hands = [None, "2C" + " ??" * 12, None, None]
    assert check(actions(plays, hands=hands, after_pass=True)).verdict == "invalid"
    hands = [".23456789TJQK..2", None, None, None]
    assert check(actions(plays, hands=hands, after_pass=True)).verdict == "valid"
    assert fault(actions(plays, hands=hands)) == (1, "must_pass_first")


class TestWhatNoHandsWouldAllow:
    @pytest.mark.parametrize(
        ("script", "action", "code"),
        [
            ("0 3D", 1, "must_lead_lowest_club"),
            ("0 2C, 2 3C", 2, "not_your_turn"),
            ("0 2C, 1 QS", 2, "no_points_on_first_trick"),
            ("0 2C, 1 2C", 2, "card_not_held"),
            ("0 2C, 1 2D, 2 AC, 3 4C, 2 5C, 3 6C, 0 7C, 1 8C", 2, "must_follow_suit"),
            (f"{TRICK}, 1 2H, 2 3H, 3 4H, 0 5H, 0 2D, 1 3D", 5, "hearts_not_broken"),
            (f"{TRICK}, 1 moon add", 5, "no_moon_to_choose"),
            ("0 pass 2C 3C", 1, "must_pass_three"),
            ("0 pass ?? ??", 1, "must_pass_three"),
            ("0 pass ?? ?? ??, 0 pass ?? ?? ??", 2, "already_passed"),
            ("0 pass 2C 3C 4C, 1 pass 2C 3D 4D", 2, "card_not_held"),
            (f"{PASSED}, 0 2C", 5, "not_your_turn"),
            (f"{PASSED}, 1 2C, 2 pass 5C 6C 7C", 6, "not_passing"),
            (f"{PASSED}, 1 2C, 2 AC, 3 3C", 7, "card_not_held"),
            (
                "0 pass 2C 3C 4C, 1 2C, 1 pass ?? ?? ??, pass ?? ?? ??, pass ?? ?? ??",
                2,
                "must_pass_first",
            ),
        ],
    )
    def test_actions(self, script, action, code):
        assert fault(script) == (action, code)

    def test_the_options_decide(self):
        assert check("0 2C, 1 QS", forced_queen=True).verdict == "consistent"
        assert check("0 3D", first_lead="rotating").verdict == "consistent"
        assert fault("1 3D", first_lead="rotating") == (1, "not_your_turn")
        assert fault("0 pass 2C 3C 4C", passing=["hold"]) == (1, "not_passing")
        assert fault(actions("0 pass 2C 3C 4C", direction="hold")) == (1, "not_passing")

    def test_only_a_seat_whose_hand_is_unknown_may_leave_its_pass_out(self):
        hands = [SUITS[0], None, None, None]
        assert check(actions("0 pass 5C 6C 7C, 0 2C", hands=hands)).verdict == "consistent"
        assert fault(actions("0 2C", hands=hands)) == (1, "must_pass_first")

    def test_the_opener_moves_on_past_a_line_of_scores(self):
        line, rules = {"points": [0, 9, 16, 1]}, {"first_lead": "rotating"}
        assert check(line, "1 3D", **rules).verdict == "consistent"
        assert fault(line, "0 3D", **rules) == (1, "not_your_turn")

    def test_points_must_include_the_tricks_that_were_seen(self):
        script = f"{TRICK}, 1 KS, 2 QS, 3 2S, 0 3S, 1 ??"
        rest = ", ??" * 43
        assert check(actions(script + rest, points=[13, 13, 0, 0])).verdict == "consistent"
        assert fault(actions(script + rest, points=[13, 12, 1, 0]))[1] == "impossible_points"


class TestScoreSheets:
    @pytest.mark.parametrize(
        ("points", "rules", "is_possible"),
        [
            ([0, 9, 16, 1], {}, True),
            ([0, 9, 16, 2], {}, False),
            ([7, 7, 6, 6], {}, False),
            ([26, 0, 0, 0], {}, False),
            ([26, 0, 0, 0], {"moon": "none"}, True),
            ([26, 0, 0, 0], {"moon_needs_jack": True}, True),
            ([0, 26, 26, 26], {"moon": "subtract"}, False),
            ([-26, 0, 0, 0], {"moon": "choice"}, True),
            ([0, 52, 52, 52], {}, False),
            ([0, 52, 52, 52], {"sun": True}, True),
            ([0, 26, 26, 26], {"sun": True}, True),
            ([0, 52, 52, 42], {"sun": True, "jack_of_diamonds": -10}, False),
            ([-5, 0, 25, 1], {"no_tricks": -5}, True),
            ([None, 14, 13, None], {}, False),
            ([None, 13, 13, None], {}, True),
        ],
    )
    def test_a_line_must_be_one_that_a_deal_could_give(self, points, rules, is_possible):
        code = check({"points": points}, **rules).code
        assert code == (None if is_possible else "impossible_points")

    @pytest.mark.parametrize("seed", range(6))
    def test_whatever_the_tricks_score_is_possible(self, seed):
        rng = random.Random(seed)
        for _ in range(10):
            state = played(any_start(rng), rng)[-1]
            points = [rng.choice([p, p, None]) for p in state.results[0].points]
            report = check({"points": points}, **state.rules.to_dict())
            assert report.verdict == "consistent", report

    @pytest.mark.parametrize("seed", range(5))
    def test_lines_are_judged_as_by_trying_every_way_to_share_the_cards(self, seed):
        rng = random.Random(seed)
        rules, possible = any_rules(rng, players=3, reset_to=None), set()
        hearts_to = [FRENCH.cards(PACK[26 : 26 + n]).mask for n in range(14)]
        queen, jack, plain = (FRENCH.card(card).mask for card in ("QS", "JD", "2C"))
        for a, b in itertools.combinations_with_replacement(hearts_to, 2):
            for q, j, *more in itertools.product(range(3), range(3), *[(0, plain)] * 3):
                piles = [a | more[0], b - a | more[1], hearts_to[13] - b | more[2]]
                piles[q] |= queen
                piles[j] |= jack
                for moon in ["add", "subtract"] if rules.moon == "choice" else [rules.moon]:
                    possible.add(deal_points(piles, rules, moon))
        extremes = sorted(possible, key=lambda points: -max(map(abs, points)))[:12]
        for points in extremes + rng.sample(sorted(possible), 12):
            near = [p + rng.choice([0, 0, 0, 1, -1, 5, -5, 10, -10]) for p in points]
            for line in points, tuple(near):
                report = check({"points": list(line)}, **rules.to_dict())
                assert (report.code is None) == (line in possible), (rules, line)

    def test_totals_may_have_been_reset(self):
        start, line = {"scores": [84, 0, 0, 0]}, {"totals": [50, 9, None, 1]}
        assert check(line, line | {"totals": [50, 9, 25, 2]}, start=start, reset_to=50).code is None
        assert fault(line, start=start)[1] == "impossible_points"

    def test_no_line_follows_the_end_of_the_match(self):
        line = {"points": [0, 9, 16, 1]}
        assert check(line, line, target=17).verdict == "consistent"
        assert fault(line, line, target=16)[1] == "match_over"
