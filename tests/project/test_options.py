"""Every option of our games changes something, and says what."""

import random

import attrs
import pytest
from playing import GAMES, rules_of, walk

import cardrules
from cardrules import legal_actions
from cardrules.core._registry import find_game
from cardrules.kit._options import usual_values

pytestmark = pytest.mark.parametrize("game", GAMES)

# Options that random play seldom reaches, with rules and a seed under which it does, or a deal.
HEARTS_MOON = {
    "hands": [" ".join(r + s for r in "23456789TJQKA") for s in "CDHS"],
    "after_pass": True,
}
REACHED_BY = {
    ("hearts", "passing"): ({}, {"deal_number": 3}),
    ("hearts", "moon"): ({}, HEARTS_MOON),
    ("hearts", "hearts_instead_of_queen"): (
        {"lead_queen_unbroken": True},
        {
            "hands": [
                "AC QS 3H 4H 5H 6H 7H 8H 9H TH JH QH KH",
                "2C 3C 4C 5C 2D 3D 4D 5D 6D 7D 8D 9D 2H",
                "6C 7C 8C 9C TD JD QD KD AD 2S 3S 4S AH",
                "TC JC QC KC 5S 6S 7S 8S 9S TS JS KS AS",
            ],
            "after_pass": True,
        },
    ),
    ("hearts", "forced_queen"): (
        {},
        {
            "hands": [
                "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC",
                "QS 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH",
                "2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AD",
                "2H 2S 3S 4S 5S 6S 7S 8S 9S TS JS KS AS",
            ],
            "after_pass": True,
        },
    ),
    ("hearts", "moon_needs_jack"): (
        {"must_break_hearts": False},
        {
            "hands": [
                "AC AS 2D 5H 6H 7H 8H 9H TH JH QH KH AH",
                "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC JD",
                "2H 3D 4D 5D 6D 7D 8D 9D TD QD KD AD QS",
                "3H 4H 2S 3S 4S 5S 6S 7S 8S 9S TS JS KS",
            ],
            "after_pass": True,
        },
    ),
    ("hearts", "sun"): ({}, HEARTS_MOON),
    ("hearts", "reset_to"): ({}, {"scores": [0, 74, 0, 0]} | HEARTS_MOON),
    ("hearts", "ties"): ({}, {"scores": [74, 100, 0, 0]} | HEARTS_MOON),
    ("hearts", "target"): ({}, {"scores": [60, 0, 0, 0]}),
    ("terceti", "cantons"): ({}, {"scores": [29] * 4}),
    ("terceti", "counting"): ({}, {"scores": [29] * 4}),
    ("terceti", "play_out"): ({}, {"scores": [29] * 4}),
    ("terceti", "target"): ({}, {"scores": [10] * 4}),
}


def clumped_deal(game, rules, rng):
    """Hands of neighbouring cards, which are rich in melds, quads and runs of pairs."""
    description = find_game(game)
    spread = rng.choice([0.5, 2, 5, 50])
    by = rng.choice([lambda c: (c.rank + 10) % 13, lambda c: c.index / 4])
    cards = sorted(description.cards(rules), key=lambda card: by(card) + rng.random() * spread)
    if rng.random() < 0.5:
        cards.reverse()
    sizes = [len(hand) for hand in cardrules.new_game(game, rules).hands]
    if rng.random() < 0.5:
        cards[: sum(sizes)] = rng.sample(cards[: sum(sizes)], sum(sizes))
    hands = [[cards.pop(0) for _ in range(size)] for size in sizes]
    if game == "phom" and rng.random() < 0.05:
        dry = [card for card in description.pack if card.rank % 4 == card.index // 13][:10]
        rest = [card for card in description.pack if card not in dry]
        hands = [dry, *([rest.pop() for _ in range(size)] for size in sizes[1:])]
    return {"hands": hands}


def course(game, rules, fields, seed):
    """All that a player could tell apart in one random game."""
    try:
        states = walk(
            cardrules.new_game(game, rules, seed=seed, **fields), seed, deals=deals(rules)
        )
    except cardrules.CardRulesError as error:
        return str(error)
    return [(state.turn, legal_actions(state)) for state in states], states[-1].scores


def deals(rules):
    return 1 if getattr(rules, "max_deals", 1) else 3


HELPED_BY = {
    "den_three_eats": {"players": 3},
    "reopen_after_sam": {"max_deals": None},
    "cong_leads": {"max_deals": None},
    "instant_win_stake": {"instant_wins": True},
    "instant_win_kinds": {"instant_wins": True},
    "u_by_layoff": {"u_tron_stake": 10},
    "duty_on_pass": {"last_card_duty": True},
}


def test_every_option_changes_something(game):
    for option, (default, other, *_) in usual_values(rules_of(game)).items():
        base, fields = REACHED_BY.get((game, option), (HELPED_BY.get(option, {}), None))
        usual, changed = (rules_of(game, **base, **{option: value}) for value in (default, other))
        for seed in range(1500):
            deal = fields or clumped_deal(game, usual, random.Random(seed))
            if option == "cong_leads":
                deal = {"leader": 0, "cong_streaks": [0, 2, 0, 0]}
            if course(game, usual, deal, seed) != course(game, changed, deal, seed):
                break
        else:
            pytest.fail(f"{option} changed nothing")


def test_every_option_says_what_it_is_about(game):
    for option in attrs.fields(type(rules_of(game))):
        assert option.metadata["schema"]["description"].endswith("."), option.name
