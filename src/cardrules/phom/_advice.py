"""Help for a player of Phỏm: how to hold a hand, and how to lay it down."""

from cardrules.core import CardRulesError, stand_in
from cardrules.phom._actions import Action
from cardrules.phom._lay_down import best_line
from cardrules.phom._state import State
from cardrules.phom._view import View


def lay_down(state: State | View) -> tuple[Action, ...]:
    """Return the actions that finish this lay-down turn with the fewest points left in hand.

    They include lay-offs and the discard, and go ù where that can be done, ù tròn first.
    The choice uses only what ``state.turn`` can see, so that seat's view will do for *state*.
    """
    if not isinstance(state, State | View):
        raise TypeError(f"state must be a state or a view of Phỏm, not {type(state).__name__}")
    if not state.is_lay_down_turn:
        raise CardRulesError("this is not a lay-down turn: see state.is_lay_down_turn")
    if isinstance(state, View) and state.seat != state.turn:
        raise CardRulesError(f"seat {state.turn} is laying down, and this view is not its own")
    position: State = stand_in(state) if isinstance(state, View) else state
    hand = position.hands[position.turn]
    return best_line(position.turn, hand.mask, position._table).actions()
