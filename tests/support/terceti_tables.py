"""Matches of Terceti in which declarations, questions and close finishes are common."""

import json

from cardrules import apply, legal_actions, next_deal, records, terceti

RANKS = ("4", "5", "6", "7", "10", "11", "12", "1", "2", "3")
PACK = [rank + suit for suit in "oceb" for rank in RANKS]


def rich_hands(rng):
    """Dealing by suit or by rank, with a little noise, makes declarations common."""
    place = rng.choice([PACK.index, lambda card: 4 * RANKS.index(card[:-1])])
    noise = rng.choice([7, 14, 50])
    cards = sorted(PACK, key=lambda card: place(card) + rng.gauss(0, noise))
    return rng.sample([cards[at : at + 10] for at in range(0, 40, 10)], 4)


def any_start(rng):
    return terceti.new_game(
        seed=rng.random().hex(),
        hands=rich_hands(rng),
        scores=[rng.choice([0, 15, 20, 24, 26, 27, 29]) for _ in range(2)] * 2,
        opener=rng.choice([None, rng.randrange(4)]),
        counting=rng.choice(["declarations_first", "declarations_first", "cards_first"]),
        play_out=rng.random() < 0.2,
        cantons=rng.choice([1, 3]),
    )


def played(state, rng):
    """Return every state of a deal played at random, in which calls come in any order."""
    states = [state]
    while not state.is_deal_over:
        seat = rng.choice(state.waiting)
        legal = legal_actions(state, seat)
        is_keen = state.calling and rng.random() < 0.5
        state = apply(state, legal[-1] if is_keen else rng.choice(legal), seat)
        states.append(state)
    return states


def any_record(rng, deals):
    """Return the record of a match of up to so many deals, with each one's points and totals."""
    ends = [played(any_start(rng), rng)[-1]]
    while len(ends) < deals and not ends[-1].is_over:
        ends.append(played(next_deal(ends[-1], rich_hands(rng)), rng)[-1])
    record = json.loads(records.dumps(ends[-1]))
    del record["seed"]
    for deal, end in zip(record["deals"], ends, strict=True):
        deal["actions"] = [f"{seat} {action}" for seat, action in end.history]
        deal["points"], deal["totals"] = list(end.payoffs), list(end.scores)
    return record
