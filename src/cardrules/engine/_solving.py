"""Exact payoffs with every card open, by alpha-beta search on null windows."""

from typing import Any, Final, final

from cardrules._errors import CardRulesError
from cardrules.cards.masks import Mask, Small, bit
from cardrules.core import Move, Secrets
from cardrules.core._moving import advance
from cardrules.core._sight import points_at
from cardrules.core._table import Table
from cardrules.engine._endings import ACTION, TOO_LARGE, Ending, Work
from cardrules.kit._policy import policy_of
from cardrules.kit._tricks import Tricks

_MOST_KEPT: Final = 200_000
"""How many positions are remembered before all are forgotten, which bounds the memory."""
_DEEPEST: Final = 400


@final
class _Known:
    """Bounds on a position's payoff, and the place among its moves of the best so far."""

    def __init__(self) -> None:
        self.least: int | None = None
        self.most: int | None = None
        self.best: Small = -1


@final
class Solver:
    """Finds what ``turn`` gets if it and its partner play their best, and the rest against them."""

    def __init__(self, table: Table, limit: int) -> None:
        game, seat = table._terms.game, table.turn
        partner = (seat + table.players // 2) % table.players
        self._seat: Final = seat
        self._side: Final[Mask] = bit(seat) | bit(partner if game.has_pairs else seat)
        self._sign: Final = -1 if game.lowest_wins else 1
        self._policy: Final = policy_of(game)
        self._work: Final = Work(limit)
        self._known: Final[dict[object, _Known]] = {}
        self._ending: Ending | None = None

    def payoff_after(self, table: Table, secrets: Secrets, move: Move, guess: int) -> int:
        """Return the payoff once ``turn`` makes a *move*, closing in on it from a *guess*."""
        least: int | None = None
        most: int | None = None
        while least is None or least != most:
            aim = guess + 1 if guess == least else guess
            guess = self._after(table._copy(), secrets, move, aim, 0)
            if guess >= aim:
                least = guess
            else:
                most = guess
        return guess

    def _after(self, table: Table, secrets: Secrets, move: Move, aim: int, depth: Small) -> int:
        """Make a *move* in place, and any that are then forced, and return a bound on the payoff.

        It is a lower bound if it reaches *aim*, and else an upper one.
        """
        if depth > _DEEPEST:
            raise CardRulesError(f"{TOO_LARGE}: its deal can last over {_DEEPEST} more choices")
        moves: tuple[Any, ...] = (move,)
        while len(moves) == 1:
            self._work.do(ACTION)
            secrets = advance(table, secrets, table.turn, moves[0])
            if table.is_over:
                return self._sign * points_at(table, secrets)[self._seat]
            if (
                isinstance(table, Tricks)
                and (plain := self._plain(table, secrets, aim)) is not None
            ):
                return plain
            hand = table.hand(table.turn, secrets)
            moves = table._distinct_moves(hand)
        known = self._recall(table, secrets)
        if known.least is not None and known.least >= aim:
            return known.least
        if known.most is not None and known.most < aim:
            return known.most
        is_ours, best = self._side & bit(table.turn) != 0, 0
        first = known.best if 0 <= known.best < len(moves) else self._likeliest(table, hand, moves)
        for tried in range(len(moves)):
            at: Small = first if tried == 0 else tried - 1 if tried <= first else tried
            payoff = self._after(table._copy(), secrets, moves[at], aim, depth + 1)
            if tried == 0 or (payoff > best if is_ours else payoff < best):
                best = payoff
            if (payoff >= aim) == is_ours:
                known.best = at
                break
        if best >= aim:
            known.least = best
        else:
            known.most = best
        return best

    def _plain(self, table: Tricks, secrets: Secrets, aim: int) -> int | None:
        """Return such a bound in a plain ending. Bad points are for the others to take."""
        terms, ending = table.plain_ending(self._seat), self._ending
        if terms is None:
            return None
        so_far, last, point = terms
        if ending is None or ending.secrets is not secrets:
            takers = self._side if self._sign > 0 else ~self._side
            ending = self._ending = Ending(table, secrets, self._side, takers, last, self._work)
        left = int(ending.left(table))
        least = so_far if self._sign > 0 else -so_far - left
        return (
            least + int(ending.bound(table, max(0, min(aim * point - least, left + 1))))
        ) // point

    def _recall(self, table: Table, secrets: Secrets) -> _Known:
        """Return what is known of a position. One in mid-trick is seldom met by two ways."""
        if isinstance(table, Tricks) and table.led:
            return _Known()
        if len(self._known) >= _MOST_KEPT:
            self._known.clear()
        hands = tuple([int(table.hand(seat, secrets)) for seat in range(table.players)])
        return self._known.setdefault((table.turn, hands, table._key(secrets)), _Known())

    def _likeliest(self, table: Table, hand: Mask, moves: tuple[Any, ...]) -> Small:
        """Return the place of the move that stands for the choice of the rules of thumb."""
        choice = table._alike(self._policy.choose(table, table.turn, hand), hand)
        for at in range(len(moves)):
            if moves[at] is choice:
                return at
        return 0
