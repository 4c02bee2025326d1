"""Random matches of Hearts, watched by a plain second statement of the rules."""

import collections
import random

import pytest
from hearts_tables import PACK, any_rules, lopsided_hands
from stacked_deals import expect, seats_from, step, texts

from cardrules import apply, engine, hearts, next_deal
from cardrules.cards import FRENCH, Dice


def penalty(card):
    return 13 if card == "QS" else int(card[1] == "H")


def playable(hand, trick, earlier, rules):
    hand = sorted(hand, key=PACK.index)
    in_suit = {suit: [card for card in hand if card[1] == suit] for suit in "CDHS"}
    safe = [card for card in hand if not penalty(card)]
    if trick:
        if not earlier and not rules.first_trick_points:
            return in_suit[trick[0][1]] or safe or (hand if rules.forced_queen else in_suit["H"])
        return in_suit[trick[0][1]] or hand
    if not earlier and rules.first_lead == "lowest_club":
        return in_suit["C"] if rules.open_any_club else in_suit["C"][:1]
    broken = any(c[1] == "H" or (c == "QS" and rules.queen_breaks_hearts) for c in earlier)
    if broken or not rules.must_break_hearts:
        return hand
    if earlier and rules.lead_queen_unbroken and (safe or not rules.hearts_instead_of_queen):
        return [card for card in hand if card[1] != "H"] or hand
    return safe or hand


def shooter(taken, rules):
    for seat, cards in enumerate(taken):
        has_jack = "JD" in cards or not rules.moon_needs_jack
        if sum(map(penalty, cards)) == 26 and has_jack and rules.moon != "none":
            return seat
    return None


def points(taken, rules, moon):
    scored = [sum(map(penalty, cards)) for cards in taken]
    if moon is None:
        scored = [p if cards else rules.no_tricks for p, cards in zip(scored, taken, strict=True)]
    else:
        times = 2 if rules.sun and sum(map(bool, taken)) == 1 else 1
        scored = [times * (26 - p if moon == "add" else -p) for p in scored]
    jack = [rules.jack_of_diamonds * ("JD" in cards) for cards in taken]
    return tuple(map(sum, zip(scored, jack, strict=True)))


def winners(totals, number, rules):
    lowest = tuple(seat for seat, total in enumerate(totals) if total == min(totals))
    is_settled = max(totals) >= rules.target and (rules.ties == "share" or len(lowest) == 1)
    return lowest if is_settled or number == rules.max_deals else ()


def watch_pass(state, hands, direction, rng):
    n = len(hands)
    passed = {seat: rng.sample(sorted(hands[seat]), 3) for seat in rng.sample(range(n), n)}
    for seat, three in passed.items():
        state = apply(state, hearts.Pass(three), seat)
        hands[seat] -= set(three)
        hands[(seat + {"left": 1, "across": 2, "right": -1}[direction]) % n] |= set(three)
    return state


def watch_tricks(state, hands, leader, rng):
    """Return the state after the last trick, and the cards that each seat took."""
    earlier, taken = [], [[] for _ in hands]
    while any(hands):
        assert state.hands == tuple(map(FRENCH.cards, hands))
        trick, seats = [], seats_from(leader, len(hands))
        for seat in seats:
            allowed = playable(hands[seat], trick, earlier, state.rules)
            expect(state, [seat], {seat: [f"play {card}" for card in allowed]})
            assert (texts(state.trick), state.leader) == (trick, leader)
            trick.append(rng.choice(allowed))
            hands[seat].remove(trick[-1])
            state = step(state, seat, f"play {trick[-1]}")
        best = max((card for card in trick if card[1] == trick[0][1]), key=PACK.index)
        leader = seats[trick.index(best)]
        taken[leader] += trick
        earlier += trick
    return state, taken


def watch_match(rng, met):
    """Watch up to two deals, and count in *met* the rare things that happen."""
    rules, state = any_rules(rng), None
    n, opener = rules.players, rng.randrange(rules.players)
    cycle = [direction for direction in rules.passing if n == 4 or direction != "across"]
    totals = [rng.choice([0, 0, rules.target - 26, rules.target - 13]) for _ in range(n)]
    for number in 1, 2:
        dealt, stated = lopsided_hands(rng, n), rng.choice([None, None, "hold", "right"])
        if state is None:
            start = {"scores": totals, "opener": opener, "direction": stated}
            state = hearts.new_game(rules, seed=1, hands=dealt, **start)
        else:
            state, opener = next_deal(state, dealt, direction=stated), (opener + 1) % n
        hands, direction = list(map(set, dealt)), stated or cycle[(number - 1) % len(cycle)]
        assert state.direction == direction
        if direction != "hold":
            state = watch_pass(state, hands, direction, rng)
        by_club = next(s for s in range(n) if ("3C" if n == 5 else "2C") in hands[s])
        leader = opener if rules.first_lead == "rotating" else by_club
        state, taken = watch_tricks(state, hands, leader, rng)

        shot_by = shooter(taken, rules)
        moon = None if shot_by is None else rules.moon
        if moon == "choice":
            expect(state, [shot_by], {shot_by: ["moon add", "moon subtract"]})
            moon = rng.choice(["add", "subtract"])
            state = step(state, shot_by, f"moon {moon}")
        scored, result = points(taken, rules, moon), state.results[-1]
        assert (result.points, result.shooter, result.moon) == (scored, shot_by, moon)
        assert result.tricks == tuple(len(cards) // n for cards in taken)
        for seat in range(n):
            totals[seat] += scored[seat]
            if scored[seat] and totals[seat] == rules.target and rules.reset_to is not None:
                totals[seat] = rules.reset_to
                met["reset"] += 1
        assert (state.scores, state.winners) == (tuple(totals), winners(totals, number, rules))
        met.update([moon, "sun" * result.is_sun, "end" * state.is_over])
        if state.is_over:
            break


def test_random_matches_under_mixed_options():
    met = collections.Counter()
    for seed in range(70):
        watch_match(random.Random(seed), met)
    assert min(met[rare] for rare in ("add", "subtract", "sun", "reset", "end")) >= 3, met


def test_playouts_pass_play_and_choose_at_random():
    """Each seat holds one suit, so seat 0 shoots the moon unless a pass comes first."""
    suits = [PACK[start : start + 13] for start in range(0, 52, 13)]
    state = hearts.new_game(hearts.Rules(moon="choice"), hands=suits, after_pass=True)
    own, *others = engine.playouts(state, 40, seed=1)
    assert 5 < own < 21
    assert others == [pytest.approx(own - 26)] * 3
    assert engine.playouts(hearts.new_game(hands=suits), 20, seed=1)[0] != 0


def test_a_random_pass_is_of_any_three_cards():
    state, dice = hearts.new_game(seed=1), Dice(1)
    passes = (state._table._random_move(state.hands[0].mask, dice) for _ in range(1300))
    times = collections.Counter(card for action in passes for card in action.cards)
    assert set(times) == set(state.hands[0])
    assert all(245 < count < 355 for count in times.values())
