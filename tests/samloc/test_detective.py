"""Records of Sâm lốc whose hands, seats or silent passes are left out."""

import json
import random

import pytest
from hypothesis import given, settings, strategies as st
from samloc_deals import DRAGON, FOUR_PAIRS, ODDMENTS, SEVENS, clumped_hands, mixed_deal, played_out

from cardrules import next_deal, records

RUN_OF_9 = "3S 4D 5S 6S 7S 8S 9S TS JS"
CALLS = "0 pass, 1 pass, 2 pass, 3 pass"


def report(*deals, preset="default", start=None, **options):
    """Validate deals, each a script with any other keys, or those keys alone."""
    written = []
    for script, keys in (deal if isinstance(deal, tuple) else (deal, {}) for deal in deals):
        written.append({"actions": script.split(", "), **keys} if script else keys)
    record = {"game": "samloc", "preset": preset, "rules": {"max_deals": None, **options}}
    return records.validate({**record, "start": start or {}, "deals": written})


def fault(*deals, **keywords):
    found = report(*deals, **keywords)
    assert found.verdict in ("invalid", "consistent", "valid"), found.message
    return (found.code, found.action) if found.verdict == "invalid" else None


def scored(*points):
    return {"points": list(points)}


def hidden_match(seed):
    """Return the record of three legal deals, with much of each left out."""
    rng = random.Random(seed)
    state = mixed_deal(rng, max_deals=None)
    paths = [played_out(state, rng)]
    for _ in range(2):
        hands = clumped_hands(rng, state.rules.players)
        state = next_deal(paths[-1][-1], hands, opening=rng.random() < 0.2)
        paths.append(played_out(state, rng))
    record = json.loads(records.dumps(paths[-1][-1]))
    del record["seed"]
    for deal, path in zip(record["deals"], paths, strict=True):
        seated, spoken, shown = (rng.choice([0, 0, 0.5, 1]) for _ in range(3))
        actions = []
        for before, (seat, action) in zip(path, path[-1].history, strict=False):
            is_silent = str(action) == "pass" and before._table._may_be_silent()
            if not is_silent or rng.random() < spoken:
                actions.append(f"{seat} {action}" if rng.random() < seated else str(action))
        hands = [
            " ".join(card if rng.random() < 0.8 * shown else "??" for card in hand.split())
            for hand in deal["hands"]
        ]
        deal |= {"actions": actions, "hands": [None, *hands[1:]]}
        if rng.random() < 0.2:
            del deal["actions"], deal["hands"]
        elif rng.random() < 0.1:
            actions[rng.randrange(len(actions)) :] = ["play ??"]
        elif rng.random() < 0.2:
            del deal["points"]
    return record


@settings(max_examples=settings().max_examples // 2)
@given(st.integers(0, 10**9))
def test_hiding_never_fails_a_legal_record(seed):
    record = hidden_match(seed)
    found = records.validate(record)
    assert found.verdict in ("valid", "consistent"), (found.message, json.dumps(record))


@pytest.mark.parametrize(
    ("script", "options", "expected"),
    [
        ("0 3S, 1 instant_win", {}, ("no_instant_win", 2)),
        ("0 3S, 1 instant_win", {"instant_wins": True}, ("no_instant_win", 2)),
        ("0 pass, 1 instant_win", {"instant_wins": True}, ("no_instant_win", 2)),
        ("instant_win", {}, ("no_instant_win", 1)),
        ("1 instant_win, 0 pass", {"instant_wins": True}, ("deal_over", 2)),
        ("0 3S, 1 sam", {}, ("too_late_for_sam", 2)),
        ("3S, sam", {}, ("too_late_for_sam", 2)),
        ("0 sam, 1 sam", {}, ("too_late_for_sam", 2)),
        ("2 pass, 2 sam", {}, ("too_late_for_sam", 2)),
        (f"{CALLS}, 2 pass", {}, ("leader_must_play", 5)),
        ("2 sam, 1 3S", {}, ("not_your_turn", 2)),
        ("0 3S, 2 4S", {}, ("not_your_turn", 2)),
        ("0 3S, 7 4S", {}, ("no_such_seat", 2)),
        ("5S, 4S", {"opening_card": False}, ("too_low", 2)),
        ("0 3S, 1 3S", {}, ("card_not_held", 2)),
        ("0 3S 3C 4S 4C 5S 5C", {"pair_runs": False}, ("not_a_combination", 1)),
        ("0 3C, 1 pass, 2 pass, 3 pass, 0 3S", {}, ("opening_card_missing", 1)),
        ("0 3H", {"players": 5}, ("opening_card_missing", 1)),
        (
            "0 4S, 1 pass, 0 5S, 1 pass, 0 2S 2C 2D 2H",
            {"players": 2, "instant_wins": True},
            ("instant_win_first", 5),
        ),
        (
            f"0 {RUN_OF_9}, 1 pass, 0 2H",
            {"players": 2, "finish_on_twos": False},
            ("leaves_only_twos", 1),
        ),
        ("0 4S, 1 5S, 0 pass, 1 3S", {"players": 2, "opening_card": False}, ("no_deal_fits", 4)),
    ],
)
def test_what_is_illegal_under_every_deal(script, options, expected):
    assert fault(script, **options) == expected


class TestNoGuessIsCertain:
    @pytest.mark.parametrize("winner", range(4))
    def test_an_instant_winner_that_is_not_named(self, winner):
        points = [60 if seat == winner else -20 for seat in range(4)]
        first = "instant_win", scored(*points)
        options = {"preset": "traditional", "start": {"leader": 0}}
        assert fault(first, f"{winner} 5S", **options) is None
        assert fault(first, f"{(winner + 1) % 4} 5S", **options) == ("not_your_turn", 1)

    @pytest.mark.parametrize("seat", range(3))
    def test_an_opener_or_a_caller_that_is_not_named(self, seat):
        points = [40 if other == seat else -20 for other in range(3)]
        assert fault((DRAGON, scored(*points)), f"{seat} 5S", players=3) is None
        assert (
            fault((f"pass, sam, {DRAGON}", scored(*points)), players=3, start={"leader": 0}) is None
        )

    @pytest.mark.parametrize("seat", [1, 2, 3])
    def test_four_pairs_that_are_not_named(self, seat):
        assert fault(f"0 2S, {FOUR_PAIRS}, {(seat + 1) % 4} pass", start={"leader": 0}) is None

    def test_a_pass_that_may_or_may_not_be_the_silent_one(self):
        script = "0 5S, 1 6S, 2 pass, 3 7S, 0 pass, 1 2S, pass, {} 9S 9C 9D 9H"
        assert fault(script.format(3), start={"leader": 0}) is None
        assert fault(script.format(1), start={"leader": 0}) is None

    def test_a_known_hand_tells_who_opens(self):
        hands = {"hands": [None, DRAGON]}
        assert fault(("1 3S", hands), players=2) is None
        assert fault(("0 3C", hands), players=2) == ("not_your_turn", 1)

    def test_a_known_instant_win_must_be_shown_or_bettered(self):
        options = {"players": 2, "instant_wins": True}
        hands = {"hands": ["2S 2C 2D 2H 3C 4C 5D 6C 7D 8D", None]}
        assert fault(("1 pass", hands), **options) == ("instant_win_first", 1)
        assert fault(("1 instant_win", hands), **options) is None
        assert fault(("0 instant_win", {"hands": [ODDMENTS[0], None]}), **options) == (
            "no_instant_win",
            1,
        )

    def test_an_instant_win_that_cannot_be_found_is_not_checked(self):
        hands = {"hands": ["3C 4D 5C 7C 8C 9H JC KC ?? ??", None]}
        found = report(("0 instant_win", hands), players=2, instant_wins=True)
        assert found.verdict == "consistent"
        assert "could not be checked" in found.unchecked[-1]

    def test_a_deal_with_no_action(self):
        assert fault(("", {"hands": [DRAGON, None]}), players=2) is None


class TestPoints:
    @pytest.mark.parametrize(
        ("points", "possible"),
        [
            ((60, -20, -20, -20), True),
            ((80, -25, -35, -20), True),
            ((110, -40, -35, -35), True),
            ((None, -25, None, -20), True),
            ((-3000, 1000, 1000, 1000), False),
            ((59, -19, -20, -20), False),
            ((61, -21, -20, -20), False),
            ((None, -21, None, -20), False),
            ((61, None, None, -20), False),
        ],
    )
    def test_after_going_out(self, points, possible):
        assert fault((f"0 {DRAGON}", scored(*points))) == (
            None if possible else ("impossible_points", None)
        )

    def test_the_losers_have_four_twos_between_them(self):
        stakes = {"two_stake": 1, "players": 3}
        assert fault((f"0 {DRAGON}", scored(44, -23, -21)), **stakes) is None
        assert fault((f"0 {DRAGON}", scored(45, -23, -22)), **stakes) == ("impossible_points", None)

    def test_a_known_hand_has_one_bill(self):
        hands = {"hands": [None, ODDMENTS[0], None]}
        assert fault((f"0 {DRAGON}", hands | scored(45, -20, -25)), players=3) is None
        assert (
            fault((f"0 {DRAGON}", hands | scored(45, -25, -20)), players=3)[0]
            == "impossible_points"
        )

    def test_chops_are_known(self):
        script = f"0 2S, 1 {SEVENS}, 0 pass, 1 8S 9S TS JS QS KS"
        options = {"players": 2, "start": {"leader": 0}}
        assert fault((script, scored(-24, 24)), **options) is None
        assert fault((script, scored(-9, 9)), **options) == ("impossible_points", None)

    @pytest.mark.parametrize(
        ("duty", "expected"), [(True, None), (False, ("impossible_points", None))]
    )
    def test_one_seat_may_have_paid_for_all(self, duty, expected):
        script = f"0 {RUN_OF_9}, 1 pass, 2 pass, 0 KS"
        assert fault((script, scored(40, 0, -40)), players=3, last_card_duty=duty) == expected

    @pytest.mark.parametrize(("points", "is_caught"), [((20, -20), False), ((25, -25), True)])
    def test_an_instant_win_that_cannot_be_found_still_has_its_price(self, points, is_caught):
        hands = {"hands": ["3C 4D 5C 7C 8C 9H JC KC ?? ??", None]}
        found = fault(("0 instant_win", hands | scored(*points)), players=2, instant_wins=True)
        assert (found is not None) is is_caught

    def test_a_sam_and_going_out_on_twos_need_no_hand(self):
        assert fault((f"0 sam, 0 {DRAGON}", scored(25, -25)), players=2) == ("wrong_points", None)
        script = "0 3S 4D 5S 6S 7S 8S 9S TS, 1 pass, 0 2H 2S"
        assert fault((script, scored(-15, 15)), preset="common", players=2) is None
        assert fault((script, scored(15, -15)), preset="common", players=2) == (
            "wrong_points",
            None,
        )

    @pytest.mark.parametrize(
        ("preset", "points", "possible"),
        [
            ("default", (6, -1, -2, -3), True),
            ("default", (-60, 60, 0, 0), True),
            ("default", (-9, 14, -2, -3), True),
            ("default", (0, 0, 0, 0), False),
            ("default", (900, -300, -300, -300), False),
            ("traditional", (7, 0, 0, -7), True),
            ("common", (-45, 15, 15, 15), True),
        ],
    )
    def test_a_line_of_a_score_sheet(self, preset, points, possible):
        expected = None if possible else ("impossible_points", None)
        assert fault(("", scored(*points)), preset=preset) == expected

    def test_a_score_sheet_tells_who_leads_next(self):
        line = "", scored(-1, 6, -2, -3)
        assert fault(line, "1 KS", chop_stake=0) is None
        assert fault(line, "2 KS", chop_stake=0) == ("not_your_turn", 1)

    def test_a_seat_that_may_have_been_cong_twice_may_lead(self):
        line, options = ("", scored(-1, 23, -2, -20)), {"chop_stake": 0}
        assert fault(line, "3 KS", **options) == ("not_your_turn", 1)
        assert fault(line, line, "3 KS", **options) is None

    def test_a_deal_that_is_cut_short_keeps_its_sam(self):
        script = "1 sam, 1 play ??"
        assert fault((script, scored(-20, 60, -20, -20))) is None
        assert fault((script, scored(60, -20, -20, -20))) == ("impossible_points", None)
        assert (
            fault(("1 3S, 2 play ??", scored(-60, 60, 0, 0)), chop_stake=0)[0]
            == "impossible_points"
        )

    def test_suggestions_try_an_opening_deal(self):
        deals = [{"hands": ODDMENTS, "actions": ["0 3C"]}]
        record = {"game": "samloc", "rules": {"players": 2}, "start": {"leader": 1}, "deals": deals}
        assert records.validate(record).verdict == "invalid"
        deals[0]["opening"] = True
        assert records.validate(record).verdict == "valid"
