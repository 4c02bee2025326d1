"""Random deals of Hearts, watched by a plain second statement of the rules."""

import random

import pytest
from stacked_deals import expect, seats_from, step, texts

from cardrules import apply, engine, hearts
from cardrules.cards import FRENCH

RANKS = "23456789TJQKA"
PACK = [rank + suit for suit in "CDHS" for rank in RANKS]
FLAGS = (
    "first_trick_points",
    "queen_breaks_hearts",
    "must_break_hearts",
    "lead_queen_unbroken",
    "hearts_instead_of_queen",
    "open_any_club",
)


def penalty(card):
    return 13 if card == "QS" else int(card[1] == "H")


def playable(hand, trick, earlier, rules):
    hand = sorted(hand, key=PACK.index)
    in_suit = {suit: [card for card in hand if card[1] == suit] for suit in "CDHS"}
    safe = [card for card in hand if not penalty(card)]
    if trick:
        if not earlier and not rules.first_trick_points:
            return in_suit[trick[0][1]] or safe or in_suit["H"]
        return in_suit[trick[0][1]] or hand
    if not earlier:
        return in_suit["C"] if rules.open_any_club else in_suit["C"][:1]
    broken = any(c[1] == "H" or (c == "QS" and rules.queen_breaks_hearts) for c in earlier)
    if broken or not rules.must_break_hearts:
        return hand
    if rules.lead_queen_unbroken and (safe or not rules.hearts_instead_of_queen):
        return [card for card in hand if card[1] != "H"] or hand
    return safe or hand


def points(taken, rules):
    scored = [sum(map(penalty, cards)) for cards in taken]
    if 26 not in scored:
        scored = [p if cards else rules.no_tricks for p, cards in zip(scored, taken, strict=True)]
    else:
        scored = [26 - p if rules.moon == "add" else -p for p in scored]
    jack = [rules.jack_of_diamonds * ("JD" in cards) for cards in taken]
    return tuple(map(sum, zip(scored, jack, strict=True)))


@pytest.mark.parametrize("seed", range(40))
def test_a_random_deal_under_mixed_options(seed):
    rng = random.Random(seed)
    n, direction = rng.choice([3, 4, 5]), rng.choice(["left", "right", "hold"])
    rules = hearts.Rules(
        players=n,
        passing=[direction],
        jack_of_diamonds=rng.choice([0, -10]),
        no_tricks=rng.choice([0, -5]),
        moon=rng.choice(["add", "subtract"]),
        **{flag: rng.random() < 0.5 for flag in FLAGS},
    )
    pack = [card for card in PACK if card not in {3: ["2D"], 4: [], 5: ["2C", "2D"]}[n]]
    # A light shuffle leaves long suits and voids, which the rarer rules need.
    spread = rng.choice([4, 15, 100])
    cards = sorted(pack, key=lambda card: PACK.index(card) + rng.gauss(0, spread))
    size = len(pack) // n
    hands = [set(cards[size * seat : size * (seat + 1)]) for seat in range(n)]
    rng.shuffle(hands)
    state = hearts.new_game(rules, seed=seed, hands=[sorted(hand) for hand in hands])

    if direction != "hold":
        passed = {seat: rng.sample(sorted(hands[seat]), 3) for seat in rng.sample(range(n), n)}
        for seat, three in passed.items():
            state = apply(state, hearts.Pass(three), seat)
            hands[seat] -= set(three)
            hands[(seat + (1 if direction == "left" else -1)) % n] |= set(three)

    leader = next(seat for seat in range(n) if pack[0] in hands[seat])
    earlier, taken = [], [[] for _ in range(n)]
    for _ in range(size):
        assert state.hands == tuple(map(FRENCH.cards, hands))
        trick, seats = [], seats_from(leader, n)
        for seat in seats:
            allowed = playable(hands[seat], trick, earlier, rules)
            expect(state, [seat], {seat: [f"play {card}" for card in allowed]})
            assert (texts(state.trick), state.leader) == (trick, leader)
            trick.append(rng.choice(allowed))
            hands[seat].remove(trick[-1])
            state = step(state, seat, f"play {trick[-1]}")
        best = max((card for card in trick if card[1] == trick[0][1]), key=PACK.index)
        leader = seats[trick.index(best)]
        taken[leader] += trick
        earlier += trick
    assert state.is_deal_over
    assert state.scores == points(taken, rules)
    assert state.results[0].tricks == tuple(len(cards) // n for cards in taken)


def test_playouts_pass_play_and_choose_at_random():
    """Each seat holds one suit, so seat 0 shoots the moon unless a pass comes first."""
    suits = [PACK[start : start + 13] for start in range(0, 52, 13)]
    state = hearts.new_game(hearts.Rules(moon="choice"), hands=suits, after_pass=True)
    shooter, *others = engine.playouts(state, 40, seed=1)
    assert 5 < shooter < 21
    assert others == [pytest.approx(shooter - 26)] * 3
    assert engine.playouts(hearts.new_game(hands=suits), 20, seed=1)[0] != 0
