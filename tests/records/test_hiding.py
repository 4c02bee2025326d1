"""Hiding any part of a legal record never fails it, and a whole deal is judged as its hands are."""

import json
import random

import pytest
from hypothesis import given, settings, strategies as st
from playing import CARD, GAMES, any_rules, random_states

from cardrules import apply, hearts, legal_actions, terceti
from cardrules.records import dumps, validate


def hide_cards(text, rng):
    return " ".join(card if rng.random() < 0.6 else "??" for card in text.split())


def hide_hands(deal, rng):
    ways = [lambda hand: hand, lambda hand: None, lambda hand: hide_cards(hand, rng)]
    if rng.random() < 0.5:
        deal["hands"] = [rng.choice(ways)(hand) for hand in deal["hands"]]
    else:
        del deal["hands"]


def hide_stock(deal, rng):
    stock = deal.pop("stock", None)
    if stock and rng.random() < 0.3:
        deal["stock"] = hide_cards(stock, rng)


def hide_actions(deal, states, rng):
    """Leave out the seats and the passes that the format says may be left out."""
    seats, passes = rng.choice([0, 0.5, 1, 1]), rng.choice([0, 0, 1])
    kept, is_after_silence = [], False
    for state in states[1:]:
        (seat, action), before = state.history[-1], state.previous
        text, is_call = str(action), len(before.waiting) > 1 or before._table._may_be_silent()
        if (passes and text == "pass" and before._table._may_be_silent()) or (
            passes and text.startswith("pass ") and deal.get("hands", [None] * 5)[seat] is None
        ):
            is_after_silence = True
        else:
            is_plain = seat == before.turn and not (
                is_after_silence and (is_call or text == "pass")
            )
            kept.append(text if is_plain and rng.random() < seats else f"{seat} {action}")
            is_after_silence = is_after_silence and is_call
    deal["actions"] = kept


def hide_points(deal, end, rng):
    points = deal.pop("points")
    for key, numbers in (("points", points), ("totals", end.scores)):
        if rng.random() < 0.4:
            some = rng.choice([1, 1, 0.5])
            deal[key] = [number if rng.random() < some else None for number in numbers]
    if ("points" in deal or "totals" in deal) and rng.random() < 0.2:
        del deal["actions"]


def hide_a_card_played(deal, rng):
    at = rng.randrange(len(deal["actions"]))
    if "layoff" not in deal["actions"][at]:
        deal["actions"][at] = CARD.sub("??", deal["actions"][at], count=rng.choice([0, 1]))


def hidden(states, rng):
    record = json.loads(dumps(states[-1], include_seed=False))
    for number, deal in enumerate(record["deals"], 1):
        own = [state for state in states if state.deal_number == number]
        if rng.random() < 0.85:
            hide_hands(deal, rng)
            hide_stock(deal, rng)
        hide_actions(deal, own, rng)
        if deal["actions"] and rng.random() < 0.1:
            hide_a_card_played(deal, rng)
        if own[-1].is_deal_over:
            hide_points(deal, own[-1], rng)
    return record


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=settings.default.max_examples // 3)
@given(st.data(), st.integers(0, 10**6))
def test_hiding_never_fails_a_legal_record(game, data, seed):
    states = random_states(game, seed, data.draw(any_rules(game)), deals=3)
    rng = random.Random(seed)
    states = states[: rng.choice([len(states), rng.randrange(len(states)) + 1])]
    record = hidden(states, rng)
    report = validate(record)
    assert report.ok, f"{report}\n{json.dumps(record)}"
    if report.state and len(record["deals"]) > 1:
        assert report.state.scores in [state.scores for state in states]


def with_a_revoke(state, rng):
    """Return the hands and the plays of a deal in which a seat swaps two of its own plays."""
    hands, plays = [str(hand) for hand in state.hands], []
    while not state.is_deal_over:
        action = "pass" if state._table._may_be_silent() else rng.choice(legal_actions(state))
        if hasattr(action, "card"):
            plays.append(f"{state.turn} {action.card}")
        state = apply(state, action)
    seat = rng.choice("0123")
    first, second = rng.sample([at for at, play in enumerate(plays) if play[0] == seat], 2)
    plays[first], plays[second] = plays[second], plays[first]
    return hands, plays


@pytest.mark.parametrize("game", ["hearts", "terceti"])
def test_a_whole_deal_gets_the_report_that_its_hands_would_give(game):
    failures = 0
    for seed in range(60):
        first = hearts.new_game(seed=seed, after_pass=True)
        first = first if game == "hearts" else terceti.new_game(seed=seed)
        hands, plays = with_a_revoke(first, random.Random(seed))
        fields = {"after_pass": True} if game == "hearts" else {}
        known = validate({"game": game, "deals": [{"hands": hands, "actions": plays, **fields}]})
        blind = validate({"game": game, "deals": [{"actions": plays}]})
        assert blind == known
        failures += not known.ok
        if game == "hearts":
            passes = [f"{seat} pass ?? ?? ??" for seat in range(4)]
            unseen = validate({"game": game, "deals": [{"actions": passes + plays}]})
            assert (unseen.seat, unseen.code) == (known.seat, known.code)
            assert known.ok or unseen.action == known.action + 4
    assert failures > 30
