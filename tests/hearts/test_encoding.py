"""Hearts in numbers, read back against its views."""

import random

import pytest
from hearts_tables import PASSES, SUITS, any_rules, passing
from stacked_deals import run, seats_from, texts

from cardrules import hearts, legal_actions, view
from cardrules.adapters import Codec

vector = pytest.importorskip("cardrules.adapters.vector", exc_type=ImportError)

CODEC = Codec("hearts_v0")
NAMES, ENCODING = CODEC.names, CODEC._coder.encoding
DIRECTIONS = ("left", "across", "right", "hold")


def check_observation(row, seen):
    def cards(feature, at=0):
        flags = row[CODEC.layout[feature]][52 * at : 52 * at + 52]
        return {NAMES[index] for index in flags.nonzero()[0]}

    for feature in "hand", "passed", "received":
        assert cards(feature) == set(texts(getattr(seen, feature)))
    for feature in "is_passing", "hearts_broken":
        assert list(row[CODEC.layout[feature]]) == [getattr(seen, feature)]
    assert list(row[CODEC.layout["direction"]]) == [seen.direction == way for way in DIRECTIONS]
    plays = [(seat, str(a.card)) for seat, a in seen.history if isinstance(a, hearts.Play)]
    for at, seat in enumerate(seats_from(seen.seat, seen.rules.players)):
        own = {card for actor, card in plays if actor == seat}
        taken = {str(c) for trick in seen.tricks if trick.winner == seat for c in trick.cards}
        assert (cards("played", at), cards("taken", at)) == (own, taken)
        assert cards("trick", at) == own & set(texts(seen.trick))
        assert row[CODEC.layout["leader"]][at] == (seat == seen.leader)
        voids = row[CODEC.layout["voids"]][4 * at : 4 * at + 4]
        assert list(voids) == [suit in seen.voids[seat] for suit in seen.hand.pack.suits]


def next_words(state, picked):
    spelled = (str(a).split()[1:] if a.cards else [str(a)] for a in legal_actions(state))
    return {words[len(picked)] for words in spelled if words[: len(picked)] == picked}


@pytest.mark.parametrize(
    "keywords",
    [
        {"rules": any_rules(random.Random(1), players=3), "direction": "right"},
        {"rules": any_rules(random.Random(2), players=5), "direction": "left"},
        {"hands": SUITS, "after_pass": True, "moon": "choice"},
    ],
)
def test_a_deal_pick_by_pick(keywords):
    tables, rng, picked = vector.VectorEnv("hearts_v0", 1, seed=1, **keywords), random.Random(1), []
    batch = tables.reset()
    while not batch.done[0]:
        (state,), ids = tables.states, list(batch.mask[0].nonzero()[0])
        check_observation(batch.observation[0], view(state, state.turn))
        assert {NAMES[pick] for pick in ids} == next_words(state, picked)
        pick = rng.choice(ids)
        batch = tables.step([pick])
        picked = [*picked, NAMES[pick]] if state.is_passing and len(picked) < 2 else []


def test_actions_are_spelled_in_card_order():
    spell = ENCODING.spell
    assert texts(spell(hearts.Pass("AH 2S KH"))) == ["KH", "AH", "2S"]
    assert texts([*spell(hearts.Play("2C")), *spell(hearts.Moon("add"))]) == ["2C", "moon add"]


@pytest.mark.parametrize(
    ("options", "bounds", "picks"),
    [
        ({}, (-26, 0), 65),
        ({"players": 3, "sun": True, "moon": "choice"}, (-52, 52), 61),
        ({"jack_of_diamonds": -10, "no_tricks": -5}, (-26, 15), 65),
        ({"jack_of_diamonds": 7, "no_tricks": 30}, (-37, 0), 65),
    ],
)
def test_the_bounds_of_a_deal(options, bounds, picks):
    encoding, rules = ENCODING, hearts.Rules(**options)
    assert (encoding.payoff_bounds(rules), encoding.most_picks(rules)) == (bounds, picks)


def test_a_spectator_observes_no_cards_that_were_passed():
    row = CODEC.observe(view(run(passing(), PASSES), None))
    assert [sum(row[CODEC.layout[part]]) for part in ("hand", "passed", "received")] == [0, 0, 0]
