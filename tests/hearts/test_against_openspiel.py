"""Plays Hearts here and in OpenSpiel side by side, under every mix of its eight parameters."""

import itertools
import random

import pytest

from cardrules import apply, hearts, legal_actions
from cardrules.cards import FRENCH

pyspiel = pytest.importorskip("pyspiel")

PARAMETERS = (
    "pass_cards",
    "no_pts_on_first_trick",
    "can_lead_any_club",
    "jd_bonus",
    "avoid_all_tricks_bonus",
    "qs_breaks_hearts",
    "must_break_hearts",
    "can_lead_hearts_instead_of_qs",
)
NUMBERS = {
    FRENCH.card(rank + suit): 4 * m + n
    for m, rank in enumerate("23456789TJQKA")
    for n, suit in enumerate("CDHS")
}
DIRECTIONS = ("hold", "left", "across", "right")


def lopsided_hands(rng):
    """Often one hand holds most penalty cards or most high ones, to reach the rare rules."""
    weight = rng.choice([0, 1, 5])
    key = rng.choice([lambda c: c.suit == "hearts" or str(c) == "QS", lambda c: NUMBERS[c] / 20])
    cards = sorted(FRENCH, key=lambda card: rng.random() - weight * key(card))
    if rng.random() < 0.5:
        cards.insert(0, cards.pop(cards.index(FRENCH.card("AC"))))
    cards[13:] = rng.sample(cards[13:], 39)
    return rng.sample([cards[at : at + 13] for at in range(0, 52, 13)], 4)


def compare(given, rng):
    direction = rng.randrange(4) if given["pass_cards"] else 0
    rules = hearts.Rules(
        lead_queen_unbroken=True,
        forced_queen=True,
        passing=[DIRECTIONS[direction]],
        first_trick_points=not given["no_pts_on_first_trick"],
        open_any_club=given["can_lead_any_club"],
        jack_of_diamonds=-10 * given["jd_bonus"],
        no_tricks=-5 * given["avoid_all_tricks_bonus"],
        queen_breaks_hearts=given["qs_breaks_hearts"],
        must_break_hearts=given["must_break_hearts"],
        hearts_instead_of_queen=given["can_lead_hearts_instead_of_qs"],
    )
    hands = lopsided_hands(rng)
    ours = hearts.new_game(rules, hands=hands, seed=0)
    theirs = pyspiel.load_game("hearts", given).new_initial_state()
    theirs.apply_action(direction)
    for card in itertools.chain(*zip(*hands, strict=True)):
        theirs.apply_action(NUMBERS[card])
    forced_queens = 0
    while not ours.is_deal_over:
        assert ours.turn == theirs.current_player()
        if ours.is_passing:
            cards = rng.sample(list(ours.hands[ours.turn]), 3)
            action = hearts.Pass(cards)
        else:
            legal, expected = legal_actions(ours), set(theirs.legal_actions())
            forced = bool(ours.trick) and not ours.tricks and not rules.first_trick_points
            forced_queens += forced and len(legal) == 13 and hearts.Play("QS") in legal
            assert {NUMBERS[play.card] for play in legal} == expected
            action = rng.choice(legal)
            cards = [action.card]
        ours = apply(ours, action)
        for card in cards:
            theirs.apply_action(NUMBERS[card])
    assert theirs.is_terminal()
    assert list(ours.results[0].points) == [26 - score for score in theirs.returns()]
    return ours.results[0].shooter is not None, forced_queens


def test_legal_moves_and_points_agree():
    rng = random.Random(0)
    results = [
        compare(dict(zip(PARAMETERS, values, strict=True)), rng)
        for values in itertools.product([False, True], repeat=8)
        for _ in range(2)
    ]
    moons, forced_queens = map(sum, zip(*results, strict=True))
    assert moons > 10
    assert forced_queens > 2
