"""What each action is worth with every card open."""

from typing import Any, SupportsIndex, TypeVar

from cardrules._checks import integer
from cardrules._native import warn_if_slow
from cardrules.core._play import HasActions, legal_actions
from cardrules.core._turns import checked_state
from cardrules.engine._solving import Solver

_A = TypeVar("_A")


def solve(state: HasActions[_A], *, limit: SupportsIndex = 3_000_000) -> dict[_A, int]:
    """Map each legal action of ``turn`` to that seat's exact payoff for the deal.

    All hands and the stock are open. The seat and its partner play their best, and all the others
    play against them, each when it is its ``turn``. A search that tries more than *limit*
    actions raises :class:`~cardrules.CardRulesError`; 32 cards of a plain ending of tricks count as
    one. Memory stays bounded whatever the limit.
    """
    start: Any = checked_state(state)
    table, most = start._table, integer("limit", limit, 1)
    if table.is_over:
        return dict.fromkeys(legal_actions(state), start.payoffs[table.turn])
    warn_if_slow()
    solver = Solver(table, most)
    payoffs, payoff = {}, 0
    for move in table._distinct_moves(start._hand):
        payoff = payoffs[move] = solver.payoff_after(table, start._secrets, move, payoff)
    return {action: payoffs[table._alike(action, start._hand)] for action in legal_actions(state)}


def distinct_actions(state: HasActions[_A]) -> tuple[_A, ...]:
    """Return the legal actions of ``turn``, less those that are plainly as good as another.

    Of touching cards of equal worth, say, it keeps the lowest. It goes only by what that seat
    knows, and never loses a value that :func:`solve` would find.
    """
    start = checked_state(state)
    table = start._table
    return legal_actions(state) if table.is_over else table._distinct_moves(start._hand)
