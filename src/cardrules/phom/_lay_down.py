"""Finds the best way through a lay-down turn."""

from cardrules._errors import CardRulesError, wrong_type
from cardrules.core._moves import apply, legal_actions
from cardrules.phom._actions import Action, Discard
from cardrules.phom._hand import card_count
from cardrules.phom._state import State

_Line = tuple[int, int, tuple[Action, ...]]
"""What a way through the turn leaves, its length, and its actions."""

_LEFT_BY = {"u_tron": -2, "u": -1}


def lay_down(state: State) -> tuple[Action, ...]:
    """Return the actions that finish this lay-down turn with the fewest points left in hand.

    They include lay-offs and the discard, and go ù where that can be done, ù tròn first.
    The choice uses only what ``state.turn`` can see.
    """
    if not isinstance(state, State):
        raise wrong_type("state", "a state of Phỏm", state)
    if not state.is_lay_down_turn:
        raise CardRulesError("this is not a lay-down turn: see state.is_lay_down_turn")
    return _best_line(state, {})[2]


def _best_line(state: State, known: dict[object, _Line]) -> _Line:
    position = frozenset(state._board.melds)
    if position not in known:
        lines = (_line_from(state, action, known) for action in legal_actions(state))
        known[position] = min(lines, key=lambda line: line[:2])
    return known[position]


def _line_from(state: State, action: Action, known: dict[object, _Line]) -> _Line:
    after = apply(state, action)
    if isinstance(action, Discard):
        return card_count(after.hands[state.turn].mask), 1, (action,)
    if after.is_deal_over:
        return _LEFT_BY[after.hook_result().ending], 1, (action,)
    left, length, rest = _best_line(after, known)
    return left, length + 1, (action, *rest)
