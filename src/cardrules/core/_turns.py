"""Takes an action by any seat at any moment of a match, or says why not."""

from typing import Any, Final

from cardrules._checks import integer
from cardrules._errors import NotationError, wrong_type
from cardrules.cards.masks import Mask, Small
from cardrules.core import _refusals as refuse
from cardrules.core._action import DEAL, Deal, Hidden
from cardrules.core._dealing import deal_after
from cardrules.core._move import Move
from cardrules.core._moving import refusal
from cardrules.core._refusals import IllegalAction, Violation
from cardrules.core._sight import NO_SETUP, Sight, hand_of, state_after, winners_of
from cardrules.core._table import SPECTATOR, legal_moves
from cardrules.core._values import Turn

_TURN: Final[object] = Turn.TURN
_ONLY_DEAL: Final[tuple[Any, ...]] = (DEAL,)


def checked_state(state: Any) -> Sight:
    """Return *state* if it is one."""
    try:
        sight: Sight = state  # compiled, this checks its class, and isinstance would again
        if sight._setup is not NO_SETUP:
            return sight
    except (TypeError, AttributeError):
        pass
    raise wrong_type("state", "a game's state", state)


def checked_seat(sight: Sight, seat: object) -> Small:
    """Return *seat* if the table has it, or -1 for ``None``, a spectator."""
    if seat is None:
        return SPECTATOR
    return integer("seat", seat, 0, sight._table.players - 1)


def actions_open(given: object, seat: object) -> tuple[Any, ...]:
    """Do the work of ``legal_actions``."""
    state = checked_state(given)
    table = state._table
    if seat is _TURN and not (table.is_over or table._terms.is_plain):
        state._listed = legal_moves(table, table.turn, state._hand)
        return state._listed
    actor = table.turn if seat is _TURN else checked_seat(state, seat)
    return () if actor == SPECTATOR else actions_of(state, actor, hand_of(state, actor))


def actions_of(sight: Sight, seat: Small, hand: Mask) -> tuple[Any, ...]:
    """Return the actions of a *seat* that holds this *hand*."""
    if sight._table.is_over:
        return () if winners_of(sight) else _ONLY_DEAL
    return legal_moves(sight._table, seat, hand)


def take(given: object, action: Any, seat: object) -> Any:
    """Do the work of ``apply``."""
    state = checked_state(given)
    table = state._table
    for listed in state._listed:
        if listed is action and seat is _TURN:
            return state_after(state, table.turn, listed)
    move = action if isinstance(action, Move) else read_move(state, action)
    if seat is _TURN and not table.is_over:
        violation = refusal(table, table.turn, state._hand, move)
    else:
        violation = why_not_by(state, seat, move)
    if violation is not None:
        raise IllegalAction(violation)
    if table.is_over:
        return deal_after(state, None, {}, None)
    return state_after(state, table.turn if seat is _TURN else checked_seat(state, seat), move)


def read_move(sight: Sight, action: object) -> Move:
    """Return an action, or what its text stands for here."""
    if isinstance(action, Move):
        return action
    if not isinstance(action, str):
        raise wrong_type("action", "an action or its text", action)
    table = sight._table
    return table._resolve(face_up(table._terms.game.notation.read_action(action)))


def face_up(action: Any) -> Any:
    """Return *action* unless it has an unknown card."""
    if isinstance(action, Hidden):
        raise NotationError("an unknown card (??) is allowed only in a record")
    return action


def why_not_by(state: Sight, seat: object, move: Move) -> Violation | None:
    """Return the rule that a move breaks in a state, by a seat that may not exist."""
    if seat is None:
        return refuse.SPECTATOR()
    players: int = state._table.players
    actor: int = state._table.turn if seat is _TURN else integer("seat", seat)
    if not 0 <= actor < players:
        return refuse.NO_SUCH_SEAT(last=players - 1)
    return why_not_now(state, actor, hand_of(state, actor), move)


def why_not_now(sight: Sight, seat: Small, hand: Mask, move: Move) -> Violation | None:
    """Return the rule that a move breaks, by a *seat* that holds this *hand*."""
    if not sight._table.is_over:
        return refusal(sight._table, seat, hand, move)
    if winners_of(sight):
        return refuse.MATCH_OVER()
    return None if isinstance(move, Deal) else refuse.DEAL_OVER()
