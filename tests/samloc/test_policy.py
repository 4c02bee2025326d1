"""Sâm lốc's rules of thumb."""

import itertools
import random

import pytest
from samloc_deals import (
    DRAGON,
    FOUR_PAIRS,
    ODDMENTS,
    SEVENS,
    calling,
    clumped_hands,
    deal,
    mixed_deal,
    mixed_rules,
    passes,
    played_out,
)
from stacked_deals import run, texts

from cardrules import apply, bots, legal_actions, samloc, view
from cardrules.cards import FRENCH, Dice
from cardrules.engine import Sampler
from cardrules.samloc._listing import leads
from cardrules.samloc._policy import Policy, Rivals

POLICY = Policy()
RUN_OF_7, RUN_OF_9 = "3H 4H 5H 6H 7H 8H 9H", "3H 4H 5H 6H 7H 8H 9H TH JH"
TO_THE_ACE = "8S 9S TS JS QS KS AH"


def advice(state, seat):
    """Return the action chosen, and those that a search would weigh."""
    given = state._table, seat, state.hands[seat].mask
    return POLICY.choose(*given), POLICY.candidates(*given)


def choice(state, seat=None):
    seat = state.turn if seat is None else seat
    return str(bots.simple(view(state, seat))).removeprefix("play ")


def leading(hand, *others, **options):
    """Return a deal in which seat 0 has played a straight, and leads from what is left."""
    straight = " ".join(DRAGON.split()[: 10 - len(hand.split())])
    return passes(run(deal(f"{straight} {hand}", *others or [""], **options), straight))


@pytest.mark.parametrize("seed", range(20))
def test_it_is_legal_and_never_peeks(seed):
    rng = random.Random(seed)
    for state in played_out(mixed_deal(rng), rng)[:-1]:
        seat = rng.choice([seat for seat in range(len(state.hands)) if legal_actions(state, seat)])
        chosen, weighed = advice(state, seat)
        assert {chosen, *weighed} <= set(legal_actions(state, seat))
        sample = Sampler(view(state, seat), seed).draw()
        assert advice(sample, seat) == (chosen, weighed)


def test_under_any_options_it_loses_no_sam_and_never_pays_for_all():
    endings = set()
    for seed in range(150):
        rng = random.Random(seed)
        state = mixed_deal(rng, last_card_duty=True)
        while not state.is_deal_over:
            hand = state.hands[state.turn].mask
            state = apply(state, POLICY.play_on(state._table, hand, Dice("", "")))
        endings.add((state.results[0].ending, state.results[0].at_fault))
    assert endings - {("sam_won", None)} == {("out", None), ("instant_win", None)}


@pytest.mark.parametrize(
    ("hand", "preset", "call"),
    [
        (DRAGON, "default", "sam"),
        (f"{TO_THE_ACE} 3C 3D 3H", "default", "sam"),
        (f"{TO_THE_ACE.replace('AH', 'AS')} 3C 3D 3H", "default", "pass"),
        (f"{TO_THE_ACE.replace('AH', 'AS')} 3C 3D 3H", "traditional", "sam"),
        (f"{TO_THE_ACE} 2S 2H 3C", "default", "pass"),
        (f"{TO_THE_ACE} 2S 2H 3C", "traditional", "sam"),
        (f"{RUN_OF_9} 2H", "traditional", "sam"),
        ("6S 7S 8S 9S TS JS QS KS AH 2H", "default", "sam"),
        ("6S 7S 8S 9S TS JS QS KS AH 2H", "traditional", "pass"),
        ("6S 7S 8S 9S TS JS QS KS AH 2H", "common", "pass"),
        (ODDMENTS[0], "default", "pass"),
    ],
)
def test_it_calls_only_a_sam_that_cannot_be_beaten_and_makes_it(hand, preset, call):
    state = calling(hand, "", preset=preset)
    assert choice(state) == call
    if call == "sam":
        while not state.is_deal_over:
            state = apply(state, bots.simple(view(state, state.turn)))
        assert state.results[0].ending == "sam_won"


@pytest.mark.parametrize("seed", range(12))
def test_a_play_could_be_beaten_exactly_when_some_unseen_combination_beats_it(seed):
    rng = random.Random(seed)
    rules = mixed_rules(rng, players=5, instant_wins=False)
    state = played_out(samloc.new_game(rules, hands=clumped_hands(rng, 5)), rng)[-2]
    table, hand = state._table, state.hands[0]
    # With only ten unseen cards, the combinations among them can all be listed.
    unseen = FRENCH.cards(clumped_hands(rng, 1)[0]) - hand - state.played
    rivals, climbing = Rivals(table, 0, FRENCH.mask & ~unseen.mask), table.climbing
    most = max(map(len, state.hands[1:]))
    theirs = [play.cards for play in leads(climbing, unseen.mask) if len(play.cards) <= most]
    dealt = [FRENCH.cards(cards).mask for cards in clumped_hands(rng, 5)]
    for play in itertools.chain(*[leads(climbing, cards) for cards in dealt]):
        is_beaten = any(samloc.beats(cards, play.cards, rules) for cards in theirs)
        assert rivals.could_beat(play) == is_beaten


@pytest.mark.parametrize(
    ("hand", "lead"),
    [
        ("3C 4C 5C 6D 8C 8D TC QC KD AD", "3C 4C 5C 6D"),
        ("3C 3D 5C 7D 9C 9D JC KC KD AD", "3C 3D"),
        ("4C 4D 4H 6C 8D TC QC QD AC 2D", "4C 4D 4H"),
        ("3C 3D 3H 3S 5C 7D 9C JC KC KD", "5C"),
        ("3C 3D 4C 4D 5C 5D 7C 9C JC KC", "7C"),
    ],
)
def test_it_leads_whole_combinations_from_the_lowest_and_keeps_its_chops(hand, lead):
    assert choice(deal(hand, "")) == lead


def test_it_opens_with_the_combination_of_its_lowest_card():
    assert choice(deal("3S 4C 5C 6D 8C 8D TC QC KD AD", "", leader=None)) == "3S 4C 5C 6D"


def test_of_two_plays_it_leads_the_one_that_should_keep_the_lead():
    assert choice(leading("3C AC AD")) == "AC AD"


@pytest.mark.parametrize(
    ("hand", "preset", "lead"),
    [
        ("3C 2C 2D", "traditional", "2C 2D"),
        ("3C 2C", "common", "2C"),
        ("2C 2D", "common", "2D"),
        ("2C 2D", "default", "2C 2D"),
    ],
)
def test_it_does_not_keep_its_twos_to_the_last(hand, preset, lead):
    assert choice(leading(hand, preset=preset)) == lead


def test_it_passes_rather_than_go_out_on_a_two_and_lose():
    for preset, answer in ("common", "pass"), ("default", "2C"):
        assert choice(run(leading("3C 2C", "KC", preset=preset), "3C, KC")) == answer


@pytest.mark.parametrize(
    ("hand", "led", "answer"),
    [
        ("5C 6C 7C 8C 9C 9D JC KC AD 2D", "4S", "JC"),
        ("5C 5D 7C 7D 9C JC JD KC KD AD", "4S", "9C"),
        ("3C 4C 5C 6C 7C 8C 9C TC JC QC", "JS", "QC"),
        (f"{SEVENS} 2H", "2S", SEVENS),
    ],
)
def test_it_answers_with_what_it_can_spare_and_is_never_cong_by_choice(hand, led, answer):
    assert choice(run(deal(led, hand), led)) == answer


def test_it_passes_rather_than_break_up_its_combinations():
    state = deal("3S 6S 9S 3H 3D JH KH 9H 9D JD", f"4H {SEVENS} 3C 4D 4C 5C 5D")
    assert choice(run(state, "3S, 4H, 6S")) == "pass"


def test_it_blocks_a_sam_and_chops_out_of_turn():
    assert choice(run(calling("3S", "3C 4C 5C 6C 7C 8C 9C TC JC QC"), "sam, 3S")) != "pass"
    assert choice(run(deal("2S", "", FOUR_PAIRS), "2S"), 2) == FOUR_PAIRS


class TestBaoMot:
    """Seat 1 has one card left."""

    def state(self, hand, script):
        state = deal(hand, f"{RUN_OF_7} 3D 4D KH", preset="traditional", leader=1)
        return run(state, f"{RUN_OF_7}, pass, 3D, pass, 4D{script}")

    def test_it_answers_with_its_highest_single(self):
        assert choice(self.state("5C 6C 7C 9C 9D JC QC KC AC AD", "")) == "AD"

    def test_it_leads_anything_but_a_single(self):
        state = self.state("3C 5C 7C 9C JC KC KD AC 2S 6D", ", AC, pass")
        assert choice(state) == "5C 6D 7C"

    def test_with_only_singles_it_leads_the_highest(self):
        state = self.state("3C 5C 7C 9C JC KC AC 2S 2D 2H", ", 2H, pass, 2S 2D, pass")
        assert choice(state) == "AC"


def test_a_caller_that_is_not_sure_leads_its_strongest_first():
    state = run(calling("3C 5C 7C 8C 9C TC JC QC KC 2S", ""), "sam")
    assert choice(state) == "2S"
    assert choice(run(state, "2S, pass")) == "7C 8C 9C TC JC QC KC"


def test_a_search_weighs_a_sam_only_with_a_strong_hand():
    weak, strong = "3C 4D 6C 7D 9C TD QC KD 3H 9H", f"{TO_THE_ACE} 2S 2H 3C"
    weighed = [texts(advice(calling(hand, ""), 0)[1]) for hand in (weak, strong)]
    assert weighed == [[], ["pass", "sam"]]


def test_a_search_calls_a_sure_sam_only_if_it_pays_more_than_the_cong_would():
    for stake, call in (40, "sam"), (1, "pass"):
        state = calling(DRAGON, "", sam_stake=stake)
        assert str(bots.Search(40, seed=1)(view(state, 0))) == call
