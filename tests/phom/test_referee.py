"""Random deals of Phỏm, steered towards eats and checked against a brute force."""

import collections
import functools
import itertools
import random

import pytest
from phom_deals import any_start
from stacked_deals import expect, paid, seats_from, step, texts

from cardrules import apply, phom

RANKS = "A23456789TJQK"
PACK = [rank + suit for suit in "CDHS" for rank in RANKS]
SETS = [
    frozenset(rank + suit for suit in suits)
    for rank in RANKS
    for size in (3, 4)
    for suits in itertools.combinations("CDHS", size)
]
RUNS = [
    frozenset(rank + suit for rank in RANKS[low:high])
    for suit in "CDHS"
    for low in range(11)
    for high in range(low + 3, 14)
]
MELDS = sorted(SETS + RUNS, key=lambda meld: sorted(map(PACK.index, meld), reverse=True))
IS_MELD = frozenset(MELDS)
SEEDS = (*range(70), 74, 132, 247, 286, 290, 332, 362, 549)  # the last few reach the rarest rules


def value(card):
    return RANKS.index(card[0]) + 1


def by_rank(cards):
    return sorted(cards, key=lambda card: (value(card), card[1]))


@functools.lru_cache(maxsize=4096)
def melds_in(hand):
    return [meld for meld in MELDS if meld <= hand]


def is_sound(hand, eaten):
    """Say whether each eaten card in the hand can have a meld to itself."""
    for card in hand & eaten:
        own = (meld for meld in melds_in(hand) if meld & eaten == {card})
        return any(is_sound(hand - meld, eaten) for meld in own)
    return True


def cards_over(hand, eaten):
    """Return the fewest cards that melds can leave, with no eaten card among them."""
    allowed = (meld for meld in melds_in(hand) if len(meld & eaten) <= 1)
    return min([99 if hand & eaten else len(hand), *(cards_over(hand - m, eaten) for m in allowed)])


def moves(hand, eaten, table, has_melded, is_laying_down, rules):
    """Return each action's text, in order, with the hand and the table that it leaves."""
    found = {"u": (hand, table)} if cards_over(hand, eaten) <= 1 else {}
    spare = [c for c in sorted(hand - eaten, key=PACK.index) if is_sound(hand - {c}, eaten)]
    if is_laying_down:
        for meld in melds_in(hand):
            if len(meld & eaten) <= 1 and is_sound(hand - meld, eaten):
                found["meld " + " ".join(by_rank(meld))] = hand - meld, table | {meld}
        targets = sorted(table, key=lambda meld: PACK.index(by_rank(meld)[0]))
        for meld, card in itertools.product(targets if has_melded and rules.layoffs else (), spare):
            if meld | {card} in IS_MELD:
                after = hand - {card}, table - {meld} | {meld | {card}}
                found[f"layoff {card} on {by_rank(meld)[0]}"] = after
        if len(hand) == 1 or hand & eaten or (melds_in(hand) and not rules.hold_back):
            return found
    return found | {f"discard {card}": (hand - {card}, table) for card in spare}


def least_left(hand, eaten, table, has_melded, has_laid_off, rules):
    """Return the least that a lay-down turn can leave: -2 for an ù tròn, -1 for an ù."""

    @functools.cache
    def search(hand, table, has_melded, has_laid_off):
        best_u = -1 if has_laid_off and rules.u_by_layoff == "plain" else -2
        if not hand:
            return best_u
        outcomes = []
        for text, after in moves(hand, eaten, table, has_melded, True, rules).items():
            if text == "u":
                outcomes.append(-1 if cards_over(hand, eaten) else best_u)
            elif text.startswith("discard"):
                outcomes.append(sum(map(value, after[0])))
            else:
                outcomes.append(search(*after, True, has_laid_off or "layoff" in text))
        return min(outcomes)

    return search(hand, table, has_melded, has_laid_off)


def is_khan(hand):
    return not any(
        value(a) == value(b) or (a[1] == b[1] and abs(value(a) - value(b)) <= 2)
        for a, b in itertools.combinations(hand, 2)
    )


class Referee:
    """Plays one deal, and checks every step of it."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.state = any_start(self.rng)
        self.rules, self.n = self.state.rules, self.state.rules.players
        self.hands = [frozenset(texts(hand)) for hand in self.state.hands]
        self.stock = texts(self.state.stock)
        self.seat = self.first = [len(hand) for hand in self.hands].index(10)
        self.piles = [[] for _ in range(self.n)]
        self.eaten, self.table, self.melders = frozenset(), frozenset(), set()
        self.eats, self.late_eaters, self.payments = collections.Counter(), [], []
        self.draws, self.lay_downs = 0, []
        self.made, self.laid_off, self.order_down = [0] * self.n, set(), []
        self.chot_victim = None
        self.ending = self.show_u_khan() or self.hold()
        while self.ending is None:
            self.take()
            self.ending = self.hold()

    def may_eat(self, seat, card):
        return is_sound(self.hands[seat] | {card}, self.eaten | {card})

    def show_u_khan(self):
        for seat in seats_from(self.first, self.n):
            if self.rules.u_khan and is_khan(self.hands[seat]):
                expect(self.state, [seat], {seat: ["u_khan"]})
                self.state, self.seat = step(self.state, seat, "u_khan"), seat
                return "u_khan"
        return None

    def counted(self):
        """Return the size of each pile, as the rules count it."""
        return [len(pile) for pile in self.piles] if self.rules.tai else self.made

    def take(self):
        victim, seat = self.seat, (self.seat + 1) % self.n
        self.seat, self.chot_victim = seat, None
        total, card = sum(self.counted()), self.piles[victim][-1]
        assert [texts(pile) for pile in self.state.piles] == self.piles
        assert (self.state.first_down, seat) == (self.first, (self.first + total) % self.n)
        spread = [len(range(on, total, self.n)) for on in range(self.n)]
        assert [self.counted()[s] for s in seats_from(self.first, self.n)] == spread
        options = ["draw", "eat"] if self.may_eat(seat, card) else ["draw"]
        expect(self.state, [seat], {seat: options})
        action = options[-1] if self.rng.random() < 0.85 else "draw"
        self.state = step(self.state, seat, action)
        if action == "draw":
            self.hands[seat] |= {self.stock[self.draws]}
            self.draws += 1
            return
        self.hands[seat] |= {self.piles[victim].pop()}
        self.eaten |= {card}
        if self.rules.tai:
            if victim != self.first:
                self.piles[victim].append(self.piles[self.first].pop())
            self.first = (self.first + 1) % self.n
        if total >= 3 * self.n + (self.rules.chot == "fourth_discard"):
            self.payments.append((victim, seat, 15, "chot"))
        elif stake := self.rules.eat_stakes[self.eats[seat]]:
            self.payments.append((victim, seat, stake, "eat"))
        self.eats[seat] += 1
        if total > 3 * self.n:
            self.late_eaters.append(seat)
            self.chot_victim = victim
        assert paid(self.state.payments) == self.payments

    def hold(self):
        """Play up to the discard, and return how the deal ended if it did."""
        seat, is_laying_down = self.seat, self.counted()[self.seat] == 3
        assert self.state.is_lay_down_turn is is_laying_down
        position = self.hands[seat], self.eaten, self.table, seat in self.melders
        if is_laying_down:
            self.lay_downs.append((self.state, (*position, seat in self.laid_off)))
            self.order_down.append(seat)
        while True:
            position = self.hands[seat], self.eaten, self.table, seat in self.melders
            options = moves(*position, is_laying_down, self.rules)
            expect(self.state, [seat], {seat: list(options)})
            feeds = [
                a for a in options if "discard" in a and self.may_eat((seat + 1) % self.n, a[-2:])
            ]
            keen = [a for a in options if a.startswith("layoff")]
            keen += ["u"] * (cards_over(self.hands[seat], self.eaten) == 0)
            action = self.rng.choice(list(options) + (feeds + keen) * 6)
            self.state = step(self.state, seat, action)
            self.hands[seat], self.table = options[action]
            if action.startswith("meld"):
                self.melders.add(seat)
            if action.startswith("layoff"):
                self.laid_off.add(seat)
            if action == "u" or not self.hands[seat]:
                is_plain = seat in self.laid_off and self.rules.u_by_layoff == "plain"
                return "u" if is_plain or cards_over(self.hands[seat], self.eaten) else "u_tron"
            if action.startswith("discard"):
                self.piles[seat].append(action[-2:])
                self.made[seat] += 1
                return "places" if self.counted() == [4] * self.n else None

    def settlement(self):
        """Return the ranking, and the payments that end the deal."""
        if self.ending == "places":
            counts = [sum(map(value, hand)) for hand in self.hands]
            order = self.order_down[-self.n :]
            if self.rules.tie_after_tai == "first":
                order = list(dict.fromkeys(self.order_down))
            winner, *losers = sorted(order, key=lambda s: counts[s] if s in self.melders else 999)
            owed = [
                (seat, winner, *((11 + place, "place") if seat in self.melders else (14, "mom")))
                for place, seat in enumerate(losers)
            ]
            return (winner, *losers), owed
        winner, stake = (
            self.seat,
            {"u": 16, "u_tron": 17, "u_khan": self.rules.u_khan_stake or 16}[self.ending],
        )
        payers = [seat for seat in self.late_eaters if seat != winner and self.rules.den_after_chot]
        if self.rules.den_u_on_chot and self.chot_victim is not None:
            payers = [self.chot_victim]
        if self.rules.den_three_eats and self.eats[winner] == 3:
            payers = [(winner - 1) % self.n]
        if payers:
            return (winner,), [(payers[-1], winner, stake * (self.n - 1), "den")]
        return (winner,), [(s, winner, stake, self.ending) for s in seats_from(winner, self.n)[1:]]


refereed = functools.cache(Referee)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_deal_under_mixed_options(seed):
    deal = refereed(seed)
    (result,) = deal.state.results
    ranking, owed = deal.settlement()
    assert (result.ending, result.ranking, deal.state.turn) == (deal.ending, ranking, ranking[0])
    assert paid(result.payments) == deal.payments + owed
    assert sum(result.points) == 0
    assert {frozenset(texts(meld.cards)) for meld in deal.state.melds} == deal.table
    if deal.ending == "places":
        assert deal.draws + (0 if deal.rules.tai else deal.eats.total()) == 4 * deal.n - 1


def test_the_random_deals_reach_the_rare_rules():
    deals = list(map(refereed, SEEDS))
    reasons = {payment.reason for deal in deals for payment in deal.state.payments}
    assert reasons == {"eat", "chot", "place", "mom", "u", "u_tron", "u_khan", "den"}
    assert any(len(deal.late_eaters) > 1 for deal in deals)
    won = [deal for deal in deals if deal.ending != "places"]
    assert any(deal.rules.den_u_on_chot and deal.chot_victim is not None for deal in won)
    assert any(deal.rules.u_by_layoff == "plain" and deal.seat in deal.laid_off for deal in won)
    assert any(deal.late_eaters and not deal.rules.tai for deal in deals)


@pytest.mark.parametrize("seed", SEEDS[:30])
def test_lay_down_leaves_the_least_that_any_line_does(seed):
    deal = refereed(seed)
    for state, position in deal.lay_downs:
        end = functools.reduce(apply, phom.lay_down(state), state)
        ending = end.results[0].ending if end.is_deal_over else None
        count = sum(card.rank for card in end.hands[state.turn])
        assert end.is_deal_over or end.turn != state.turn
        left = {"u_tron": -2, "u": -1}.get(ending, count)
        assert left == least_left(*position, deal.rules)
