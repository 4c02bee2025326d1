"""Terceti's observations and ids, against what its views say."""

import random

import pytest
from terceti_tables import any_start, played

from cardrules import terceti, view
from cardrules.adapters import Codec
from cardrules.adapters._codec import find_coder
from cardrules.adapters._episode import Episode
from cardrules.cards import SPANISH
from cardrules.terceti._encoding import Encoding
from cardrules.terceti._game import GAME

CODEC = Codec("terceti_v0")
DECLARATIONS = [("politana", suit, None) for suit in SPANISH.suits]
DECLARATIONS += [(kind, None, rank) for kind in ("tercet", "quartet") for rank in (1, 2, 3)]


def flags(among, chosen):
    return [int(each in chosen) for each in among]


def of_seat(seen, seat):
    plays = [a.card for by, a in seen.history if by == seat and isinstance(a, terceti.Play)]
    declared = [(each.kind, each.suit, each.rank) for each in seen.declarations[seat]]
    return {
        "opener": [seat == seen.opener],
        "leader": [seat == seen.leader],
        "questioned": [seat == seen.questioned],
        "trick": flags(SPANISH, set(plays) & set(seen.trick)),
        "played": flags(SPANISH, plays),
        "voids": flags(SPANISH.suits, seen.voids[seat]),
        "declarations": flags(DECLARATIONS, declared),
        "missing_cards": flags(SPANISH, seen.missing_cards[seat]),
        "thirds": [seen.thirds[seat]],
        "needed": [min(seen.rules.target - seen.start.scores[seat], 33)],
    }


@pytest.mark.parametrize("seed", range(6))
def test_an_observation_says_what_the_view_does(seed):
    rng = random.Random(seed)
    for state in played(any_start(rng) if seed else terceti.new_game(seed=0, target=40), rng)[:24]:
        seen = view(state, state.turn)
        seats = [of_seat(seen, (seen.seat + step) % 4) for step in range(4)]
        expected = {name: [n for seat in seats for n in seat[name]] for name in seats[0]}
        expected["hand"] = flags(SPANISH, seen.hand)
        expected["calling"] = flags(("early", "declare", "ask"), [seen.calling])
        expected["cercar"] = flags(SPANISH.suits, [seen.cercar])
        row = CODEC.observe(seen)
        assert {name: row[CODEC.layout[name]] for name in expected} == expected


@pytest.mark.parametrize("seed", range(4))
def test_the_ids_play_the_legal_actions(seed):
    rng = random.Random(seed)
    episode, picks = Episode(find_coder("terceti_v0"), any_start(rng)), 0
    while not episode.state.is_deal_over:
        seen, made = view(episode.state, episode.state.turn), list(episode.picks)
        legal = CODEC.legal_ids(seen, made)
        assert tuple(episode.legal_ids()) == legal
        episode.take(legal[-1])
        picks += 1
        if action := CODEC.action(seen, [*made, legal[-1]]):
            assert episode.state.history[-1] == (seen.seat, action)
    encoding, rules = Encoding(GAME), episode.state.rules
    assert picks <= encoding.most_picks(rules) == 58
    assert encoding.payoff_bounds(rules) == (0, 32)
