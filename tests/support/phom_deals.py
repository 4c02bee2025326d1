"""Deals of Phỏm: stacked ones, where a star marks an eaten card, and lively random ones."""

import json

import attrs

from cardrules import apply, legal_actions, melds, next_deal, phom, records
from cardrules.cards import FRENCH

KHAN = "AC 4C 7C TC KC 2D 5D 8D JD"
OTHER_KHAN = "2H 5H 8H JH AS 4S 7S TS KS"


def under(preset="default", **options):
    return attrs.evolve(phom.PRESETS[preset], **options)


def melds_with(card, cards):
    both = FRENCH.cards(set(cards) | {card})
    return any(card in meld for meld in melds.sets(both) + melds.runs(both))


def scripted(hands, script, **options):
    """Play a script with the stock that it needs. Seat 0 starts.

    ``draw 4H`` draws that card, and ``draw ?`` one that melds with nothing; ``discard ?``
    gives the card drawn back. ``-`` is a turn of both.
    """
    steps = [step.split() for step in script.replace("-", "draw ?, discard ?").split(",")]
    hands = [list(FRENCH.cards(hand)) for hand in hands]
    turns = [step for step in steps if step[0] in ("draw", "eat")]
    draws = [(at % len(hands), step) for at, step in enumerate(turns, 1) if step[0] == "draw"]
    named = [FRENCH.card(step[1]) for _, step in draws if step[1] != "?"]
    spare = [c for c in FRENCH if c not in named and not any(c in hand for hand in hands)]
    for seat, step in reversed(draws):
        if step[1] == "?":
            card = next((c for c in spare if not melds_with(c, hands[seat] + named)), spare[0])
            spare.remove(card)
            step[1] = str(card)
    stock = [step[1] for _, step in draws]
    state = phom.new_game(under(players=len(hands), **options), seed=1, hands=hands, stock=stock)
    for step in steps:
        if step[0] == "draw":
            drawn = step.pop()
        state = apply(state, " ".join(step).replace("?", drawn) if "?" in step else " ".join(step))
    return state


def holding(held, offered="", table=(), laying_down=False, **options):
    """Seat 1 of two has these cards and none other that melds.

    It is *offered* a card, or else has drawn the last one named. Seat 0 has laid the *table*.
    """
    eaten = [card[:2] for card in held.split() if card.endswith("*")]
    plain = [card for card in held.split() if not card.endswith("*")]
    drawn = None if offered else plain.pop()
    named = list(FRENCH.cards([held.replace("*", ""), offered, *table]))
    hands = [list(FRENCH.cards([*eaten, offered, *table])), list(FRENCH.cards(plain))]
    spare = [card for card in FRENCH if card not in named][::-1]
    for hand, size in (hands[1], 9), (hands[0], 10):
        while len(hand) < size:
            hand.append(next(card for card in spare if not melds_with(card, hand + named)))
            spare.remove(hand[-1])
    script = "".join(
        f"discard {card}, eat, discard {hands[1][-1 - at]}, draw ?, "
        for at, card in enumerate(eaten)
    )
    script += f"discard {offered or ('?' if eaten else hands[0][-1])}"
    if laying_down:
        script += ", -" * (5 - len(eaten))
        if len(eaten) % 2 == 0:
            script += ", draw ?" + "".join(f", meld {meld}" for meld in table) + ", discard ?"
    return scripted(hands, script if offered else f"{script}, draw {drawn}", **options)


def laying(held, *table, **options):
    return holding(held, table=table, laying_down=True, **options)


def suited(script, ranks=(), players=4, **options):
    """Give each seat nine of one suit, by default with only A 2 3 to meld. Seat 0 has KD too."""
    chosen = [*ranks, *[MELDING] * players][:players]
    hands = [[rank + suit for rank in own] for own, suit in zip(chosen, "CDHS", strict=False)]
    hands[0].append("KD")
    return scripted(hands, f"discard KD{script}", **options)


MELDING = "A235689JQ"
MOM = "A24578TJK"
THREE_ROUNDS = ", -" * 11


def lay(suit, draw="?", discard="?"):
    return f", draw {draw}, meld A{suit} 2{suit} 3{suit}, discard {discard}"


CHOT = THREE_ROUNDS + ", -" + lay("D") + lay("H", "4S") + ", eat"
"""Seat 0, if it is móm, lays nothing. Then seat 3 eats the fourth discard of seat 2."""

TAI = CHOT + ", meld AS 2S 3S 4S, discard QS"

THREE_EATS = ", -, -, -, draw 4D, discard ?, eat, discard 8D, -, -, draw 7D, discard ?, eat"
THREE_EATS += ", discard 9D, -, -, draw TD, discard ?, eat"
"""Seat 1 eats three times, and holds A 2 3 4, 5 6 7 and T J Q. The last has 11 in the piles."""


def sizes(state):
    return [len(pile) for pile in state.piles]


def any_rules(rng, **fixed):
    """Return any mix of options, with stakes that tell the payments apart."""
    flags = ("u_khan", "hold_back", "den_three_eats", "den_after_chot", "den_u_on_chot")
    options = {
        "players": rng.choice([2, 3, 4, 4]),
        "chot": rng.choice(["fourth_discard", "last_round"]),
        "eat_stakes": rng.choice([(0, 0, 0), (1, 2, 3)]),
        "tai": rng.random() < 0.7,
        "layoffs": rng.random() < 0.7,
        "u_by_layoff": rng.choice(["tron", "plain"]),
        "tie_after_tai": rng.choice(["last", "first"]),
        "u_khan_stake": rng.choice([None, 18]),
        **{flag: rng.random() < 0.5 for flag in flags},
    }
    stakes = {"mom_stake": 14, "chot_stake": 15, "u_stake": 16, "u_tron_stake": 17}
    return phom.Rules(**{**options, **stakes, "place_stakes": (11, 12, 13), **fixed})


def rich_deal(rng, players, starter):
    """Return hands and a stock. Leaving out high cards makes melds and eats more common."""
    cards = sorted(FRENCH, key=lambda card: card.rank)[: 13 * players + rng.choice([0, 8])]
    hands = [[] for _ in range(players)]
    if rng.random() < 0.06:
        shower = rng.randrange(players)
        hands[shower] = list(FRENCH.cards(KHAN + " QS" * (shower == starter)))
        cards = [card for card in FRENCH if card not in hands[shower]]
    rng.shuffle(cards)
    for seat, hand in enumerate(hands):
        hand += [cards.pop() for _ in range(9 + (seat == starter) - len(hand))]
    return {"hands": hands, "stock": cards}


def any_start(rng, **fixed):
    rules = any_rules(rng, **fixed)
    cards = rich_deal(rng, rules.players, rng.randrange(rules.players))
    return phom.new_game(rules, seed=1, **cards)


def _is_eatable(state, action):
    after = apply(state, action)
    return phom.Eat() in legal_actions(after)


def played(state, rng):
    """Return every state of a random deal, in which seats like to feed each other and to eat."""
    states = [state]
    while not state.is_deal_over:
        legal = legal_actions(state)
        action = rng.choice(legal)
        if phom.Eat() in legal and rng.random() < 0.8:
            action = phom.Eat()
        elif isinstance(action, phom.Discard):
            others = (a for a in rng.choices(legal, k=3) if isinstance(a, phom.Discard))
            action = next((a for a in others if _is_eatable(state, a)), action)
        state = apply(state, action)
        states.append(state)
    return states


def any_record(rng, deals):
    """Return the record of a match of so many deals, with each one's points and totals."""
    ends = [played(any_start(rng, max_deals=deals), rng)[-1]]
    while not (end := ends[-1]).is_over:
        ends.append(played(next_deal(end, **rich_deal(rng, len(end.hands), end.turn)), rng)[-1])
    record = json.loads(records.dumps(end))
    del record["seed"]
    for deal, end in zip(record["deals"], ends, strict=True):
        deal["actions"] = [f"{seat} {action}" for seat, action in end.history]
        deal["points"], deal["totals"] = list(end.payoffs), list(end.scores)
    return record
