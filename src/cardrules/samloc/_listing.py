"""Lists the plays in a hand, from its rank counts and in their documented order."""

from typing import Final, final

from cardrules.cards import FRENCH
from cardrules.cards.masks import (
    ACES,
    Mask,
    Small,
    holds_all,
    index_of,
    ranks_held,
    together,
    without,
    without_lowest,
)
from cardrules.core import move_of
from cardrules.melds.masks import in_a_row, subsets
from cardrules.samloc._actions import PLAYS
from cardrules.samloc._combinations import QUAD, STRAIGHT, Climbing, Combo, ladder
from cardrules.samloc._options import by_power, power

_PLAYS: Final = PLAYS  # compiled, a Final of this module is read without a lookup
_SETS: Final[list[tuple[Combo, ...] | None]] = [None] * (4 * 13 * 16)


def combo_of(cards: Mask) -> Combo:
    """Return the move of playing *cards*."""
    combo = move_of(_PLAYS.of(cards))
    assert isinstance(combo, Combo)
    return combo


def sets_at(hand: Mask, step: Small, size: Small) -> tuple[Combo, ...]:
    """Return the ways to take *size* cards at one *step* of the ladder, from the weakest up."""
    rank = step if step < 13 else step - 13
    suits = hand >> rank & ACES
    key = ((size - 1) * 13 + rank) * 16 + ((suits | suits >> 12 | suits >> 24 | suits >> 36) & 15)
    found = _SETS[key]
    if found is None:
        combos = [combo_of(mask) for mask in subsets(suits << rank, size)]
        found = tuple(sorted(combos, key=_top_down))
        _SETS[key] = found
    return found


def _top_down(combo: Combo) -> list[int]:
    return [power(card) for card in reversed(by_power(FRENCH.from_mask(combo.cards)))]


@final
class Listing:
    """Gathers in ``found`` the legal plays of a *hand* that contain the cards *owed*."""

    __slots__ = ("_climbing", "_hand", "_owed", "_to_beat", "found")

    def __init__(self, climbing: Climbing, hand: Mask, to_beat: Combo | None, owed: Mask) -> None:
        self._climbing: Final = climbing
        self._hand: Final = hand
        self._to_beat: Final = to_beat
        self._owed: Final = owed
        self.found: Final[list[Combo]] = []

    def add_all(self) -> None:
        """Add plays of every kind that could be legal."""
        to_beat = self._to_beat
        has_pairs = ranks_held(self._hand, 2) != 0
        if to_beat is None:
            for size in range(1, 4 if has_pairs else 2):
                self._add_sets(size, 0)
        elif to_beat.kind < QUAD:
            self._add_sets(to_beat.size, to_beat.top >> 2)
        may_chop = has_pairs and (to_beat is None or to_beat.invites_four_pairs())
        if may_chop:
            self._add_sets(4, 0)
        if to_beat is None:
            length: Small = 3
            while self._add_sequences(length, 1):
                length += 1
        elif to_beat.kind == STRAIGHT:
            self._add_sequences(to_beat.size, 1)
        if may_chop:
            self.add_pair_runs(3)
            self.add_pair_runs(4)

    def add_pair_runs(self, length: Small) -> None:
        """Add the runs of *length* pairs."""
        if self._climbing.pair_runs:
            self._add_sequences(length, 2)

    def _add_sets(self, size: Small, lowest_strength: Small) -> None:
        ranks = ranks_held(self._hand, size)
        strengths = (ranks >> 2 | (ranks & 3) << 11) >> lowest_strength << lowest_strength
        while strengths:
            for combo in sets_at(self._hand, index_of(strengths) + 2, size):
                self._offer(combo)
            strengths = without_lowest(strengths)

    def _add_sequences(self, length: Small, width: Small) -> bool:
        """Add the runs of *length* ranks with *width* cards of each. Say whether there are any."""
        from_ace = width == 1 and self._climbing.low_straights
        starts = in_a_row(ladder(ranks_held(self._hand, width), from_ace), length)
        remaining = starts
        while remaining:
            first = index_of(remaining)
            self._add_from_top(first + length - 1, first, width, 0)
            remaining = without_lowest(remaining)
        return starts != 0

    def _add_from_top(self, step: Small, first: Small, width: Small, chosen: Mask) -> None:
        for part in sets_at(self._hand, step, width):
            if step == first:
                self._offer(combo_of(together(chosen, part.cards)))
            else:
                self._add_from_top(step - 1, first, width, together(chosen, part.cards))

    def _offer(self, combo: Combo) -> None:
        climbing, to_beat = self._climbing, self._to_beat
        if (
            (to_beat is None or climbing.beats(combo, to_beat))
            and holds_all(combo.cards, self._owed)
            and climbing.may_leave(without(self._hand, combo.cards))
        ):
            self.found.append(combo)
