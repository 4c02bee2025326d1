"""Lists the plays open to a hand, from its rank counts and in their documented order."""

from typing import Any, Final, final

from cardrules._native import i64, mypyc_attr
from cardrules.cards._bits import ACES, lowest, ranks_held
from cardrules.core._action import Action
from cardrules.core._actions import PASS
from cardrules.melds._masks import in_a_row, subsets
from cardrules.samloc._actions import PLAYS
from cardrules.samloc._combinations import QUAD, STRAIGHT, Combo, ladder
from cardrules.samloc._hands import Hands
from cardrules.samloc._options import by_power, power

_PLAYS: Final = PLAYS  # compiled, a Final of this module is read without a lookup
_PASS: Final[object] = PASS
_ONLY_PASS: Final[tuple[Any, ...]] = (PASS,)
_NOTHING: Final[tuple[Any, ...]] = ()
_SETS: Final[list[tuple[Combo, ...] | None]] = [None] * (4 * 13 * 16)


def _combo(cards: int) -> Combo:
    action: Action = _PLAYS.of(cards)
    combo: Combo = action._ready
    return combo


def _sets(hand: i64, lane_bit: i64, size: i64) -> tuple[Combo, ...]:
    """Return the ways to take *size* cards of one rank from a hand, from the weakest up."""
    suits = hand >> lane_bit & ACES
    key = ((size - 1) * 13 + lane_bit) * 16 + (
        (suits | suits >> 12 | suits >> 24 | suits >> 36) & 15
    )
    found = _SETS[key]
    if found is None:
        combos = [_combo(mask) for mask in subsets(suits << lane_bit, size)]
        found = tuple(sorted(combos, key=_top_down))
        _SETS[key] = found
    return found


def _top_down(combo: Combo) -> list[int]:
    return [power(card) for card in reversed(by_power(combo.public().cards))]


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Plays:
    """Gathers the plays of one hand that beat ``table``, if there is one."""

    __slots__ = ("_found", "_hand", "_hands", "_is_opening", "_may_pass", "_table")

    def __init__(
        self, hands: Hands, hand: i64, table: Combo | None, is_opening: bool, may_pass: bool
    ) -> None:
        self._hands: Final = hands
        self._hand: Final = hand
        self._table: Final = table
        self._is_opening: Final = is_opening
        self._may_pass: Final = may_pass
        self._found: list[Any] | None = None  # most turns find nothing, and so make no list

    def listed(self) -> tuple[Any, ...]:
        """Return the plays added, after ``pass`` if that is open."""
        if self._found is None:
            return _ONLY_PASS if self._may_pass else _NOTHING
        return tuple(self._found)

    def add_all(self) -> None:
        """Add plays of every kind that could be legal."""
        table = self._table
        has_pairs = ranks_held(self._hand, 2) != 0
        if table is None:
            for size in range(1, 4 if has_pairs else 2):
                self._add_sets(size, 0)
        elif table.kind < QUAD:
            self._add_sets(table.size, table.top >> 2)
        may_chop = has_pairs and (table is None or table.invites_four_pairs())
        if may_chop:
            self._add_sets(4, 0)
        if table is None:
            length: i64 = 3
            while self._add_sequences(length, 1):
                length += 1
        elif table.kind == STRAIGHT:
            self._add_sequences(table.size, 1)
        if may_chop:
            self.add_pair_runs(3)
            self.add_pair_runs(4)

    def add_pair_runs(self, length: i64) -> None:
        """Add the runs of *length* pairs."""
        if self._hands.climbing.pair_runs:
            self._add_sequences(length, 2)

    def _add_sets(self, size: i64, lowest_strength: i64) -> None:
        ranks = ranks_held(self._hand, size)
        climbing = (ranks >> 2 | (ranks & 3) << 11) >> lowest_strength << lowest_strength
        while climbing:
            strength = lowest(climbing)
            for combo in _sets(self._hand, strength + 2 if strength < 11 else strength - 11, size):
                self._offer(combo)
            climbing &= climbing - 1

    def _add_sequences(self, length: i64, width: i64) -> bool:
        """Add the runs of *length* ranks with *width* cards of each. Say whether there are any."""
        from_ace = width == 1 and self._hands.climbing.low_straights
        starts = in_a_row(ladder(ranks_held(self._hand, width), from_ace), length)
        remaining = starts
        while remaining:
            first = lowest(remaining)
            self._add_from_top(first + length - 1, first, width, 0)
            remaining &= remaining - 1
        return starts != 0

    def _add_from_top(self, step: i64, first: i64, width: i64, chosen: i64) -> None:
        for part in _sets(self._hand, step % 13, width):
            if step == first:
                self._offer(_combo(chosen | part.cards))
            else:
                self._add_from_top(step - 1, first, width, chosen | part.cards)

    def _offer(self, combo: Combo) -> None:
        hands, table = self._hands, self._table
        if table is not None and not hands.climbing.beats(combo, table):
            return
        if hands.bars(self._hand, combo.cards, self._is_opening) is not None:
            return
        if self._found is not None:
            self._found.append(combo.action)
        else:
            self._found = [_PASS, combo.action] if self._may_pass else [combo.action]
