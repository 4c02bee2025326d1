"""Logs as tables keep them: Phỏm's named takes and late melds, and Sâm lốc's late passes."""

import contextlib
import copy
import random

import pytest
from playing import random_states, rules_of
from recorded import blind, saved, where

from cardrules import CardRulesError, apply, bots, new_game, view
from cardrules.melds import best_arrangement
from cardrules.records import dumps, loads, validate

HANDS = ["AC 2C 3C 5D 7D 9H 9S JC KD QH", "4H 5H 6H AD 2S 8C KC KS TS"]
STOCK = "QC 6S JD 8S TH 4C 7C"
NEAR_U = "AC 2C 3C 5D 6D 7D 9H 9S KD QH"
TO_U = "0 discard QH, 1 draw QC, 1 discard QC, 0 draw 9D"
TO_LAST_TURN = (
    "0 discard QH, 1 draw, 1 discard QC, 0 draw, 0 discard 6S, 1 draw, 1 discard JD, "
    "0 draw, 0 discard 8S, 1 draw, 1 discard TH, 0 draw"
)


def check(actions, hands=HANDS, stock=STOCK, rules=(), **claims):
    deal = {"hands": hands, "stock": stock, "actions": actions.split(", "), **claims}
    return blind("phom", deal, rules={"players": 2, **dict(rules)})


def failure(report):
    assert report.verdict == "invalid"
    return report.action, report.code


def played(seed):
    rules = ["default", "online", "common", rules_of("phom", tai=False, players=3)][seed % 4]
    if seed % 3 == 0:
        return random_states("phom", seed, rules)[-1]
    state = new_game("phom", rules, seed=seed)
    while not state.is_deal_over:
        state = apply(state, bots.simple(view(state, state.turn)))
    return state


def as_tables_log(end):
    """The actions of a deal, with each take naming its card and each discard first in its turn."""
    states, actions, turn = [end], [], 0
    while states[0].previous is not None:
        states.insert(0, states[0].previous)
    for (seat, action), before, after in zip(end.history, states, states[1:], strict=False):
        if action.verb in ("draw", "eat"):
            actions.append(f"{seat} {action} {after.hands[seat] - before.hands[seat]}")
            turn = len(actions)
        elif action.verb == "discard":
            actions.insert(turn, f"{seat} {action}")
        elif action.verb == "u" and (over := card_over(before)):
            actions.insert(turn, f"{seat} discard {over}")
            actions += [f"{seat} u"] * (len(before.hands[seat]) > 1)
        else:
            actions.append(f"{seat} {action}")
    return actions


def card_over(state):
    hand, eaten = state.hands[state.turn], state.eaten[state.turn]
    for card in hand - eaten:
        with contextlib.suppress(CardRulesError):  # an eaten card would be stranded
            if not best_arrangement(hand - {card}, separate=eaten).leftover:
                return card
    return None


def with_less_known(record, seats):
    """The record with no stock, and with only the hands of some seats."""
    less = copy.deepcopy(record)
    deal = less["deals"][0]
    deal["hands"] = [hand if seat in seats else None for seat, hand in enumerate(deal["hands"])]
    del deal["stock"], less["start"]
    return less


def logged(seed):
    end = played(seed)
    record = saved(end)
    record["deals"][0]["actions"] = as_tables_log(end)
    return end, record


def check_legal(seed):
    end, record = logged(seed)
    assert validate(record).verdict == "valid"
    assert loads(record).results == end.results
    assert loads(record).history == end.history
    no_stock = validate(with_less_known(record, range(4)))
    assert (no_stock.verdict, no_stock.state.scores) == ("valid", end.scores)
    for seats in ([1], []):
        assert validate(with_less_known(record, seats)).ok
    deal = record["deals"][0]
    deal["actions"] = [action[2:] for action in deal["actions"]]
    assert loads(record).history == end.history
    assert validate(with_less_known(record, [])).ok


def check_faults(seed):
    """Put in each kind of action a card that another seat is seen to have parted with."""
    _, record = logged(seed)
    actions, rng = record["deals"][0]["actions"], random.Random(seed)
    for verb in ("draw", "eat", "discard", "meld", "layoff"):
        places = [at for at, action in enumerate(actions) if at > 2 and f" {verb} " in action]
        if not places:
            continue
        at, wrong = rng.choice(places[-3:]), copy.deepcopy(record)
        eaten = [action[-2:] for action in actions if " eat " in action]
        gone = [a[-2:] for a in actions[: at - 1] if " discard " in a and a[-2:] not in eaten]
        if gone:
            words = actions[at].split()
            wrong["deals"][0]["actions"][at] = " ".join([*words[:2], gone[0], *words[3:]])
            for each in (wrong, *(with_less_known(wrong, seats) for seats in (range(4), [0], []))):
                report = validate(each)
                assert where(report)[:4] == ("invalid", 1, at + 1, int(words[0])), (seed, report)


@pytest.mark.parametrize("seed", range(8))
def test_a_legal_deal_is_the_same_deal_as_tables_log_it(seed):
    check_legal(seed)


@pytest.mark.parametrize("seed", range(3))
def test_a_fault_in_such_a_log_is_caught_at_its_own_action(seed):
    check_faults(seed)


@pytest.mark.parametrize("hands", [HANDS, [HANDS[0], None], None], ids=["all", "one", "none"])
def test_a_take_must_name_the_right_card(hands):
    assert check("0 discard KD, 1 eat KD, 1 discard TS", hands).ok
    assert check("0 discard QH, 1 Draw: Q♣, 1 discard QC, 0 draw ??", hands).ok
    wrong_eat = check("0 discard KD, 1 eat QH", hands)
    assert failure(wrong_eat) == (2, "not_on_offer")
    assert wrong_eat.message == "the card on offer is the king of diamonds, not the queen of hearts"
    assert failure(check("0 discard QH, 1 draw 7C", hands)) == (2, "not_top_of_stock")
    assert failure(check("0 discard QH, 1 draw 7C", hands, "?? 7C")) == (2, "not_top_of_stock")
    assert failure(check("0 discard QH, 0 draw QC", hands)) == (2, "not_your_turn")
    twice = "0 discard QH, 1 draw 7C, 1 discard TS, 0 draw 7C"
    assert failure(check(twice, hands, None)) == (4, "not_top_of_stock")
    elsewhere = "0 discard QH, 1 draw 7C, 1 discard TS, 0 draw, 0 discard 7C"
    assert failure(check(elsewhere, hands, None)) == (5, "card_not_held")


def test_named_draws_tell_the_stock():
    for stock in (None, "QC", "?? 6S"):
        report = check("0 discard QH, 1 draw QC, 1 discard TS, 0 draw 6S", stock=stock)
        assert report.verdict == "valid"
        assert "6S" in str(report.state.hands[0])
    assert failure(check("0 discard QH, 1 draw AC", stock=None)) == (2, "not_top_of_stock")
    assert check("0 discard QH, 1 draw ZZ").code == "bad_action"


def test_named_draws_are_held_to_a_seed():
    end = played(1)
    deal = {"actions": as_tables_log(end)}
    assert blind("phom", deal, preset="online", seed=1).state.hands == end.hands
    assert blind("phom", {**deal, "seed": 1}, preset="online").verdict == "valid"
    deal["actions"][1] = "1 draw " + deal["actions"][0][-2:]
    assert failure(blind("phom", {**deal, "seed": 1}, preset="online")) == (2, "not_top_of_stock")


def test_apply_takes_no_such_spelling():
    state = check("0 discard QH").state
    with pytest.raises(CardRulesError, match="nothing may follow 'draw'"):
        apply(state, "draw QC")
    assert '"1 draw"' in dumps(check("0 discard QH, 1 draw QC").state)


@pytest.mark.parametrize(
    ("rest", "action", "code"),
    [
        ("0 discard KD", 13, "must_lay_melds"),
        ("0 discard KD, 1 draw", 13, "must_lay_melds"),
        ("0 discard KD, 0 meld AC 2C 3C", None, None),
        ("0 discard KD, 0 meld AC 2C 3C, 0 layoff 4C on 2C", None, None),
        ("0 meld AC 2C 3C, 0 discard KD, 0 layoff 4C on AC", None, None),
        ("0 discard KD, 0 meld AC 2C 3C, 0 layoff 5D on AC", 15, "does_not_fit"),
        ("0 discard KD, 0 meld AC 2C 4C", 14, "not_a_meld"),
        ("0 discard KD, 1 meld AC 2C 3C", 13, "must_lay_melds"),
        ("1 discard KD, 1 meld AC 2C 3C", 13, "not_your_turn"),
        ("0 discard AC, 0 meld AC 2C 3C", 13, "card_not_held"),
        ("0 discard KD, 0 meld AC 2C 3C, 0 draw", 15, "not_your_turn"),
        ("0 discard KD, 0 meld AC 2C 3C, 1 draw, 0 layoff 4C on AC", 16, "not_your_turn"),
        ("0 discard KD, 0 meld AC 2C 3C, 0 u", 15, "no_u"),
    ],
)
def test_a_discard_is_judged_with_what_is_laid_after_it(rest, action, code):
    for hands in (HANDS, [HANDS[0], None]):
        report = check(f"{TO_LAST_TURN}, {rest}", hands)
        assert (report.action, report.code) == (action, code)


def test_melds_follow_a_discard_only_in_a_lay_down_turn():
    assert failure(check("0 discard QH, 0 meld AC 2C 3C")) == (2, "not_your_turn")


def test_messages_count_actions_as_the_record_has_them():
    report = check(f"{TO_LAST_TURN}, 0 discard KD, 0 meld AC 2C 3C, 1 draw, 1 discard KD", None)
    assert "at action 16: see KD from seat 0 at action 13" in report.message


@pytest.mark.parametrize("others", [HANDS[1], None], ids=["all", "one"])
def test_late_melds_that_leave_only_the_discard_are_an_u(others):
    def after(rest, **claims):
        hands, stock = [NEAR_U.replace("KD", "JC"), others], "QC 6S JD 8S TH 9D"
        return check(f"{TO_LAST_TURN}, {rest}", hands, stock, **claims)

    melds = "0 meld AC 2C 3C, 0 meld 5D 6D 7D, 0 meld 9H 9S 9D"
    assert after(f"0 discard JC, {melds}", points=[5, -5]).ok
    assert after(f"0 discard JC, {melds}, 0 u", points=[5, -5]).ok
    assert after(f"0 discard JC, {melds}", points=[4, -4]).verdict == "invalid"
    assert failure(after(f"0 discard JC, {melds}, 1 draw")) == (17, "match_over")
    assert failure(after(f"0 discard JH, {melds}")) == (13, "card_not_held")
    assert failure(after(f"{melds}, 0 discard JC")) == (16, "last_card")
    assert after(f"{melds}, 0 discard JC, 0 u", points=[5, -5]).ok


@pytest.mark.parametrize("others", [HANDS[1], None], ids=["all", "one"])
def test_an_u_takes_the_place_of_the_discard_of_the_card_over(others):
    def after(rest, **claims):
        return check(f"{TO_U}, {rest}", [NEAR_U, others], None, **claims)

    assert after("0 discard KD, 0 u", points=[5, -5]).ok
    assert after("discard KD, u", points=[5, -5]).ok
    assert failure(after("0 discard 9D, 0 u")) == (6, "no_u")
    assert failure(after("0 discard JH, 0 u")) == (5, "card_not_held")
    assert failure(after("0 discard KD, 1 u")) == (6, "must_take_first")
    assert failure(after("0 discard KD, 0 u, 0 u")) == (7, "match_over")


def test_with_no_hands_the_cards_seen_can_rule_out_such_an_u():
    assert "what follows" not in str(check(f"{TO_U}, 0 discard 9D, 0 u", None, None))
    hands = ["AC 2C 3C 5D 6D 7D 9H 9S ?? QH", None]
    assert check(f"{TO_U}, 0 discard KD, 0 u", hands, None).ok
    assert failure(check(f"{TO_U}, 0 discard 6D, 0 u", hands, None)) == (6, "no_u")


SAM_HANDS = [
    "3S 4D 5H 6C 7S 9D 9H JC KS AH",
    "3C 4C 6D 8S 8H TD JD QS KH 2C",
    "3D 5S 5C 7H 8D TC JH QC AS 2D",
]


@pytest.mark.parametrize("start", [{"leader": 0}, {}], ids=["led", "opening"])
@pytest.mark.parametrize(
    ("actions", "action", "code"),
    [
        ("0 sam, 1 pass, 2 pass, 0 AH, 1 pass", None, None),
        ("0 sam, 2 pass, 0 AH", None, None),
        ("0 sam, 2 pass, 1 pass", None, None),
        ("2 sam, 0 pass, 1 pass, 2 AS", None, None),
        ("0 pass, 1 sam, 2 pass, 1 KH", None, None),
        ("pass, sam, pass, KH, pass", None, None),
        ("0 pass, 1 sam, 0 pass", 3, "not_your_turn"),
        ("0 sam, 1 pass, 1 pass", 3, "not_your_turn"),
        ("0 sam, 1 pass, 0 pass", 3, "leader_must_play"),
        ("sam, pass, pass, pass", 4, "leader_must_play"),
        ("0 sam, 1 pass, 2 sam", 3, "too_late_for_sam"),
        ("0 sam, 1 pass, 0 AH, 2 pass", 4, "not_your_turn"),
        ("0 sam, 1 pass, 2 pass, 0 AH, 1 AH", 5, "card_not_held"),
    ],
)
def test_passes_may_follow_a_sam(actions, action, code, start):
    for hands in (SAM_HANDS, [SAM_HANDS[0], None, None], None):
        deal = {"hands": hands, "actions": actions.split(", ")}
        report = blind("samloc", deal, rules={"players": 3}, start=start)
        assert report.action == action
        assert report.code == code or hands != SAM_HANDS


def test_late_passes_change_nothing():
    def state(actions):
        deal = {"hands": SAM_HANDS, "actions": actions.split(", ")}
        return blind("samloc", deal, rules={"players": 3}, seed=1).state

    late, plain = state("0 sam, 1 pass, 2 pass, 0 3S"), state("0 sam, 0 3S")
    assert (late, late.history, late.ply) == (plain, plain.history, plain.ply)


def test_text_that_is_no_take_stays_unreadable():
    report = validate({"game": "phom", "deals": [{"actions": ["0 dance 8C"]}]})
    assert report.code == "bad_action"
