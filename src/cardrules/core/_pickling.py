"""Pickles a state as its deals and actions, so that nothing recurses down ``previous``."""

from collections.abc import Mapping
from typing import Any

from cardrules.cards import CardSet
from cardrules.core._action import Action
from cardrules.core._match import begin_deal, deal_after
from cardrules.core._moves import apply
from cardrules.core._options import Rules
from cardrules.core._registry import find_game
from cardrules.core._results import Result
from cardrules.core._setup import Start
from cardrules.core._state import State

_Deal = tuple[tuple[CardSet, ...], Mapping[str, Any], tuple[tuple[int, Action], ...]]


def deal_ends(state: State) -> list[State]:
    """Return the last state of each deal of the match, ending with *state*."""
    return [setup.earlier for setup in state._setup.match() if setup.earlier is not None] + [state]


def reduce_state(state: State) -> tuple[object, ...]:
    """Return what ``pickle`` needs to rebuild *state*."""
    ends = deal_ends(state)
    first = ends[0]._setup
    deals = [(end._setup.hands, dict(end._setup.fields), end.history) for end in ends]
    match = (first.game.name, first.rules, first.start, first.seed, first.first_ply, first.carried)
    return _restore, (*match, deals)


def _restore(
    name: str,
    rules: Rules,
    start: Start,
    seed: str,
    first_ply: int,
    carried: tuple[Result, ...],
    deals: list[_Deal],
) -> State:
    hands, fields, _ = deals[0]
    state = begin_deal(find_game(name), rules, start, seed, hands, fields, first_ply, None, carried)
    for number, (hands, fields, history) in enumerate(deals):
        if number:
            state = deal_after(state, hands, fields)
        for seat, action in history:
            state = apply(state, action, seat)
    return state
