"""Samples of Sâm lốc, against rejection sampling and exact counts."""

import collections
import math
import random

import attrs
import pytest
from samloc_deals import DRAGON, ODDMENTS, PACK, calling, deal, mixed_deal, passes, played_out
from stacked_deals import run, texts

from cardrules import CardRulesError, IllegalAction, View, apply, samloc, view
from cardrules.core._moving import announced, blank_table
from cardrules.core._sight import view_at
from cardrules.engine import Sampler, info_key
from cardrules.samloc._sampling import Sampling
from cardrules.samloc._scoring import NOBODY

HIGH = "9H TS TC JS JC QS KS KC AS 2S"


def samples(state, seat, count):
    sampler = Sampler(view(state, seat), seed=1)
    return [sampler.draw() for _ in range(count)]


def by_rejection(state, seat, count, rng):
    """Deal the unseen cards at random, and keep the deals that give the same view."""
    seen, kept, key = view(state, seat), [], info_key(state, seat)
    known = [texts(seen.hand) if other == seat else [] for other in range(state.rules.players)]
    for actor, action in state.history:
        known[actor] += texts(action.cards)
    unseen = [card for card in PACK if card in seen.unseen]
    start = {**attrs.asdict(seen.start), "opening": seen.opening}
    while len(kept) < count:
        rng.shuffle(unseen)
        spare = iter(unseen)
        hands = [" ".join(cards + [next(spare) for _ in range(10 - len(cards))]) for cards in known]
        other = samloc.new_game(state.rules, seed=1, hands=hands, **start)
        try:
            for actor, action in state.history:
                other = apply(other, action, actor)
        except IllegalAction:
            continue
        if info_key(other, seat) == key:
            kept.append(other)
    return kept


def holders(states):
    return collections.Counter(
        (seat, card) for state in states for seat, hand in enumerate(state.hands) for card in hand
    )


def assert_alike(ours, theirs):
    """Check that each seat holds each card as often, to within 4.5 standard errors."""
    one, other = holders(ours), holders(theirs)
    for place in one | other:
        both = one[place] + other[place]
        error = math.sqrt(both * (1 - both / (2 * len(ours))))
        assert abs(one[place] - other[place]) <= 4.5 * error, place


def assert_share(hits, share):
    assert abs(sum(hits) - share * len(hits)) < 4 * math.sqrt(len(hits) * share * (1 - share))


def test_the_leader_of_two_holds_the_lowest_card_a_quarter_of_the_time():
    state = samloc.new_game(players=2, seed=1)
    lowest = min(PACK.index(card) for card in texts(state.hands[0]))
    exact = math.comb(41, 9) / (math.comb(42, 10) - math.comb(42 - lowest, 10))
    assert (state.leader, exact) == (1, pytest.approx(0.25, abs=0.02))
    assert_share(["3S" in sample.hands[1] for sample in samples(state, 0, 1500)], exact)


def test_a_leader_that_has_played_may_still_hold_a_lower_card():
    state = samloc.new_game(
        players=2,
        hands=[HIGH.replace("2S", "4S"), "4C 5C 6C 7C 8C 9C JD KD AD 2D"],
        opening_card=False,
    )
    state = run(passes(state), "4S")
    drawn = samples(state, 1, 1000)
    assert_share(["3H" in sample.hands[0] for sample in drawn], 9 / 41)


def test_the_cards_below_the_viewer_s_lead_are_undealt():
    state = samloc.new_game(players=2, hands=[HIGH, "TD TH JD JH QC QD KD AC AD 2C"])
    drawn = samples(state, 0, 300)
    higher = {card for card in PACK[PACK.index("9H") :] if card not in HIGH}
    assert {card for sample in drawn for card in texts(sample.hands[1])} == higher
    assert_share(["2H" in sample.hands[1] for sample in drawn], 10 / len(higher))


def test_the_opening_card_shows_the_lowest_dealt():
    state = run(
        passes(samloc.new_game(players=2, hands=[HIGH, "TD TH JD JH QC QD KD AC AD 2C"])), "9H"
    )
    cards = {card for s in samples(state, None, 60) for hand in s.hands for card in texts(hand)}
    assert cards == set(PACK[PACK.index("9H") + 1 :])


def test_nobody_had_an_instant_win():
    nine = "3H 4H 5H 6H 7H 8H 9H TH JH"
    state = run(deal(f"{nine} KS", ODDMENTS[0], instant_wins=True), nine)
    last_cards = {str(sample.hands[0]) for sample in samples(state, None, 400)}
    assert last_cards == {card for card in PACK if card[1] in "SC" and card[0] != "Q"}


def test_nobody_was_left_with_only_twos():
    nine = "3H 4H 5H 6H 7H 8H 9H TH JH"
    state = run(deal(f"{nine} KS", ODDMENTS[0], finish_on_twos=False), nine)
    last_cards = {str(sample.hands[0]) for sample in samples(state, None, 500)}
    assert last_cards == {card for card in PACK if card not in nine and card[0] != "2"}


def test_an_instant_win_that_is_yet_to_be_shown():
    state = calling("3C 4C 5C 6C 7C 8C 9C JC KC AD", DRAGON, instant_wins=True)
    drawn = samples(state, 0, 40)
    assert {sample.turn for sample in drawn} == {1}
    kinds = {view(run(sample, "instant_win"), 0).events[1].kind for sample in drawn}
    assert len(kinds) >= 3


def test_the_viewer_s_own_instant_win():
    state = calling("2S 2C 2D 2H 3C 4C 5D 6C 7D 8D", "", instant_wins=True, leader=None)
    assert {view(sample, 0) for sample in samples(state, 0, 20)} == {view(state, 0)}


@pytest.mark.parametrize("seed", range(4))
def test_drawn_positions_against_rejection(seed):
    rng = random.Random(seed)
    rules = {"players": 2 + seed, "opening_card": False, "finish_on_twos": False}
    first = samloc.new_game("traditional", seed=seed, **rules)
    state = played_out(first, rng)[3 + 2 * seed]
    seat = (first.leader + seed) % state.rules.players
    assert_alike(samples(state, seat, 300), by_rejection(state, seat, 300, rng))


@pytest.mark.parametrize("seed", range(15))
def test_every_real_view_has_a_sample(seed):
    rng = random.Random(seed)
    for state in played_out(mixed_deal(rng), rng)[::-3]:
        seat = rng.choice([None, *range(state.rules.players)])
        assert info_key(samples(state, seat, 1)[0], seat) == info_key(state, seat)


class TestAnInstantWinOverTheViewers:
    """The view says that seat 1 is about to show its hand."""

    def sampling(self, hand, **start):
        state = calling(hand, ODDMENTS[1], "", instant_wins=True, **start)
        table = announced(blank_table(state._table._terms), lambda _: (NOBODY, 1))
        return Sampling(view_at(table, view(state, 0)._secrets, 0))

    @pytest.mark.parametrize(
        ("hand", "leader", "is_possible"),
        [
            (DRAGON, 0, False),
            (DRAGON, 1, True),
            (DRAGON, 2, False),
            (DRAGON, None, False),
            (DRAGON.replace("3S", "3D"), None, True),
            ("2S 2C 2D 2H TS TC TD TH 3S 4S", 1, False),
            ("2S 2C 2D 2H TS TC TD JS 3S 4S", 0, True),
        ],
    )
    def test_no_draw_is_tried_if_no_hand_could_win(self, hand, leader, is_possible):
        assert (self.sampling(hand, leader=leader).most_attempts > 0) is is_possible


def dealt(hand):
    """Return the changes that give seat 1 this hand from the deal on."""
    return {"hand": hand.split(), "dealt": hand.split()}


@pytest.mark.parametrize(
    "changes",
    [
        {"leader": 1},
        {"leader": None},
        {"leader": None, "turn": -2},
        {"leader": -1},
        {"leader": 7},
        {"leader": 10**30},
        {"seat": 2},
        {"shown_hands": [DRAGON.split()]},
        dealt("3S 4C"),
        dealt("2S 2C 2D 2H 4C 5C 6C 7C 8C 9C"),
        dealt("3C 4C 5C 6C 7C 8C 9C TC JC QC"),
        dealt("3S 4H 5H 6H 7H 8H 9H JH KH AC"),
        {"history": [[0, "play 3C"]]},
    ],
)
def test_a_view_of_no_deal_is_refused(changes):
    state = run(deal(*ODDMENTS, leader=None, instant_wins=True), "3C")
    data = view(state, 1).to_dict()
    assert View.from_dict(data) == view(state, 1)
    data |= changes
    data["events"][0]["hand"] = data.pop("dealt", data["hand"])
    with pytest.raises(CardRulesError, match=r"no deal|seat|cannot have"):
        View.from_dict(data)
