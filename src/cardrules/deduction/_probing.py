"""Finds out by playing whether the base detective's one premise holds for a game."""

import functools

from cardrules.cards import Dice
from cardrules.core._action import Action
from cardrules.core._game import Game
from cardrules.core._match import new_game
from cardrules.core._play import apply, legal_actions
from cardrules.core._rules import Rules

_DEALS, _LONGEST_DEAL = 8, 200


@functools.lru_cache(maxsize=64)
def plays_only_dealt_cards(game: Game, rules: Rules) -> bool:
    """Say whether, in some random deals, no hand gains a card and actions name only cards held."""
    dice = Dice("", "probing")
    for seed in range(_DEALS):
        state = new_game(game.name, rules, seed=seed)
        for _ in range(_LONGEST_DEAL):
            if state.is_deal_over:
                break
            legal: tuple[Action, ...] = legal_actions(state)
            action = legal[dice.below(len(legal))]
            held, used = [hand.mask for hand in state.hands], action.mask
            if used & ~held[state.turn]:
                return False
            state = apply(state, action)
            if any(hand.mask & ~cards for hand, cards in zip(state.hands, held, strict=True)):
                return False
    return True
