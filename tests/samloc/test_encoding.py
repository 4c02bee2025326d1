"""Sâm lốc in numbers."""

import random

import pytest
from samloc_deals import mixed_deal, played_out

from cardrules import legal_actions, samloc, view
from cardrules.adapters import Codec
from cardrules.cards import FRENCH
from cardrules.core._registry import find_game
from cardrules.samloc._encoding import Encoding
from cardrules.samloc._result import KINDS

CODEC = Codec("samloc_v0")


def flags(everything, chosen):
    return [int(item in chosen) for item in everything]


def of_seat(seen, step):
    players = seen.rules.players
    seat = (seen.seat + step) % players if step < players else "absent"
    played = [card for actor, action in seen.history if actor == seat for card in action.cards]
    return {
        "leader": [seat == seen.leader],
        "sam_caller": [seat == seen.sam_caller],
        "last_player": [seat == seen.last_player],
        "out_of_round": [seat in seen.out_of_round],
        "played": flags(FRENCH, played),
    }


def chops(seen):
    count = 0
    for event in seen.events:
        count = (
            0 if isinstance(event, samloc.RoundWon) else count + isinstance(event, samloc.Chopped)
        )
    return count


@pytest.mark.parametrize("seed", range(6))
def test_an_observation_says_what_the_view_does(seed):
    rng = random.Random(seed)
    for state in played_out(mixed_deal(rng), rng)[:-1]:
        seen = view(state, state.turn)
        seats, play = [of_seat(seen, step) for step in range(5)], seen.to_beat
        expected = {name: [n for seat in seats for n in seat[name]] for name in seats[0]} | {
            "hand": flags(FRENCH, seen.hand),
            "to_beat": flags(FRENCH, play.cards if play else ()),
            "kind": flags(KINDS, [play and play.kind]),
            "is_calling": [seen.is_calling],
            "chops": [chops(seen)],
        }
        row = CODEC.observe(seen)
        assert {name: list(row[CODEC.layout[name]]) for name in expected} == expected


def test_a_batch_of_tables_observes_as_the_codec_does():
    vector = pytest.importorskip("cardrules.adapters.vector")
    tables = vector.VectorEnv("samloc_v0", 3, "common", seed=1)
    rows = tables.reset().observation.tolist()
    assert rows == [list(CODEC.observe(view(state, state.turn))) for state in tables.states]


@pytest.mark.parametrize("seed", range(12))
def test_the_leads_by_size_are_the_legal_ones(seed):
    rng, encoding = random.Random(seed), Encoding(find_game("samloc"))
    for state in played_out(mixed_deal(rng), rng)[:-1]:
        table, hand, legal = state._table, state.hands[state.turn].mask, legal_actions(state)
        if opened := encoding.cards_open(table, hand, 0):
            plays = [encoding.action_of(table, hand, c.mask) for c in FRENCH if c.mask & opened]
            for word in range(3, 12):
                longer = encoding.after_word(table, hand, word)
                assert bool(longer) == bool(opened >> 52 + word & 1)
                plays += longer
            assert sorted(plays, key=legal.index) == list(legal)
