"""Deals to measure, here and in OpenSpiel."""

import random
from collections.abc import Sequence
from typing import Any

import cardrules
from cardrules import State, apply, legal_actions

SPIEL_HEARTS = "hearts(pass_cards=False)"


def fresh_deal(game: str, seed: int) -> State:
    """Return a deal ready for its first move; in Hearts, one with no pass."""
    fields: dict[str, Any] = {"after_pass": True} if game == "hearts" else {}
    return cardrules.new_game(game, seed=seed, **fields)


def random_line(state: State, seed: int) -> list[int]:
    """Return where a deal's random actions stand among the legal ones.

    Nobody calls sâm, which at random would end nearly every deal within a few moves.
    """
    rng, line, sam = random.Random(seed), [], cardrules.samloc.Sam()
    while not state.is_deal_over:
        legal = legal_actions(state)
        line.append(0 if sam in legal else rng.randrange(len(legal)))
        state = apply(state, legal[line[-1]])
    return line


def play(state: State, line: Sequence[int]) -> State:
    """Return the state at the end of a line."""
    for at in line:
        state = apply(state, legal_actions(state)[at])
    return state


def spiel_deal(game: Any, rng: random.Random) -> Any:
    """Return a state of an OpenSpiel game after its opening chance nodes."""
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state
