"""Exact payoffs with every card open, by alpha-beta search on null windows."""

from typing import Any, Final

from cardrules._errors import CardRulesError
from cardrules.cards.masks import Mask, Small, bit
from cardrules.core import Move, Secrets, Table, advance
from cardrules.core._sight import points_at
from cardrules.engine._endings import ACTION, TOO_LARGE, Ending, Work
from cardrules.kit._policy import policy_of
from cardrules.kit._tricks import Tricks

_MOST_KEPT: Final = 200_000
"""How many positions are remembered before all are forgotten, which bounds the memory."""
_DEEPEST: Final = 400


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
        self._known: Final[dict[object, tuple[int | None, int | None]]] = {}
        self._ending: Ending | None = None

    def payoff_after(self, table: Table, secrets: Secrets, move: Move, guess: int) -> int:
        """Return the payoff once ``turn`` makes a *move*, closing in on it from a *guess*."""
        least: int | None = None
        most: int | None = None
        while least is None or least != most:
            aim = guess + 1 if guess == least else guess
            guess = self._after(table._copy(), secrets, move, aim, 0)
            least, most = (guess, most) if guess >= aim else (least, guess)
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
            if isinstance(table, Tricks) and (terms := table.plain_ending(self._seat)):
                return self._plain(table, secrets, terms, aim)
            hand = table.hand(table.turn, secrets)
            moves = table._distinct_moves(hand)
        key: object = None  # a position in mid-trick is seldom met by two ways
        if not (isinstance(table, Tricks) and table.led):
            key = table.turn, tuple(table._hands(secrets)), table._key(secrets)
        least, most = self._known.get(key, (None, None))
        if least is not None and least >= aim:
            return least
        if most is not None and most < aim:
            return most
        is_ours, payoffs = self._side & bit(table.turn) != 0, []
        first = table._alike(self._policy.choose(table, table.turn, hand), hand)
        for each in [m for m in moves if m is first] + [m for m in moves if m is not first]:
            payoffs.append(self._after(table._copy(), secrets, each, aim, depth + 1))
            if (payoffs[-1] >= aim) == is_ours:
                break
        best = max(payoffs) if is_ours else min(payoffs)
        if key is not None:
            if len(self._known) >= _MOST_KEPT:
                self._known.clear()
            self._known[key] = (best, most) if best >= aim else (least, best)
        return best

    def _plain(self, table: Tricks, secrets: Secrets, terms: tuple[int, int, int], aim: int) -> int:
        """Return such a bound in a plain ending. Bad points are for the others to take."""
        (so_far, last, point), ending = terms, self._ending
        if ending is None or ending.secrets is not secrets:
            takers = self._side if self._sign > 0 else ~self._side
            ending = self._ending = Ending(table, secrets, self._side, takers, last, self._work)
        left = int(ending.left(table))
        least = so_far if self._sign > 0 else -so_far - left
        needed = max(0, min(aim * point - least, left + 1))
        return (least + int(ending.bound(table, left, needed))) // point
