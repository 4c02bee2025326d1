"""Stacked and random deals of Sâm lốc."""

import attrs
from stacked_deals import run, stack

from cardrules import apply, legal_actions, samloc
from cardrules.cards import FRENCH

RANKS = "3456789TJQKA2"
PACK = [rank + suit for rank in RANKS for suit in "SCDH"]
FLAGS = [name for name, value in attrs.asdict(samloc.Rules()).items() if isinstance(value, bool)]
WIN_KINDS = samloc.Rules().instant_win_kinds

DRAGON = "3S 4D 5S 6S 7S 8S 9S TS JS QS"
"""A straight of ten, which goes out at once."""

FOUR_PAIRS = "6S 6C 7S 7C 8S 8C 9S 9C"
SEVENS, NINES = "7S 7C 7D 7H", "9S 9C 9D 9H"
ODDMENTS = ["3C 4C 5C 6C 7C 8C 9C JC KC AD", "3H 4H 5H 6H 7H 8H 9H JH KH AC"]


def under(preset="default", **options):
    return attrs.evolve(samloc.PRESETS[preset], **options)


def calling(*hands, preset="default", leader=0, instant_wins=False, **keywords):
    """Return a deal of these hands, each made up to ten cards."""
    stacked = stack(FRENCH, [10] * len(hands), *hands)
    keywords |= {"leader": leader, "players": len(hands), "instant_wins": instant_wins}
    return samloc.new_game(preset, seed=1, hands=stacked, **keywords)


def passes(state):
    """Pass until some seat is to lead."""
    while state.is_calling or state.to_beat:
        state = run(state, "pass")
    return state


def deal(*hands, **options):
    """Return a deal in which nobody has called sâm."""
    return passes(calling(*hands, **options))


def mixed_rules(rng, **fixed):
    options = {flag: rng.random() < 0.5 for flag in FLAGS} | {
        "players": rng.randint(2, 5),
        "pair_runs": rng.random() < 0.75,
        "lost_sam": rng.choice(["blocker", "everyone"]),
        "out_on_twos_stake": rng.choice([None, 17]),
        "chop_pay": rng.choice(["last", "doubling"]),
        "red_two_stake": rng.choice([None, 8]),
        "instant_win_kinds": rng.sample(WIN_KINDS, rng.choice([5, 5, 4, 2, 1, 0])),
    }
    return samloc.Rules(**options | fixed)


def clumped_hands(rng, players):
    """Deal hands rich in pairs in a row, quads and 2s."""
    cards, hands = rng.sample(PACK, 52), []
    for _ in range(players):
        at = rng.randrange(9)
        ranks = rng.choice(
            [RANKS[at : at + 4] * 2, RANKS[at : at + 3] * 2, RANKS[at] * 4, "22", "A2"]
        )
        hands.append([])
        for rank in ranks:
            hands[-1] += [card for card in cards if card[0] == rank and card not in hands[-1]][:1]
        cards = [card for card in cards if card not in hands[-1]]
    return [hand + [cards.pop() for _ in range(10 - len(hand))] for hand in hands]


def mixed_deal(rng, **fixed):
    """Return a deal of clumped hands under mixed options, which may or may not be an opening."""
    rules = mixed_rules(rng, **fixed)
    start = {"leader": rng.choice([None, 0, 1]), "opening": rng.random() < 0.2}
    return samloc.new_game(rules, seed=1, hands=clumped_hands(rng, rules.players), **start)


def played_out(state, rng):
    """Return the states to the end of the deal, where any seat that may act is as likely to."""
    states = [state]
    while not state.is_deal_over:
        seat = rng.choice([seat for seat in range(len(state.hands)) if legal_actions(state, seat)])
        legal = legal_actions(state, seat)
        weights = [0.05 if str(action) == "sam" else 1 + len(action.cards) ** 2 for action in legal]
        state = apply(state, rng.choices(legal, weights)[0], seat)
        states.append(state)
    return states


def past_of(path):
    """Return the chops, and any single just passed on, of the last of some states."""
    chops, passed_on = [], None
    for before, (seat, action) in zip(path, path[-1].history, strict=False):
        table, kind = before.to_beat, samloc.combination(action.cards, before.rules)
        if table and kind and kind.kind in ("quad", "three_pairs", "four_pairs"):
            if not chops or chops[-1][-1][1] != table.cards:
                chops.append([(before.last_player, table.cards)])
            chops[-1].append((seat, action.cards))
        is_on_single = table and table.kind == "single" and not kind
        is_due = is_on_single and seat not in before.out_of_round
        passed_on = (
            table.cards if is_due and (seat + 1) % len(before.hands) == path[-1].turn else None
        )
    return {"chops": chops, "passed_on": passed_on}
