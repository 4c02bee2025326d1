"""The computer's seats in ``cardrules play``."""

from cardrules.cards._dice import Dice
from cardrules.core._action import Action
from cardrules.core._moves import apply
from cardrules.core._view import View
from cardrules.engine import playouts, sample_state

_SAMPLES, _PLAYOUTS, _MOST_CANDIDATES = 6, 150, 25


def choose(seen: View) -> Action:
    """Return the action that does best in random finishes of deals that fit the view.

    It depends on nothing but the view, so a resumed match goes on as it would have.
    """
    assert seen.seat is not None
    actions = list(seen.legal_actions)
    if len(actions) == 1:
        return actions[0]
    dice = Dice(str(seen.ply), "computer")
    while len(actions) > _MOST_CANDIDATES:
        del actions[1 + dice.below(len(actions) - 1)]  # the first is pass, where there is one
    count = _PLAYOUTS // (_SAMPLES * len(actions))
    totals = dict.fromkeys(actions, 0.0)
    for sample in range(_SAMPLES):
        seed = f"{seen.ply}/{sample}"
        guess = sample_state(seen, seed)
        for action in actions:
            totals[action] += playouts(apply(guess, action, seen.seat), count, seed)[seen.seat]
    return max(actions, key=totals.__getitem__)
