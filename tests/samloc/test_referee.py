"""Sâm lốc under mixed options, against a brute force over every subset of each hand."""

import collections
import functools
import itertools
import random

import pytest
from samloc_deals import PACK, RANKS, clumped_hands, mixed_rules
from stacked_deals import expect, paid, seats_from, step, texts

from cardrules import apply, legal_actions, samloc
from cardrules.cards import FRENCH
from cardrules.samloc._listing import play_of

POWER = {card: at for at, card in enumerate(PACK)}
KINDS = ("single", "pair", "triple", "quad", "straight", "three_pairs", "four_pairs")
CHOPS = ("quad", "three_pairs", "four_pairs")
SEEDS = range(70)

Combo = collections.namedtuple("Combo", "kind cards")
"""The cards go from the top one down."""


def classify(cards, rules):
    """Return the combination that some cards, listed from the lowest up, make."""
    ranks = "".join(card[0] for card in cards)
    if len(set(ranks)) == 1:
        return Combo(KINDS[len(cards) - 1], cards[::-1])
    if len(cards) >= 3 and ranks in RANKS[:-1]:
        return Combo("straight", cards[::-1])
    if rules.pair_runs and len(cards) in (6, 8) and ranks[::2] == ranks[1::2] in RANKS[:-1]:
        return Combo(CHOPS[len(cards) // 2 - 2], cards[::-1])
    if rules.low_straights and len(cards) >= 3 and ranks[-1] == "2":
        low = 2 if ranks[-2] == "A" else 1
        if RANKS.startswith(ranks[:-low]):
            return Combo("straight", (cards[-low:] + cards[:-low])[::-1])
    return None


def combos_in(hand, rules):
    cards = sorted(hand, key=POWER.get)
    subsets = (s for size in range(1, 11) for s in itertools.combinations(cards, size))
    found = filter(None, (classify(subset, rules) for subset in subsets))
    return sorted(
        found, key=lambda c: (KINDS.index(c.kind), len(c.cards), [*map(POWER.get, c.cards)])
    )


def twos(combo):
    return len(combo.cards) if combo.kind in ("single", "pair") and combo.cards[0][0] == "2" else 0


def wins(play, table, rules):
    if (play.kind, len(play.cards)) == (table.kind, len(table.cards)):
        width = 1 if rules.suits_rank else 4
        return POWER[play.cards[0]] // width > POWER[table.cards[0]] // width
    chopped = {
        "three_pairs": [1],
        "quad": [1, "three_pairs", *[2] * rules.quad_chops_pair],
        "four_pairs": [1, 2, "three_pairs", "quad"],
    }
    return (twos(table) or table.kind) in chopped.get(play.kind, [])


def text(combo):
    return "play " + " ".join(sorted(combo.cards, key=POWER.get))


def rot(hand, rules):
    held = collections.Counter(card[0] for card in hand)
    extra = 0 if rules.red_two_stake is None else rules.red_two_stake - 5
    owed = (
        extra * len(hand & {"2D", "2H"}) + 5 * held.pop("2", 0) + 15 * list(held.values()).count(4)
    )
    row = "".join("x" if held[rank] in (2, 3) and rules.pair_runs else "." for rank in RANKS)
    return owed + (20 if "xxxx" in row else 10 if "xxx" in row else 0)


class Referee:
    """Plays one deal with no sâm, and checks every step of it."""

    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        self.rules = mixed_rules(rng, instant_wins=False)
        self.hoards_twos = seed % 3 == 0
        self.n = self.rules.players
        self.hands = [set(hand) for hand in clumped_hands(rng, self.n)]
        self.combos = [combos_in(hand, self.rules) for hand in self.hands]
        leader = rng.choice([None, rng.randrange(self.n)])
        opening, hands = rng.random() < 0.3, list(map(sorted, self.hands))
        self.state = samloc.new_game(self.rules, hands=hands, leader=leader, opening=opening)
        self.owed_card = None
        if leader is None or opening:
            lowest = min(set().union(*self.hands), key=POWER.get)
            leader = next(seat for seat in range(self.n) if lowest in self.hands[seat])
            self.owed_card = lowest if self.rules.opening_card else None
        for answered in range(self.n):
            waiting = seats_from(leader, self.n)[answered:]
            expect(self.state, waiting, dict.fromkeys(waiting, ["pass", "sam"]))  # noqa: RUF024
            self.state = step(self.state, waiting[0], "pass")
        self.payments, self.faults, self.free_chops = [], [], 0
        while all(self.hands):
            leader = self.round(leader)
        self.winner = leader

    def plays(self, seat, table, kinds=KINDS):
        hand = self.hands[seat]
        return {
            text(combo): combo
            for combo in self.combos[seat]
            if combo.kind in kinds
            and hand.issuperset(combo.cards)
            and (table is None or wins(combo, table, self.rules))
            and self.owed_card in (None, *combo.cards)
            and (self.rules.finish_on_twos or {c[0] for c in hand - {*combo.cards}} != {"2"})
        }

    def round(self, player):
        """Play a round from this leader, and return who made its last play."""
        table, out, asked, chops = None, set(), [player], []
        is_paid, is_doubling = False, self.rules.chop_pay == "doubling"
        while asked and all(self.hands):
            turn = asked[0]
            others = [seat for seat in range(self.n) if table and seat != player]
            plays = {seat: self.plays(seat, table, ["four_pairs"]) for seat in others}
            if turn not in out:
                plays[turn] = self.plays(turn, table)
            options = {
                seat: ["pass"] * bool(table and seat == turn) + [*plays[seat]] for seat in plays
            }
            expect(self.state, [turn], options)
            seat, action = self.choose(options, plays, table)
            self.state = step(self.state, seat, action)
            combo = plays[seat].get(action)
            self.note_fault(seat, combo or table, plays[seat], is_pass=combo is None)
            if combo is None:
                out.add(asked.pop(0))
                continue
            self.free_chops += seat != turn or seat in out
            if table and combo.kind in CHOPS:
                is_paid = is_paid if chops else twos(table) or not self.rules.chop_needs_two
                times = 2 ** len(chops) if is_doubling else len(chops) + 1
                chops.append((player, seat, 15 * times, "chop"))
            self.hands[seat] -= set(combo.cards)
            table, player, self.owed_card = combo, seat, None
            out = out if self.rules.pass_lasts else set()
            asks_all = self.rules.pair_runs and (twos(table) or table.kind in CHOPS)
            later = seats_from(seat, self.n)[1:]
            asked = [s for s in later if s not in out or (asks_all and len(self.hands[s]) >= 8)]
        if is_paid:
            self.payments += chops if is_doubling else chops[-1:]
        self.last_play = table
        return player

    def choose(self, options, plays, table):
        """Lean towards 2s and the chops that answer them, or in some deals keep 2s to the end."""
        choices = [(seat, action) for seat in options for action in options[seat]]
        combos = [plays[seat].get(action) for seat, action in choices]
        weights = [20 if c and (twos(c) or (table and c.kind in CHOPS)) else 1 for c in combos]
        if self.hoards_twos:
            weights = [0.02 if c and twos(c) else w for c, w in zip(combos, weights, strict=True)]
        return self.rng.choices(choices, weights)[0]

    def note_fault(self, seat, single, plays, is_pass):
        could_beat = any(c.kind == "single" and wins(c, single, self.rules) for c in plays.values())
        is_due = self.rules.last_card_duty and len(self.hands[(seat + 1) % self.n]) == 1
        is_excused = is_pass and not self.rules.duty_on_pass
        self.faults.append(seat if is_due and could_beat and not is_excused else None)


refereed = functools.cache(Referee)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_deal_under_mixed_options(seed):
    game = refereed(seed)
    (result,) = game.state.results
    winner, losers = game.winner, seats_from(game.winner, game.n)[1:]
    at_fault = losers[-1] if game.faults[-2:-1] == losers[-1:] else None
    owed = list(game.payments)
    if game.rules.out_on_twos_stake and {card[0] for card in game.last_play.cards} == {"2"}:
        owed += [(winner, seat, 17, "out_on_twos") for seat in losers]
        winner, at_fault, losers = losers[0], None, []
    for seat in losers:
        hand = game.hands[seat]
        bill = [(20, "cong") if len(hand) == 10 else (len(hand), "cards")]
        bill.append((rot(hand, game.rules), "thoi"))
        if at_fault in (None, seat):
            owed += [(seat, winner, *item) for item in bill if item[0]]
        else:
            owed.append((at_fault, winner, bill[0][0] + bill[1][0], "den"))
    assert (result.winner, result.at_fault, paid(result.payments)) == (winner, at_fault, owed)
    assert sum(result.points) == 0


def test_the_random_deals_reach_the_rare_rules():
    deals = list(map(refereed, SEEDS))
    payments = [payment for game in deals for payment in game.state.payments]
    assert {payment.reason for payment in payments} >= {
        "cards",
        "thoi",
        "chop",
        "den",
        "out_on_twos",
    }
    assert any(payment.reason == "chop" and payment.amount > 15 for payment in payments)
    assert any(game.free_chops for game in deals)


@pytest.mark.parametrize("seed", range(8))
def test_combination_and_beats(seed):
    rng = random.Random(seed)
    rules = mixed_rules(rng)
    hands = [sorted(hand, key=POWER.get) for hand in clumped_hands(rng, 4)]
    for size in range(1, 11):
        for cards in itertools.combinations(hands[0], size):
            combo, found = classify(cards, rules), samloc.combination(cards, rules)
            assert (found and (found.kind, str(found.top))) == (
                combo and (combo.kind, combo.cards[0])
            )
    combos = [combo for hand in hands for combo in combos_in(hand, rules)]
    rare = [combo for combo in combos if twos(combo) or combo.kind in CHOPS]
    chosen = rng.sample(combos, 20) + rng.sample(rare, min(len(rare), 12))
    for play, table in itertools.product(chosen, repeat=2):
        assert samloc.beats(play.cards, table.cards, rules) == wins(play, table, rules)


@pytest.mark.parametrize("seed", range(30))
def test_any_mix_of_options_plays_a_match_to_its_end(seed):
    rng = random.Random(seed)
    rules = mixed_rules(rng, max_deals=3)
    state = samloc.new_game(rules, seed=seed, hands=clumped_hands(rng, rules.players))
    while not state.is_over:
        actions = legal_actions(state)
        assert actions, texts(state.hands)
        assert state.ply < 1000
        stays_quiet = state.is_calling and rng.random() < 0.9
        state = apply(state, actions[0] if stays_quiet else rng.choice(actions))
    assert (len(state.results), sum(state.scores)) == (3, 0)


def test_the_cache_of_plays_is_bounded():
    """After 34,000 different plays have been asked about, the first has been let go."""
    cards = FRENCH.cards("3S 4S 5S").mask
    first = play_of(cards)
    assert play_of(cards) is first
    for mask in range(34_000):
        samloc.combination(FRENCH.from_mask(mask))
    assert (play_of(cards) == first, play_of(cards) is first) == (True, False)
