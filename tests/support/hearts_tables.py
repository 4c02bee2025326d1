"""Deals of Hearts, stacked or drawn to reach the rare rules. Hands are in PBN's order."""

import attrs
from stacked_deals import legal, play_cards, rotated, run, stack

from cardrules import apply, hearts, legal_actions
from cardrules.cards import FRENCH

RANKS = "23456789TJQKA"
SUITS = [f"...{RANKS}", f"..{RANKS}.", f".{RANKS}..", f"{RANKS}..."]
PACK = [rank + suit for suit in "CDHS" for rank in RANKS]
FLAGS = (
    "first_trick_points",
    "queen_breaks_hearts",
    "must_break_hearts",
    "lead_queen_unbroken",
    "hearts_instead_of_queen",
    "open_any_club",
    "forced_queen",
    "moon_needs_jack",
    "sun",
)
PASSES = "0: pass 2C 3C 4C, 1: pass 2D 3D 4D, 2: pass 2H 3H 4H, 3: pass 2S 3S QS"


def under(preset="default", **options):
    return attrs.evolve(hearts.PRESETS[preset], **options)


def deal(*hands, preset="default", **keywords):
    """Return a deal that is ready for its first lead."""
    stacked = stack(FRENCH, [13] * 4, *hands)
    return hearts.new_game(preset, seed=1, hands=stacked, after_pass=True, **keywords)


def passing(**start):
    return hearts.new_game(seed=1, hands=SUITS, **start)


def playable(state):
    return " ".join(action.removeprefix("play ") for action in legal(state))


def on_lead(discard=None, **options):
    """Seat 1 is to lead with 5H 9H and 3D among others. Seat 3 may have made a *discard*."""
    state = deal("2345.2.245678.23", "6789.59.39TJA.KA", "TJKA..QK.456789T", **options)
    return play_cards(state, "2C AC 4C JC" + (f" AD QD {discard} 2D" if discard else ""))


def on_lead_with(hand, **options):
    """Seat 1 has won a trick of clubs, and is to lead from *hand*."""
    return play_cards(deal("2C", [hand, "AC"], "3C", "4C", **options), "2C AC 3C 4C")


def split_deal(**options):
    """Seats take 0, 9, 16 and 1. Seat 0 takes no trick, and seat 1 the jack of diamonds."""
    state = deal(".23456789TJQK..2", "234..6789TJQKA.A", "56789TJKA..23.35", **options)
    tricks = """
        2C AC 3C 4C  6D 2D 4D 2H  7D 3D 5D 3H  8D 5S 6C 4H  9D 6S 7C 5H  TD 7S 8C 6H  JD 8S 9C 7H
        QD 9S TC 8H  KD TS JC 9H  AD JS QC TH  2S AS QS JH  KS AH QH 3S  5C KC KH 4S
    """
    return play_cards(state, tricks)


def moon_deal(**options):
    """Seat 2 has taken all 26, and seat 3 one trick, with the jack of diamonds."""
    hands = ["A...2456789TJQKA", "23456789TJQK...3", ".2.3456789TJQKA.", ".3456789TJQKA.2."]
    state = play_cards(deal(*rotated(hands, 2), **options), "2C 3C JD 2D  2S 3D 3H AS")
    for _ in range(44):
        state = run(state, legal(state)[0])
    return state


def any_rules(rng, **fixed):
    options = {
        "players": rng.choice([2, 3, 4, 4, 5]),
        "passing": rng.sample(["left", "across", "right", "hold"], rng.choice([2, 4])),
        "first_lead": rng.choice(["lowest_club", "rotating"]),
        "jack_of_diamonds": rng.choice([0, -10]),
        "no_tricks": rng.choice([0, -5]),
        "moon": rng.choice(["add", "subtract", "choice", "none"]),
        "target": rng.choice([26, 52, 100]),
        "reset_to": rng.choice([None, 0, 13]),
        "max_deals": rng.choice([None, 2]),
        "ties": rng.choice(["share", "play_on"]),
        **{flag: rng.random() < 0.5 for flag in FLAGS},
    }
    return hearts.Rules(**options | fixed)


def lopsided_hands(rng, players):
    """A light shuffle leaves long suits, voids, and hands of only penalty cards or high ones."""
    pack = [card for card in PACK if card not in {3: ["2D"], 5: ["2C", "2D"]}.get(players, [])]
    place = rng.choice(
        [
            PACK.index,
            lambda card: 60 * (card[1] == "H" or card == "QS"),
            lambda card: 4 * RANKS.index(card[0]),
        ]
    )
    spread, size = rng.choice([0.1, 4, 15, 100]), len(pack) // players
    cards = sorted(pack, key=lambda card: place(card) + rng.gauss(0, spread))
    return rng.sample([cards[at : at + size] for at in range(0, len(pack), size)], players)


def any_start(rng, **fixed):
    rules = any_rules(rng, **fixed)
    return hearts.new_game(
        rules,
        seed=rng.random().hex(),
        hands=lopsided_hands(rng, rules.players),
        opener=rng.randrange(rules.players),
        direction=rng.choice([None, None, "left", "right", "hold"]),
        after_pass=rng.random() < 0.2,
    )


def played(state, rng):
    """Return every state of a deal played at random, in which seats pass in any order."""
    states = [state]
    while not state.is_deal_over:
        seat = rng.choice(state.waiting)
        if state.is_passing:
            action = hearts.Pass(rng.sample(list(state.hands[seat]), 3))
        else:
            action = rng.choice(legal_actions(state))
        state = apply(state, action, seat)
        states.append(state)
    return states
