"""Exact payoffs with every card open, by alpha-beta search on null windows."""

from typing import Any, Final, final

from cardrules._errors import CardRulesError
from cardrules._native import let_others_in
from cardrules.cards.masks import Mask, Small, bit
from cardrules.core import Move, Secrets
from cardrules.core._moving import advance
from cardrules.core._sight import points_at
from cardrules.core._table import Table, payoffs_for
from cardrules.kit._policy import Policy

_MOST_KEPT: Final = 500_000
"""How many positions are remembered before all are forgotten, which bounds the memory."""
_DEEPEST: Final = 300


class TooLarge(CardRulesError):
    """A position that cannot be solved within the limit of work."""


@final
class _Known:
    """Bounds on a position's payoff, and the place among its moves of the best so far."""

    def __init__(self) -> None:
        self.least: int | None = None
        self.most: int | None = None
        self.best: Small = -1


@final
class Solver:
    """Finds what a *seat* gets if it and its partner play their best, and the rest against them.

    It makes at most *limit* moves in all, trying first those of the rules of thumb.
    """

    def __init__(self, table: Table, seat: Small, policy: Policy, limit: int) -> None:
        partner = (seat + table.players // 2) % table.players
        self._seat: Final = seat
        self._side: Final[Mask] = bit(seat) | bit(partner if table._terms.game.has_pairs else seat)
        self._sign: Final = payoffs_for(table, (1,))[0]
        self._policy: Final = policy
        self._limit: Final = limit
        self._known: Final[dict[object, _Known]] = {}
        self._moves = 0

    def payoff_after(self, table: Table, secrets: Secrets, move: Move, guess: int) -> int:
        """Return the payoff once ``turn`` makes a *move*, closing in on it from a *guess*."""
        least: int | None = None
        most: int | None = None
        while least is None or least != most:
            aim = guess + 1 if guess == least else guess
            guess = self._after(table, secrets, move, aim, 0)
            if guess >= aim:
                least = guess
            else:
                most = guess
        return guess

    def _after(self, table: Table, secrets: Secrets, move: Move, aim: int, depth: Small) -> int:
        """Return a bound on the payoff: a lower one if it reaches *aim*, and else an upper one."""
        self._moves += 1
        if self._moves > self._limit or depth > _DEEPEST:
            raise TooLarge(self._why_too_large(depth))
        if not self._moves & 1023:
            let_others_in()
        after = table._copy()
        secrets = advance(after, secrets, table.turn, move)
        if after.is_over:
            return self._sign * points_at(after, secrets)[self._seat]
        key = after._outlook(self._seat, secrets)
        if key is None:
            return self._best(after, secrets, None, aim, depth)
        known = self._known.get(key)
        if known is None:
            if len(self._known) >= _MOST_KEPT:
                self._known.clear()
            known = self._known[key] = _Known()
            known.least, known.most = after._payoff_bounds(self._seat)
        if known.least is not None and known.least >= aim:
            return known.least
        if known.most is not None and known.most < aim:
            return known.most
        payoff = self._best(after, secrets, known, aim, depth)
        if payoff >= aim:
            known.least = payoff
        else:
            known.most = payoff
        return payoff

    def _best(
        self, table: Table, secrets: Secrets, known: _Known | None, aim: int, depth: Small
    ) -> int:
        hand, is_ours = table.hand(table.turn, secrets), self._side & bit(table.turn) != 0
        moves = table._distinct_moves(hand)
        first: Small = -1 if known is None or known.best >= len(moves) else known.best
        if first < 0:
            first = self._likeliest(table, hand, moves)
        best = 0
        for tried in range(len(moves)):
            at: Small = first if tried == 0 else tried - 1 if tried <= first else tried
            payoff = self._after(table, secrets, moves[at], aim, depth + 1)
            if tried == 0 or (payoff > best if is_ours else payoff < best):
                best = payoff
            if (payoff >= aim) == is_ours:
                if known is not None:
                    known.best = at
                break
        return best

    def _likeliest(self, table: Table, hand: Mask, moves: tuple[Any, ...]) -> Small:
        """Return the place of the move that stands for the choice of the rules of thumb."""
        if len(moves) > 1:
            choice = table._alike(self._policy.choose(table, table.turn, hand), hand)
            for at in range(len(moves)):
                if moves[at] is choice:
                    return at
        return 0

    def _why_too_large(self, depth: Small) -> str:
        if depth > _DEEPEST:
            return f"the position is too large to solve: its deal can last over {_DEEPEST} actions"
        return (
            f"the position is too large to solve in {self._limit:,} moves: "
            "give solve a higher limit, or a position with fewer cards"
        )
