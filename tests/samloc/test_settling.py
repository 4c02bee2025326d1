"""The itemised bill of Sâm lốc, and settling a deal from its last facts."""

import random

import pytest
from samloc_deals import (
    DRAGON,
    NINES,
    ODDMENTS,
    SEVENS,
    calling,
    clumped_hands,
    deal,
    past_of,
    played_out,
)
from stacked_deals import LANGUAGES, run, texts

from cardrules import CardRulesError, Payment, samloc

RUN_OF_9 = "3S 4D 5S 6S 7S 8S 9S TS JS"


def lines(payment):
    return [(i.cause, i.amount, " ".join(sorted(texts(i.cards))), i.seat) for i in payment.items]


def test_each_thing_that_rots_has_a_line():
    _, thoi = samloc.settle(["", "2S 2H 2D KS KC KD KH"], red_two_stake=8).payments
    assert lines(thoi) == [
        ("two", 5, "2S", 1),
        ("two", 8, "2D", 1),
        ("two", 8, "2H", 1),
        ("quad", 15, "KC KD KH KS", 1),
    ]
    _, thoi = samloc.settle(["", "QS QC QH KS KD AC AH 3S"]).payments
    assert lines(thoi) == [("three_pairs", 10, "AC AH KD KS QC QH", 1)]


def test_a_den_says_whose_bill_it_was():
    den, own = samloc.settle([3, "", "2S" + " ??" * 9], "common", at_fault=0).payments
    assert (den, den.rule, own.rule) == (Payment(0, 1, 20, "den"), "last_card_duty", None)
    assert lines(den) == [("cong", 15, "2S", 2), ("two", 5, "2S", 2)]
    names = ["Lan", "Minh", "An"]
    assert den.describe(names=names) == "Lan pays 20 to Minh (đền under báo 1, for An)"
    assert [den.items[1].describe(language, names=names) for language in LANGUAGES] == [
        "thối for a 2 (2S), for An: 5",
        "thối 2 (2♠), phần của An: 5",
        "thối per un dos (2♠), a compte d'An: 5",
    ]


def test_a_payment_made_by_hand_has_words():
    assert Payment(0, 1, 5, "thoi").describe("vi") == "nhà 0 trả 5 cho nhà 1 (thối)"
    assert Payment(0, 1, 5, "tea").describe() == "seat 0 pays 5 to seat 1 (tea)"


def test_chops_name_their_cards():
    state = run(deal("2S", SEVENS, NINES), f"2S, {SEVENS}, {NINES}, pass, pass")
    assert lines(*state.payments) == [
        ("chop", 15, "7C 7D 7H 7S", 1),
        ("chop", 15, "9C 9D 9H 9S", 1),
    ]


def paths(preset):
    """Yield some deals as the states that they went through."""
    for seed in range(25):
        rng = random.Random(seed)
        hands = clumped_hands(rng, 2 + seed % 4)
        yield played_out(samloc.new_game(preset, hands=hands, players=len(hands)), rng)
    for hands, script, instant_wins in [
        ((DRAGON, ODDMENTS[0]), "instant_win", True),
        ((DRAGON, ODDMENTS[0]), f"sam, {DRAGON}", False),
        (("2S 3S", SEVENS, ""), f"sam, 2S, {SEVENS}", False),
        (("3S KS", "4D 5S 6S 7S 8S 9S TS JS QS AH"), "pass, pass", False),
        ((f"{RUN_OF_9} 2H", ODDMENTS[0]), f"pass, pass, {RUN_OF_9}, pass, 2H", False),
        ((f"{RUN_OF_9} 2H", ODDMENTS[0]), f"sam, {RUN_OF_9}, pass, 2H", False),
    ]:
        if "2H" in script and preset == "traditional":
            continue
        path = [calling(*hands, preset=preset, instant_wins=instant_wins)]
        for action in script.split(", "):
            path.append(run(path[-1], action))
        yield path + played_out(path[-1], random.Random(1))[1:]


@pytest.mark.parametrize("preset", samloc.PRESETS)
def test_against_played_deals(preset):
    met = set()
    for path in paths(preset):
        end, result = path[-1], path[-1].results[0]
        facts = {
            "at_fault": result.at_fault,
            "chops": past_of(path)["chops"],
            "sam_caller": end.sam_caller,
            "instant_winner": result.winner if result.ending == "instant_win" else None,
            "out_on_twos": {c[0] for c in texts(end.history[-1][1].cards)} == {"2"}
            and not all(end.hands),
        }
        assert samloc.settle(end.hands, end.rules, **facts).to_dict() == result.to_dict()
        assert result.leftovers == end.hands
        items = [item for payment in result.payments for item in payment.items]
        assert all(sum(item.amount for item in p.items) == p.amount for p in result.payments)
        rots = {
            item.seat for item in items if item.cause in ("two", "quad") or "pairs" in item.cause
        }
        counted = [hand if seat in rots else len(hand) for seat, hand in enumerate(end.hands)]
        facts["chops"] = [[seat for seat, _ in chain] for chain in facts["chops"]]
        assert samloc.settle(counted, end.rules, **facts).payments == result.payments
        met |= {result.ending, *[payment.reason for payment in result.payments]}
    more = {"default": set(), "traditional": {"den"}, "common": {"den", "out_on_twos"}}[preset]
    assert met >= {"out", "sam_won", "sam_lost", "instant_win", "chop", "cong", "thoi"} | more


def test_a_chop_on_what_is_not_named_is_on_twos():
    assert samloc.settle([1, 0], chops=[[0, 1]], chop_needs_two=True).points == (-16, 16)
    led = [[(0, SEVENS), 1]]
    assert samloc.settle([1, 0], chops=led, chop_needs_two=True).points == (-1, 1)


@pytest.mark.parametrize(
    ("hands", "facts", "words"),
    [
        ([1, 2], {}, "one hand must be empty"),
        ([0, 0, 1], {}, "one hand must be empty"),
        ([0, 11], {}, "from 0 to 10"),
        ([0, "?? " * 11], {}, "from 0 to 10"),
        ([0], {}, "players"),
        ([0, 1], {"rules": samloc.Rules()}, "4 seats"),
        ([0, "3S", "3S"], {}, "two places"),
        ([0, "2S"], {"chops": [[(1, "2S"), 0]]}, "two places"),
        ([0, "2S"], {"rules": "traditional"}, "only 2s"),
        ([0, 1], {"rules": "traditional", "out_on_twos": True}, "finish_on_twos"),
        ([0, 1], {"at_fault": 1}, "last_card_duty"),
        ([0, 1, 1], {"rules": "common", "at_fault": 1}, "seat before the winner"),
        ([0, 10], {"rules": "common", "at_fault": 1}, "duty_on_pass"),
        ([0, 9], {"sam_caller": 0}, "called sâm"),
        ([10, 9], {"sam_caller": 0}, "called sâm"),
        ([5, 0], {"sam_caller": 0}, "called sâm"),
        ([1, 2], {"sam_caller": 0, "chops": [[0, 1, 0]]}, "a sâm ends"),
        ([10, 10], {"instant_winner": 0}, "no instant win"),
        ([10, 9], {"rules": "common", "instant_winner": 0}, "ten cards"),
        ([ODDMENTS[0], 10], {"rules": "common", "instant_winner": 0}, "no instant win"),
        ([0, 1], {"chops": [[0]]}, "another that chopped"),
        ([0, 1], {"chops": [[0, 0]]}, "another that chopped"),
        ([0, 1], {"chops": [[0, 2]]}, "from 0 to 1"),
        ([0, 7], {"chops": [[0, 1]]}, "too many for its chops"),
        ([0, 1], {"chops": [[(0, "AS"), 1]]}, "neither"),
        ([0, 1], {"chops": [[0, (1, "2H")]]}, "cannot chop"),
        ([0, 1], {"chops": [[(0, NINES), (1, SEVENS)]]}, "cannot chop"),
    ],
)
def test_impossible_facts(hands, facts, words):
    with pytest.raises(CardRulesError, match=words):
        samloc.settle(hands, **facts)


@pytest.mark.parametrize("facts", [{"hands": [0, 1.5]}, {"hands": [0, 1], "blocker": 1}])
def test_wrong_types(facts):
    with pytest.raises(TypeError):
        samloc.settle(**facts)
