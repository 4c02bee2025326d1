import itertools
import random

import pytest
from hypothesis import given, settings, strategies as st

from cardrules import CardRulesError, melds
from cardrules.cards import FRENCH, SPANISH
from cardrules.melds.masks import can_separate


@st.composite
def hands(draw):
    """Hands from a few neighbouring ranks, round the corner too, so that melds overlap."""
    low, width = draw(st.integers(0, 12)), draw(st.integers(3, 7))
    cards = [card for card in FRENCH if (card.rank - low) % 13 < width]
    return draw(st.permutations(cards))[: draw(st.integers(0, 11))]


def is_set(cards):
    return len(cards) >= 3 and len({card.rank for card in cards}) == 1


def is_run(cards):
    ranks = sorted(card.rank for card in cards)
    in_one_suit = len({card.suit for card in cards}) == 1
    return len(cards) >= 3 and in_one_suit and ranks[-1] - ranks[0] == len(cards) - 1


@pytest.mark.parametrize("size", range(6))
def test_subsets_of_a_mask_are_each_choice_once(size):
    found = melds.masks.subsets(0b10111, size)
    assert sorted(found) == [m for m in range(32) if not m & 0b1000 and m.bit_count() == size]


def subsets(hand):
    return [frozenset(c) for n in range(len(hand) + 1) for c in itertools.combinations(hand, n)]


def leftovers(hand, found, separate):
    """What every choice of disjoint melds leaves."""
    if not separate & hand:
        yield hand
    for at, meld in enumerate(found):
        if meld <= hand and len(meld & separate) <= 1:
            yield from leftovers(hand - meld, found[at + 1 :], separate)


@given(hands())
def test_melds_are_recognised_listed_and_extended_as_by_brute_force(hand):
    every = subsets(hand)
    assert {frozenset(m) for m in melds.sets(hand)} == set(filter(is_set, every))
    assert {frozenset(m) for m in melds.runs(hand)} == set(filter(is_run, every))
    for cards in every[:: 1 + len(every) // 200]:
        assert (melds.is_set(cards), melds.is_run(cards)) == (is_set(cards), is_run(cards))
    for meld in (*melds.sets(hand), *melds.runs(hand)):
        longer = {c for c in FRENCH if c not in meld and (is_set([*meld, c]) or is_run([*meld, c]))}
        assert set(melds.extensions(meld)) == longer


@settings(max_examples=4 * settings.default.max_examples)
@given(hands(), st.integers(0, 3), st.lists(st.integers(-3, 20), min_size=52, max_size=52))
def test_the_best_arrangement_is_that_of_brute_force(hand, eaten, values):
    value = dict(zip(FRENCH, values, strict=True)).__getitem__
    separate = frozenset(hand[:eaten])
    found = [cards for cards in subsets(hand) if is_set(cards) or is_run(cards)]
    totals = [sum(map(value, left)) for left in leftovers(frozenset(hand), found, separate)]
    assert can_separate(FRENCH.cards(hand).mask, FRENCH.cards(separate).mask) == bool(totals)
    if not totals:
        with pytest.raises(CardRulesError, match="meld of its own"):
            melds.best_arrangement(hand, value, separate=separate)
        return
    best = melds.best_arrangement(hand, value, separate=separate)
    assert best.points == sum(map(value, best.leftover)) == min(totals)
    assert all(melds.is_meld(meld) and len(meld & separate) <= 1 for meld in best.melds)
    assert sorted(map(str, itertools.chain(best.leftover, *best.melds))) == sorted(map(str, hand))


def test_deadwood_agrees_with_rlcards_gin_rummy():
    melding = pytest.importorskip("rlcard.games.gin_rummy.utils.melding")
    utils = pytest.importorskip("rlcard.games.gin_rummy.utils.utils")
    rng = random.Random(0)
    for _ in range(300):
        low = rng.randrange(1, 9)
        hand = rng.sample([card for card in FRENCH if low <= card.rank < low + 6], 10)
        theirs = [utils.card_from_text(str(card)) for card in hand]
        clusters = melding.get_best_meld_clusters(theirs)
        deadwood = utils.get_deadwood_count(theirs, clusters[0] if clusters else [])
        assert melds.best_arrangement(hand, lambda card: min(card.rank, 10)).points == deadwood


def test_least_points_not_fewest_cards():
    best = melds.best_arrangement("2H 3H 4H 5H 5S 5D", lambda c: 50 if c.suit == "spades" else 1)
    assert best.points == 0
    best = melds.best_arrangement("3H 4H 5H 6H 5S 5D", lambda c: 50 if c.suit == "spades" else 1)
    assert str(best.leftover) == "3H 4H 6H"


def test_long_runs_come_back_whole_unless_cards_must_be_apart():
    run = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH"
    assert [str(meld) for meld in melds.best_arrangement(run).melds] == [run]
    assert len(melds.best_arrangement(run, separate="AH TH").melds) == 2


def test_sets_and_runs_are_told_apart():
    assert (melds.is_set("7C 7D 7H"), melds.is_run("7C 7D 7H")) == (True, False)
    assert (melds.is_set("5H 6H 7H"), melds.is_run("5H 6H 7H")) == (False, True)


def test_a_whole_pack_is_within_reach():
    assert melds.best_arrangement(FRENCH).points == 0


def test_the_ace_is_low_and_spanish_runs_stop_at_the_gap():
    assert not melds.is_meld("QS KS AS")
    assert not melds.is_meld("QC KC AD")
    assert [str(run) for run in melds.runs(SPANISH.cards("5o 6o 7o 10o 11o"))] == ["5o 6o 7o"]
    assert str(melds.extensions(SPANISH.cards("5o 6o 7o"))) == "4o"


def test_bad_arguments():
    with pytest.raises(CardRulesError, match="not a meld"):
        melds.extensions("2C 3C")
    with pytest.raises(CardRulesError, match="does not hold"):
        melds.best_arrangement("2C", separate="3C")
    with pytest.raises(CardRulesError, match="meld of its own"):
        melds.best_arrangement("5H 6H 7H 8H", separate="5H 8H")
    with pytest.raises(TypeError, match="integer"):
        melds.best_arrangement("2C", lambda card: 0.5)
