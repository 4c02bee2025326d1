"""Records of Terceti whose hands are not known."""

import itertools
import random

import pytest
from terceti_tables import any_record

from cardrules import records
from cardrules.terceti._detective import DECLARABLE

PASSES = ("valid", "consistent")
TRICK = "0 5o, 1 4o, 2 6o, 3 7o"
"""Seat 3 wins it, with no third."""
SECOND = "3 4c, 0 5c, 1 6c, 2 7c"
BARE = "0 5o, 1 3o, 2 1o, 3 2o, 0 declare, 1 3c, 2 1c, 3 2c, 0 4c, 1 3e, 2 4e, 3 5e, 0 6e"
"""After these cards, seat 0 can have declared only the politana of bastos."""
LOW = "4o 5o 6o 7o 4c 5c 6c 7c 4e 5e"


def check(*deals, scores=(0, 0), rules=None, **start):
    deals = [deal if isinstance(deal, dict) else actions(deal) for deal in deals]
    start = {"scores": list(scores * 2), **start}
    return records.validate(
        {"game": "terceti", "rules": rules or {}, "start": start, "deals": deals}
    )


def actions(script, points=None, **keys):
    scored = {} if points is None else {"points": list(points * 2)}
    return {"actions": [a for a in script.split(", ") if a], **scored, **keys}


def fault(*deals, **start):
    report = check(*deals, **start)
    assert report.verdict == "invalid", report
    return report.action, report.code


def hidden(record, rng):
    """Return a record with some hands, seats, passes, cards, scores or whole deals left out."""
    for deal in record["deals"]:
        share, steps = rng.choice([1, 1, 0.5]), deal["actions"]
        deal["hands"] = [None if rng.random() < share else hand for hand in deal["hands"]]
        if rng.random() < 0.3:
            steps = [step for step in steps if "pass" not in step]
        if rng.random() < 0.5:
            steps = [step[2:] if "play" in step else step for step in steps]
        if rng.random() < 0.1 and "play" in steps[-1]:
            steps[-1] = "play ??"
        deal["actions"] = steps
        if rng.random() < 0.15:
            del deal["hands"], deal["actions"]
        del deal[rng.choice(["points", "totals"])]
    return record


@pytest.mark.parametrize("seed", range(60))
def test_hiding_never_fails_a_legal_record(seed):
    rng = random.Random(seed)
    record = any_record(rng, 3)
    assert records.validate(record).verdict == "valid"
    report = records.validate(hidden(record, rng))
    assert report.verdict in PASSES, report


class TestCalls:
    @pytest.mark.parametrize(
        ("script", "action", "code"),
        [
            ("0 declare", 1, "not_declaring"),
            ("0 5o, 1 pass", 2, "nothing_to_pass"),
            (f"{TRICK}, 0 declare, 0 declare", 6, "not_declaring"),
            (f"{TRICK}, 0 declare, 3 4c, 1 declare", 7, "not_declaring"),
            (f"{TRICK}, 0 declare, 3 4c, 1 ask 0", 7, "not_asking"),
            (f"{TRICK}, 0 declare, 2 ask 1", 6, "not_asking"),
            (f"{TRICK}, 0 declare, 0 ask 0", 6, "not_asking"),
            (f"{TRICK}, 0 declare, 0 pass", 6, "nothing_to_pass"),
            (f"{TRICK}, 0 declare, 1 ask 0, 2 ask 0", 7, "not_asking"),
            (f"{TRICK}, 0 declare, 1 declare, 2 ask 1, 2 ask 0", 8, "not_asking"),
            (f"{TRICK}, 0 declare, 1 pass, 1 pass, 1 pass", 8, "nothing_to_pass"),
            (f"{TRICK}, pass, declare, pass, pass, 3 4c, ask 1", 10, "not_asking"),
            (f"{TRICK}, 0 declare, 0 4c", 6, "not_your_turn"),
            (f"{TRICK}, 7 declare", 5, "no_such_seat"),
            ("0 5o cercar, 1 4o, 2 6o, 3 7o, 3 10o, 0 3o", 1, "cercar_with_top_card"),
        ],
    )
    def test_what_no_hands_would_allow(self, script, action, code):
        assert fault(script) == (action, code)

    @pytest.mark.parametrize(
        "calls",
        [
            "0 declare, 1 declare, 2 declare, 3 declare",
            "0 declare, 1 declare, 2 declare, 3 ask 0, 3 ask 1, 3 ask 2",
            "declare, declare, pass, pass, pass, pass, ask 1",
            "0 declare, 1 declare, 2 pass, 2 pass, 2 pass",
        ],
    )
    def test_what_some_hands_would_allow(self, calls):
        report = check(f"{TRICK}, {calls}, {SECOND}")
        assert (report.verdict, len(report.unchecked)) == ("consistent", 1), report

    def test_there_are_only_three_tercets(self):
        calls = "0 declare, 1 declare, 2 declare, 3 declare, 1 ask 0, 0 ask 1, 0 ask 2, 0 ask 3"
        assert fault(f"{TRICK}, {calls}") == (12, "not_asking")

    def test_passes_that_fill_a_round_need_a_tercet_to_have_been_questioned(self):
        hands = ["5o 1b 2b 3b 4b 5b 6b 7b 10b 11b", None, None, None]
        calls = "declare, declare, pass, pass, pass, pass, pass, ask 1"
        assert fault(actions(f"{TRICK}, {calls}", hands=hands)) == (12, "not_asking")

    def test_later_cards_can_show_that_a_declarer_had_nothing(self):
        assert fault(f"{BARE}, 1 3b") == (5, "nothing_to_declare")
        assert check(BARE).verdict == "consistent"

    def test_a_void_that_leaves_no_declaration_is_the_fault_not_the_declaring(self):
        report = check(f"{BARE}, 1 4b, 2 5b, 3 6b, 7e, 3 7b")
        assert (report.action, report.seat, report.code) == (17, 0, "no_deal_fits")

    def test_an_asker_that_had_the_missing_card(self):
        hands = [None, "4o 1o 1c 1e 4c 6c 4e 5e 4b 5b", None, None]
        script = f"{TRICK}, 1 declare, 2 ask 1, 3 6b, 0 7b, 1 4b"
        assert fault(actions(f"{script}, 2 1b", hands=hands)) == (6, "holds_missing_card")
        assert check(actions(f"{script}, 2 2b", hands=hands)).verdict == "consistent"
        played = "0 5o, 1 4o, 2 1b, 3 7o, 1 declare, 2 ask 1"
        assert check(actions(played, hands=hands)).verdict == "consistent"

    def test_an_early_declaration_must_be_able_to_win(self):
        assert fault("1 declare", scores=(29, 10), opener=0) == (1, "declaration_too_small")
        assert check("1 declare", scores=(29, 11), opener=0).verdict == "consistent"

    def test_a_known_hand_is_judged_as_it_is(self):
        hands = [LOW, None, None, None]
        assert fault(actions("declare", hands=hands), scores=(29, 0)) == (1, "nothing_to_declare")
        assert fault(actions("1 4b", hands=hands)) == (1, "not_your_turn")


class TestEndings:
    def test_no_card_follows_a_declaration_that_must_have_won(self):
        script = f"{TRICK}, 1 declare, 3 4c"
        assert fault(script, scores=(0, 27)) == (6, "deal_over")
        assert check(script, scores=(0, 26)).verdict == "consistent"

    @pytest.mark.parametrize("call", ["1 ask 0", "0 pass"])
    def test_no_call_follows_the_round_of_an_early_declaration(self, call):
        assert fault(f"0 declare, {call}", scores=(20, 20), opener=3) == (2, "deal_over")

    def test_cards_first_stops_whatever_was_declared(self):
        script = f"{TRICK}, 0 declare, 3 3c, 0 1c, 1 4c, 2 5c, 3 6c"
        assert fault(script, scores=(0, 29), rules={"counting": "cards_first"}) == (10, "deal_over")

    @pytest.mark.parametrize(
        "rest", ["", ", 0 ask 1", ", 3 4c", f", {SECOND}"], ids=["far", "asked", "led", "no points"]
    )
    def test_a_deal_that_no_declaration_would_have_stopped_there(self, rest):
        deal = actions(f"{TRICK}, 1 declare{rest}", (0, 4))
        assert fault(deal, scores=(0, 26 if rest else 0))[1] == "deal_unfinished"

    @pytest.mark.parametrize(
        ("points", "is_possible"),
        [((0, 4), True), ((0, 6), True), ((0, 5), False), ((0, 3), False), ((3, 4), False)],
    )
    def test_the_points_of_a_deal_won_by_an_unseen_declaration(self, points, is_possible):
        report = check(actions(f"{TRICK}, 1 declare", points), scores=(0, 26))
        assert report.code == (None if is_possible else "impossible_points")

    def test_the_next_deal_begins_a_canto_with_the_next_opener(self):
        won = actions(f"{TRICK}, 1 declare")
        assert check(won, "1 4o", scores=(0, 26)).verdict == "consistent"
        assert fault(won, "2 4o", scores=(0, 26)) == (1, "not_your_turn")
        assert fault(won, "1 declare", scores=(0, 26)) == (1, "not_declaring")

    def test_nothing_is_known_after_a_face_down_card_with_no_points(self):
        assert check("0 5o, 1 ??", "3 declare").verdict == "consistent"


class TestScoreSheets:
    @pytest.mark.parametrize(
        ("points", "scores", "rules", "is_possible"),
        [
            ((5, 6), (0, 0), {}, True),
            ((5, 5), (0, 0), {}, False),
            ((6, 6), (0, 0), {}, False),
            ((8, 6), (0, 0), {}, True),
            ((10, 6), (0, 0), {}, False),
            ((-1, 12), (0, 0), {}, False),
            ((32, 0), (0, 0), {}, True),
            ((33, 0), (0, 0), {}, False),
            ((1, 2), (29, 0), {}, True),
            ((1, 2), (29, 0), {"play_out": True}, False),
            ((3, 0), (29, 0), {"play_out": True}, True),
            ((5, 0), (29, 0), {}, False),
            ((5, 5), (25, 25), {"counting": "cards_first"}, False),
            ((5, 6), (25, 24), {"counting": "cards_first"}, False),
            ((8, 9), (22, 21), {"counting": "cards_first"}, True),
            ((11, 0), (23, 0), {"counting": "cards_first"}, True),
            ((11, 0), (24, 0), {"counting": "cards_first"}, False),
            ((6, 6), (24, 0), {"counting": "cards_first"}, False),
            ((4, 6), (0, 24), {"counting": "cards_first"}, True),
            ((None, 7), (0, 0), {}, True),
            ((None, 40), (0, 0), {}, False),
        ],
    )
    def test_a_line_must_be_one_that_a_deal_could_give(self, points, scores, rules, is_possible):
        report = check({"points": list(points * 2)}, scores=scores, rules=rules)
        assert report.code == (None if is_possible else "impossible_points")

    def test_partners_score_alike(self):
        assert fault({"points": [5, 6, 6, 5]})[1] == "impossible_points"

    def test_lines_carry_the_match_through_a_canto_to_its_end(self):
        lines = [{"totals": [30, 2, 30, 2]}, {"totals": [5, 6, 5, 6]}]
        assert check(*lines, scores=(29, 0)).verdict == "consistent"
        assert fault(*lines, scores=(29, 0), cantons_won=[2, 0, 2, 0])[1] == "match_over"


def test_the_totals_that_can_be_declared():
    """Every way to share the twelve top cards, each suit's three being bits of a number."""

    def worth(cards):
        suits = [cards >> 3 * suit & 7 for suit in range(4)]
        ranks = [sum(suit >> rank & 1 for suit in suits) for rank in range(3)]
        return 3 * suits.count(7) + sum(count for count in ranks if count >= 3)

    least = {}  # the hands worth something that have no card to spare
    for cards in range(4096):
        fewer = (cards & ~(1 << at) for at in range(12) if cards >> at & 1)
        if cards.bit_count() <= 10 and worth(cards) and all(worth(f) < worth(cards) for f in fewer):
            least[cards] = worth(cards)
    hands = {0: 0, **least}.items()
    pairs = {
        (a | b, x + y)
        for (a, x), (b, y) in itertools.combinations_with_replacement(hands, 2)
        if not a & b
    }
    assert {(x, y) for a, x in pairs for b, y in pairs if not a & b} == DECLARABLE
