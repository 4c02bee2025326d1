"""Splits a hand into plays, and tells which of them nobody can beat."""

from typing import Final, final

from cardrules.cards import FRENCH
from cardrules.cards.masks import (
    EVERY_RANK,
    NO_CARDS,
    Mask,
    Small,
    bit,
    count,
    in_every_suit,
    index_of,
    lowest,
    ranks_held,
)
from cardrules.core._move import Move
from cardrules.melds.masks import in_a_row
from cardrules.samloc._combinations import (
    FOUR_PAIRS,
    QUAD,
    STRAIGHT,
    THREE_PAIRS,
    TWOS,
    cards_at,
    kind_of,
    ladder,
    powers,
    weakest,
)
from cardrules.samloc._listing import leads
from cardrules.samloc._play import SamLoc

# The burdens of plays were tuned by playing the rules of thumb against themselves.
_A_TWO: Final[Small] = -20
_A_QUAD: Final[Small] = -140
_THREE_PAIRS: Final[Small] = -160


def _set_burden(step: Small, size: Small) -> Small:
    height = step - 2  # from 0 for 3s to 11 for aces
    if size <= 2:
        return 100 // size - 100 * height * height // 121
    return -20 - 40 * height // 11 if size == 3 else _A_QUAD


def _straight_burden(top_step: Small, length: Small) -> Small:
    return 15 - 50 * (top_step - 4) // 9 - 8 * (length - 3)


def burden(hand: Mask, pair_runs: bool) -> Small:
    """Return how hard it is to be rid of a hand that is split in the best way.

    A low single is about 100, and a play that is likely to win the lead is below 0.
    """
    return _split(hand & ~TWOS, pair_runs, None) + _A_TWO * count(hand & TWOS)


def split(hand: Mask, pair_runs: bool) -> list[int]:
    """Return the plays that a hand is best split into, 2s apart, by their lowest cards."""
    plays: list[int] = []
    rest = hand & ~TWOS
    while rest:
        _split(rest, pair_runs, plays)
        rest = rest & ~plays[-1]
    return plays


def _split(hand: Mask, pair_runs: bool, plays: list[int] | None) -> Small:
    """Return the least burden of a hand with no 2, and add to *plays* one with its lowest rank."""
    if not hand:
        return 0
    steps = ladder(ranks_held(hand, 1), False)
    first = index_of(steps)
    best = hand & cards_at(first)
    least = _set_burden(first, count(best)) + _split(hand & ~best, pair_runs, None)
    run, top = weakest(best), first + 1
    while steps & bit(top):
        run = run | lowest(hand & cards_at(top))
        if top >= first + 2:
            rest = _split(hand & ~run, pair_runs, None)
            cost = _straight_burden(top, top - first + 1) + rest
            if cost < least:
                best, least = run, cost
        top += 1
    if pair_runs and in_a_row(ladder(ranks_held(hand, 2), False), 3) & bit(first):
        run = _three_pairs_from(hand, first)
        cost = _THREE_PAIRS + _split(hand & ~run, pair_runs, None)
        if cost < least:
            best, least = run, cost
    if plays is not None:
        plays.append(best)
    return least


def _three_pairs_from(hand: Mask, first: Small) -> Mask:
    run = NO_CARDS
    for at in range(6):
        run = run | lowest(hand & cards_at(first + at // 2) & ~run)
    return run


@final
class Rivals:
    """What the other seats could hold, for all that a *seat* with some *hand* knows."""

    def __init__(self, table: SamLoc, seat: Small, hand: Mask) -> None:
        most: Small = 0
        for other in range(table.players):
            if other != seat:
                most = max(most, table.hand_size(other))
        self._cards: Final = FRENCH.mask & ~(hand | table.gone)
        self._most: Final = most
        self._climbing: Final = table.climbing

    def could_beat(self, play: Move) -> bool:
        """Say whether any hand that they could hold beats a *play*."""
        if kind_of(play) == STRAIGHT:
            return self._could_top(play, STRAIGHT, play._size, 1)
        if kind_of(play) < QUAD and self._could_top(play, kind_of(play), 1, play._size):
            return True
        return self._could_top(play, QUAD, 1, 4) or (
            self._climbing.pair_runs
            and (
                self._could_top(play, THREE_PAIRS, 3, 2) or self._could_top(play, FOUR_PAIRS, 4, 2)
            )
        )

    def _could_top(self, play: Move, kind: Small, length: Small, width: Small) -> bool:
        """Say whether *length* ranks in a row, with *width* cards of each, could beat a *play*."""
        tops = ranks_held(self._cards, width)
        if length > 1:
            steps = ladder(tops, width == 1 and self._climbing.low_straights)
            tops = in_a_row(steps, length) << length - 1
        top_cards = self._cards & in_every_suit((tops | tops >> 13) & EVERY_RANK)
        needed = self._climbing.top_to_beat(kind, play)
        return length * width <= self._most and powers(top_cards) >> needed != 0

    def sure_lead(self, hand: Mask) -> Move | None:
        """Return a lead from which the *hand* goes out and wins unbeaten, if it has one."""
        plays: list[Move] = leads(self._climbing, hand)
        for play in reversed(plays):
            rest = hand & ~play.mask
            if not rest:
                return None if self._climbing.loses_with(hand) else play
            if (
                self._climbing.may_leave(rest)
                and not self.could_beat(play)
                and self.sure_lead(rest)
            ):
                return play
        return None
