"""Ways to make games for tests."""

import random
import re

import attrs
from hypothesis import strategies as st

import cardrules
from cardrules import CardRulesError, apply, legal_actions
from cardrules.core._registry import find_game
from cardrules.kit._options import usual_values

GAMES = tuple(find_game(name).name for name in ("hearts", "terceti", "phom", "samloc"))
"""They are loaded here, so that no test's own copy of the registry is the first to have them."""
CARD = re.compile(r"\b(?:[2-9TJQKA][CDHS]|\d+[oceb])\b")
_RARE = ("eat", "declare", "ask", "layoff", "meld")


def rules_of(game, **options):
    return attrs.evolve(find_game(game).presets["default"], **options)


@st.composite
def any_rules(draw, game):
    """Rules with any mix of the values that tables commonly play."""
    usual = usual_values(rules_of(game))
    options = {name: draw(st.sampled_from(values)) for name, values in usual.items()}
    try:
        return rules_of(game, **options)
    except CardRulesError:
        return rules_of(game)


def lively_choice(state, rng):
    """A seat and its action, at random, but leaning towards calls, eats and long deals."""
    seat = rng.choice([seat for seat in range(len(state.hands)) if legal_actions(state, seat)])
    legal = legal_actions(state, seat)
    if len(legal) < 30:
        rare = [action for action in legal if str(action).startswith(_RARE)]
        if rare and rng.random() < 0.8:
            return seat, rng.choice(rare)
        if str(legal[-1]) == "sam" and rng.random() < 0.9:
            return seat, legal[0]
    return seat, rng.choice(legal)


def walk(state, seed, deals=1):
    """Every state of a random game from here, to the end of so many deals."""
    rng, states = random.Random(seed), [state]
    while not state.is_over and not (state.is_deal_over and len(state.results) >= deals):
        seat, action = lively_choice(state, rng)
        state = apply(state, action, seat)
        states.append(state)
    return states


def random_states(game, seed, rules="default", deals=1):
    return walk(cardrules.new_game(game, rules, seed=seed), seed, deals)


@st.composite
def games(draw, game, deals=2):
    """The states of a random game under any rules."""
    return random_states(game, draw(st.integers(0, 10**6)), draw(any_rules(game)), deals)
