"""Random deals of Terceti, watched by a plain second statement of the rules."""

import random

import pytest
from stacked_deals import expect, seats_from, step, texts

from cardrules import apply, terceti

RANKS = ("4", "5", "6", "7", "10", "11", "12", "1", "2", "3")
PACK = [rank + suit for suit in "oceb" for rank in RANKS]
THIRDS = {"1": 3, "2": 1, "3": 1, "10": 1, "11": 1, "12": 1}


def declarable(hand):
    """Return what a hand's declarations are worth, and the cards that its tercets lack."""
    worth = sum(3 for suit in "oceb" if {rank + suit for rank in "123"} <= hand)
    lacking = set()
    for rank in "123":
        absent = {rank + suit for suit in "oceb"} - hand
        if len(absent) <= 1:
            worth += 4 - len(absent)
            lacking |= absent
    return worth, lacking


class Referee:
    def __init__(self, state, rng):
        self.state, self.rng, self.rules = state, rng, state.rules
        self.dealt = [set(texts(hand)) for hand in state.hands]
        self.hands = [set(hand) for hand in self.dealt]
        self.opener = self.leader = state.turn
        self.needed = [self.rules.target - score for score in state.scores[:2]]
        self.declared, self.thirds, self.last = [0, 0], [0, 0], [0, 0]
        self.counted, self.winner = [0, 0], None

    def cards(self):
        return [thirds // 3 + last for thirds, last in zip(self.thirds, self.last, strict=True)]

    def count(self, *stages):
        """Add up the stages until a pair is at the target, and say whether one is."""
        self.counted = [0, 0]
        for stage in stages:
            self.counted = [self.counted[0] + stage[0], self.counted[1] + stage[1]]
            there = [pair for pair in (0, 1) if self.counted[pair] >= self.needed[pair]]
            if there:
                self.winner = there[0] if len(there) == 1 else self.opener % 2
                return True
        return False

    def ask_round(self, waiting, call, may_call):
        """Yield the seats that make the *call*."""
        while waiting:
            options = {seat: ["pass", call] if may_call(seat) else ["pass"] for seat in waiting}
            expect(self.state, waiting, options)
            seat = self.rng.choice(waiting)
            waiting.remove(seat)
            action = options[seat][-1] if self.rng.random() < 0.6 else "pass"
            self.state = step(self.state, seat, action)
            if action == call:
                yield seat

    def declarations(self, least):
        worth = [declarable(hand)[0] for hand in self.dealt]
        seats = seats_from(self.opener, 4)
        declarers = list(self.ask_round(seats, "declare", lambda s: worth[s] >= least[s % 2]))
        for seat in declarers:
            self.declared[seat % 2] += worth[seat]
        return declarers

    def question(self, declarer):
        lacking = declarable(self.dealt[declarer])[1]
        if lacking:
            others = seats_from(declarer, 4)[1:]
            asks = self.ask_round(others, f"ask {declarer}", lambda s: not self.hands[s] & lacking)
            public = set() if next(asks, None) is None else lacking
            assert set(texts(self.state.missing_cards[declarer])) == public

    def trick(self):
        trick, seats = [], seats_from(self.leader, 4)
        for seat in seats:
            hand = sorted(self.hands[seat], key=PACK.index)
            cards = [card for card in hand if trick and card[-1] == trick[0][-1]] or hand
            plays = [f"play {card}" for card in cards]
            if len(hand) == 10 and not trick:
                topped = {card[-1] for card in hand if card[:-1] in ("1", "2", "3")}
                plays += [f"play {card} cercar" for card in hand if card[-1] not in topped]
            expect(self.state, [seat], {seat: plays})
            play = self.rng.choice(plays)
            self.state = step(self.state, seat, play)
            trick.append(play.split()[1])
            self.hands[seat].remove(trick[-1])
        best = max((card for card in trick if card[-1] == trick[0][-1]), key=PACK.index)
        self.leader = seats[trick.index(best)]
        self.thirds[self.leader % 2] += sum(THIRDS.get(card[:-1], 0) for card in trick)
        self.last[self.leader % 2] = int(not self.hands[0])

    def play(self):
        early = self.rules.counting == "declarations_first" and not self.rules.play_out
        by_cards = self.rules.counting == "cards_first" and not self.rules.play_out
        if early and min(self.needed) <= 19 and self.declarations(self.needed):
            assert self.count(self.declared)
            return
        for number in range(1, 11):
            self.trick()
            if by_cards and self.count(self.cards()):
                return
            declarers = self.declarations((1, 1)) if number == 1 else []
            if early and self.count(self.declared, self.cards()):
                return
            for seat in seats_from(self.opener, 4):
                if seat in declarers:
                    self.question(seat)
        stages = [self.declared, self.cards()]
        self.count(*(stages[::-1] if self.rules.counting == "cards_first" else stages))


@pytest.mark.parametrize("seed", range(80))
def test_a_random_deal_under_mixed_options(seed):
    rng = random.Random(seed)
    counting = rng.choice(["declarations_first", "cards_first"])
    rules = terceti.Rules(counting=counting, play_out=rng.random() < 0.3)
    # Dealing by suit or by rank, with a little noise, makes declarations common.
    place = rng.choice([PACK.index, lambda card: 4 * RANKS.index(card[:-1])])
    cards = sorted(PACK, key=lambda card: place(card) + rng.gauss(0, 7))
    hands = rng.sample([cards[at : at + 10] for at in range(0, 40, 10)], 4)
    scores = [rng.choice([0, 15, 20, 24, 26, 27, 29]) for _ in range(2)] * 2
    start = terceti.new_game(rules, seed=seed, hands=hands, scores=scores, opener=rng.randrange(4))
    referee = Referee(start, rng)
    referee.play()

    end = referee.state
    (result,) = end.results
    assert result.points == result.payoffs == tuple(referee.counted * 2)
    items = zip(result.card_points, result.last_trick, result.declaration_points, strict=True)
    assert tuple(map(sum, items)) == result.points
    assert result.thirds == tuple(referee.thirds * 2)
    assert result.canto_winners == tuple(s for s in range(4) if s % 2 == referee.winner)
    assert end.cantons_won == tuple(int(s % 2 == referee.winner) for s in range(4))
    scoreless = [s for s in range(4) if not referee.cards()[s % 2] and not referee.hands[0]]
    assert result.capot == tuple(scoreless)
    assert end.turn == referee.opener
    assert apply(end, "deal").scores == (end.scores if referee.winner is None else (0, 0, 0, 0))
