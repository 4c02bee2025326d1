"""Records of Phỏm whose hands are not known."""

import random

import pytest
from phom_deals import KHAN, any_record
from stacked_deals import run

from cardrules import phom, records, why_illegal
from cardrules.phom._needs import Search

PASSES = ("valid", "consistent")
SIX_TURNS = "0 discard KC" + "".join(f", draw, discard {c}" for c in ("KD", "QC", "QD", "JC", "JD"))
"""Of two players, seat 0 is about to take a card and lay down."""


def actions(script, points=None, **keys):
    scored = {} if points is None else {"points": list(points)}
    return {"actions": [a for a in script.split(", ") if a], **scored, **keys}


def check(*deals, **rules):
    deals = [deal if isinstance(deal, dict) else actions(deal) for deal in deals]
    rules = {"players": 2, "max_deals": None, **rules}
    return records.validate({"game": "phom", "rules": rules, "deals": deals})


def fault(*deals, **rules):
    report = check(*deals, **rules)
    assert report.verdict == "invalid", report
    return report.action, report.code


def hidden(record, rng):
    """Return a record with some hands, stocks, seats, cards, scores or whole deals left out."""
    if rng.random() < 0.5:
        record.pop("start", None)
    for deal in record["deals"]:
        share, steps = rng.choice([1, 1, 0.5]), deal["actions"]
        deal["hands"] = [None if rng.random() < share else hand for hand in deal["hands"]]
        stock = deal.pop("stock", "").split()
        if rng.random() < 0.3:
            deal["stock"] = " ".join(rng.choice([card, "??"]) for card in stock)
        if rng.random() < 0.5:
            steps = [step[2:] for step in steps]
        if rng.random() < 0.1 and "discard" in steps[-1]:
            steps[-1] = "discard ??"
        deal["actions"] = steps
        if rng.random() < 0.15:
            deal.pop("stock", None)
            del deal["hands"], deal["actions"]
        del deal[rng.choice(["points", "totals"])]
    return record


@pytest.mark.parametrize("seed", range(40))
def test_hiding_never_fails_a_legal_record(seed):
    rng = random.Random(seed)
    record = any_record(rng, 2)
    assert records.validate(record).verdict == "valid"
    report = records.validate(hidden(record, rng))
    assert report.verdict in PASSES, report


@pytest.mark.parametrize(
    ("script", "rules", "code"),
    [
        ("draw", {}, "already_taken"),
        ("discard KC, discard KD", {}, "must_take_first"),
        ("0 discard KC, 1 u", {}, "must_take_first"),
        ("discard KC, draw, eat", {}, "already_taken"),
        ("0 discard KC, 0 draw", {}, "not_your_turn"),
        ("discard KC, draw, u_khan", {}, "no_u_khan"),
        ("u_khan", {"u_khan": False}, "no_u_khan"),
        ("discard KC, 5 draw", {}, "no_such_seat"),
        ("u, draw", {}, "deal_over"),
        ("meld AC 2C 3C", {}, "not_laying_down"),
        ("discard KC, draw, discard KC", {}, "card_not_held"),
        ("discard KC, eat, discard KC", {}, "eaten_card_stays"),
        (f"{SIX_TURNS}, draw, meld AC 2C 4C", {}, "not_a_meld"),
        (f"{SIX_TURNS}, draw, layoff 4C on AC", {}, "no_meld_yet"),
        (f"{SIX_TURNS}, draw, meld AC 2C 3C, layoff 5C on AC", {}, "does_not_fit"),
        (f"{SIX_TURNS}, draw, meld AC 2C 3C, layoff 4C on AC", {"layoffs": False}, "no_layoffs"),
        (f"{SIX_TURNS}, eat, discard 2C", {"tai": False}, "must_lay_eaten"),
        (f"{SIX_TURNS}, draw, meld AH 2H 3H 4H 5H 6H 7H 8H 9H, discard 2C", {}, "last_card"),
        (f"{SIX_TURNS}, draw, discard KH, eat, meld JH QH KH, discard KS, eat", {}, None),
        (f"{SIX_TURNS}, draw, discard QH, draw, discard KH, eat", {}, "deal_over"),
    ],
)
def test_what_no_hands_would_allow(script, rules, code):
    report = check(script, **rules)
    assert (report.code, report.action) == (code, code and script.count(",") + 1)


@pytest.mark.parametrize(
    ("u_khan", "script", "rests_on"),
    [(True, "", "deal"), (False, "", "table"), (True, "discard KC", "table")],
)
def test_a_false_u_khan_rests_on_the_cards_only_while_one_may_be_shown(u_khan, script, rests_on):
    state = run(
        phom.new_game(seed=1, u_khan=u_khan, hands=["KC KD" + " ??" * 8, *[None] * 3]), script
    )
    assert why_illegal(state, "u_khan")._refusal.rests_on == rests_on


class TestNeeds:
    def test_an_eat_whose_partners_are_all_in_sight(self):
        script = "discard KC, draw, discard KD, draw, discard {}, draw, discard KS, eat"
        assert fault(script.format("QS")) == (8, "cannot_eat")
        assert check(script.format("TS")).verdict == "consistent"

    def test_an_eat_whose_partners_turn_up_elsewhere(self):
        script = "discard AH, eat, discard 9C, draw, discard 2H, draw, discard 9D, draw, discard AC"
        assert check(script).verdict == "consistent"
        assert fault(f"{script}, draw, discard TC, draw, discard AD") == (2, "cannot_eat")

    def test_a_discard_that_an_eaten_card_needed(self):
        script = "discard AC, draw, discard AD, draw, discard AH, eat, discard {}"
        assert fault(script.format("2H")) == (7, "strands_eaten_card")
        assert check(script.format("4H")).verdict == "consistent"

    def test_two_eats_that_need_one_card(self):
        hands = ["AH AC AD AS 4C 4D 4S 5H KC KD", None, None]
        deal = actions("discard AH, eat, discard 4H, eat", hands=hands)
        assert fault(deal, players=3) == (4, "cannot_eat")

    def test_a_meld_that_was_kept_back(self):
        script = f"{SIX_TURNS}, draw, discard TH, eat, meld 8H 9H TH, discard 9S, eat"
        script += ", meld 9S TS JS, meld 2C 3C 4C"
        assert fault(script) == (13, "must_lay_melds")
        assert check(script, hold_back=True).verdict == "consistent"

    def test_an_u_with_two_cards_that_meld_with_nothing(self):
        others = "KC KD KH QS AC AD AH 2S 7C"
        assert fault(actions("u", hands=["KS AS" + " ??" * 8, others])) == (1, "no_u")
        assert check(actions("u", hands=["KS" + " ??" * 9, others])).verdict == "consistent"

    def test_an_u_khan_with_a_pair(self):
        assert fault(actions("0 u_khan", hands=["KS KD" + " ??" * 8, None])) == (1, "no_u_khan")
        assert check(actions("0 u_khan", hands=["KS QD" + " ??" * 8, None])).verdict in PASSES

    def test_an_u_khan_for_which_too_few_ranks_are_left(self):
        hands = [
            None,
            "AC AD AH AS 2C 2D 2H 2S 3C",
            "3D 3H 3S 4C 4D 4H 4S 5C 5D",
            "6C 7C 8C 9C TC JC QC KC 5H",
        ]
        assert fault(actions("0 u_khan", hands=hands), players=4) == (1, "no_u_khan")

    def test_a_search_that_runs_out_of_trials_proves_nothing(self, monkeypatch):
        def hasty(needs, dice):
            search = Search(needs, dice)
            search._trials_left = 0
            return search

        monkeypatch.setattr("cardrules.phom._detective.Search", hasty)
        assert check("discard KC, eat").verdict == "consistent"

    def test_a_known_u_khan_must_be_shown(self):
        assert fault(actions("discard KH", hands=[None, KHAN])) == (1, "u_khan_first")
        assert check(actions("1 u_khan", hands=[None, KHAN])).verdict in PASSES
        assert check(actions("discard KH", hands=[None, KHAN]), u_khan=False).verdict in PASSES

    def test_a_card_that_the_stock_gave_another_seat(self):
        script = "discard KC, draw, discard KD, draw, discard 5H"
        assert fault(actions(script, stock="5H")) == (5, "card_not_held")
        assert check(actions(script, stock="?? 5H")).verdict == "consistent"


class TestPoints:
    def is_possible(self, deal, **rules):
        report = check(deal, **rules)
        assert report.code in (None, "impossible_points"), report
        return report.code is None

    @pytest.mark.parametrize(
        ("script", "possible"),
        [
            ("0 u", {5, 10}),
            ("0 u_khan", {7}),
            ("1 u_khan", {-7}),
            (f"{SIX_TURNS}, draw, meld AH 2H 3H 4H 5H 6H 7H 8H 9H TH", {10}),
            (f"{SIX_TURNS}, draw, meld AH 2H 3H 4H 5H 6H 7H 8H 9H, u", {5}),
            (f"{SIX_TURNS}, draw, meld AH 2H 3H 4H 5H 6H 7H, u", {10}),
            (f"{SIX_TURNS}, draw, meld AH 2H 3H, layoff 4H on AH, u", {5}),
            (f"{SIX_TURNS}, draw, discard 9S, draw, discard 9H", {4}),
            (f"{SIX_TURNS}, draw, discard 9S, draw, meld AH 2H 3H, discard 9H", {-4}),
            (
                f"{SIX_TURNS}, draw, meld 5S 6S 7S, discard 9S, draw, meld AH 2H 3H, discard 9H",
                {1, -1},
            ),
        ],
    )
    def test_they_must_go_with_the_ending(self, script, possible):
        rules = {"u_tron_stake": 10, "u_khan_stake": 7, "u_by_layoff": "plain"}
        claims = (1, -1, 4, -4, 5, -5, 7, -7, 10)
        assert {
            n for n in claims if self.is_possible(actions(script, [n, -n]), **rules)
        } == possible

    def test_a_known_hand_bounds_the_ranking(self):
        script = f"{SIX_TURNS}, draw, meld 5S 6S 7S, discard 9S, draw, meld 6H 7H 8H, discard 9H"
        keys = {"hands": ["KC QC JC 9S 5S 6S 7S AC AD 2C", None], "stock": "?? 2D ?? 3H ?? 3S"}
        assert self.is_possible(actions(script, [1, -1], **keys))
        assert not self.is_possible(actions(script, [-1, 1], **keys))

    @pytest.mark.parametrize(
        ("points", "rules", "is_possible"),
        [
            ([6, -1, -2, -3], {}, True),
            ([9, -1, -4, -4], {}, True),
            ([7, -1, -3, -3], {}, False),
            ([6, -5, 2, -3], {}, True),
            ([-5, -5, 15, -5], {}, True),
            ([0, -15, 15, 0], {}, False),
            ([0, -15, 15, 0], {"den_three_eats": True}, True),
            ([0, -19, 19, 0], {"den_u_on_chot": True}, True),
            ([-11, 0, 15, -4], {"den_after_chot": True}, True),
            ([-11, 0, 15, -4], {}, False),
            ([21, -7, -7, -7], {"u_khan_stake": 7}, True),
            ([21, -7, -7, -7], {"u_khan_stake": 7, "u_khan": False}, False),
            ([14, -1, -2, -11], {}, True),
            ([14, -1, -2, -11], {"tai": False}, False),
            ([None, None, 15, None], {}, True),
            ([None, None, 99, None], {}, False),
            ([99, None, None, None], {}, False),
        ],
    )
    def test_a_line_of_a_score_sheet(self, points, rules, is_possible):
        assert self.is_possible({"points": points}, players=4, **rules) is is_possible


class TestTheNextStarter:
    def test_it_is_the_seat_that_went_u(self):
        assert check("1 u_khan", "1 discard KC").verdict == "consistent"
        assert fault("1 u_khan", "0 discard KC") == (1, "not_your_turn")

    def test_it_is_either_of_two_that_melded_unless_the_points_tell(self):
        script = f"{SIX_TURNS}, draw, meld 5S 6S 7S, discard 9S, draw, meld AH 2H 3H, discard 9H"
        assert {check(script, f"{seat} discard KC").verdict for seat in (0, 1)} == {"consistent"}
        assert fault(actions(script, [1, -1]), "1 discard KC") == (1, "not_your_turn")
