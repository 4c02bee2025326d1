"""Lists the plays in a hand, from its rank counts and in their documented order."""

from typing import Any, Final

from cardrules.cards import bit
from cardrules.cards.masks import ACES, NO_CARDS, Mask, Small, index_of, ranks_held, without_lowest
from cardrules.core import PASS, Move
from cardrules.melds.masks import in_a_row, subsets
from cardrules.samloc import _combinations as kinds
from cardrules.samloc._actions import PLAYS
from cardrules.samloc._combinations import Climbing, kind_of, ladder, powers, top_of
from cardrules.samloc._options import LOW_TO_HIGH

_PLAYS: Final = PLAYS  # compiled, a Final of this module is read without a lookup
_PASS: Final[Any] = PASS
ONLY_PASS: Final[tuple[Any, ...]] = (PASS,)
_SINGLES: Final[list[Any]] = [PLAYS.of(card.mask) for card in LOW_TO_HIGH]
_THREES: Final[list[Any]] = [None] * (52 * 16)
_SETS: Final[list[list[Move] | None]] = [None] * (4 * 13 * 16)


def play_of(cards: Mask) -> Move:
    """Return the play of some *cards*."""
    play: Move = _PLAYS.of(cards)
    return play


def leads(climbing: Climbing, hand: Mask) -> list[Any]:
    """Return every combination in a *hand*."""
    found = _with_singles([], powers(hand))
    size: Small = 2
    while size <= 4 and ranks_held(hand, size):
        _add_sets(found, hand, size, 0)
        size += 1
    steps = ladder(ranks_held(hand, 1), climbing.low_straights)
    length: Small = 3
    while starts := in_a_row(steps, length):
        _add_runs(found, hand, starts, length, 1, 0)
        length += 1
    _add_pair_runs(found, climbing, hand, 3, 0)
    _add_pair_runs(found, climbing, hand, 4, 0)
    return found


def lead_sizes(climbing: Climbing, hand: Mask) -> Mask:
    """Return a bit for each size above 1 that the combinations in a *hand* have."""
    sizes = NO_CARDS
    size: Small = 2
    while size <= 4 and ranks_held(hand, size):
        sizes, size = sizes | bit(size), size + 1
    steps, size = ladder(ranks_held(hand, 1), climbing.low_straights), 3
    while in_a_row(steps, size):
        sizes, size = sizes | bit(size), size + 1
    pairs, size = ladder(ranks_held(hand, 2), False), 3
    while size <= 4 and climbing.pair_runs and in_a_row(pairs, size):
        sizes, size = sizes | bit(2 * size), size + 1
    return sizes


def leads_of(climbing: Climbing, hand: Mask, size: Small) -> list[Any]:
    """Return the combinations in a *hand* that have a *size* above 1."""
    found: list[Any] = []
    if size <= 4:
        _add_sets(found, hand, size, 0)
    if size >= 3:
        starts = in_a_row(ladder(ranks_held(hand, 1), climbing.low_straights), size)
        _add_runs(found, hand, starts, size, 1, 0)
    if size == 6 or size == 8:
        _add_pair_runs(found, climbing, hand, size >> 1, 0)
    return found


def answers(climbing: Climbing, hand: Mask, play: Move) -> list[Any]:
    """Return the combinations in a *hand* that beat a *play*."""
    top = climbing.top_to_beat(kind_of(play), play)
    found = _with_singles([], powers(hand) >> top << top) if kind_of(play) == kinds.SINGLE else []
    if kinds.SINGLE < kind_of(play) < kinds.QUAD:
        _add_sets(found, hand, play._size, top)
    elif kind_of(play) == kinds.STRAIGHT:
        starts = in_a_row(ladder(ranks_held(hand, 1), climbing.low_straights), play._size)
        _add_runs(found, hand, starts, play._size, 1, top)
    if kinds.invites_four_pairs(play):
        _add_sets(found, hand, 4, climbing.top_to_beat(kinds.QUAD, play))
        _add_pair_runs(found, climbing, hand, 3, climbing.top_to_beat(kinds.THREE_PAIRS, play))
        _add_pair_runs(found, climbing, hand, 4, climbing.top_to_beat(kinds.FOUR_PAIRS, play))
    return found


def free_chops(climbing: Climbing, hand: Mask, play: Move) -> list[Any]:
    """Return the four pairs in a *hand* that beat a *play*."""
    found: list[Any] = []
    _add_pair_runs(found, climbing, hand, 4, climbing.top_to_beat(kinds.FOUR_PAIRS, play))
    return found


def _with_singles(found: list[Any], cards: Mask) -> list[Any]:
    """Add the singles of some *cards*, each at the bit of its power."""
    while cards:
        found.append(_SINGLES[index_of(cards)])
        cards = without_lowest(cards)
    return found


# Each of the rest lists only plays whose top card has a power of at least *top*.


def pass_or_single(hand: Mask, top: Small) -> tuple[Any, ...]:
    """Return a pass and the singles. Most moves are these, so short ones are made with no list."""
    cards = powers(hand) >> top << top
    if not cards:
        return ONLY_PASS
    first, cards = _SINGLES[index_of(cards)], without_lowest(cards)
    if not cards:
        return _PASS, first
    second, cards = _SINGLES[index_of(cards)], without_lowest(cards)
    if not cards:
        return _PASS, first, second
    third, cards = _SINGLES[index_of(cards)], without_lowest(cards)
    if not cards:
        return _PASS, first, second, third
    return tuple(_with_singles([_PASS, first, second, third], cards))


def _add_sets(found: list[Any], hand: Mask, size: Small, top: Small) -> None:
    ranks = ranks_held(hand, size)
    steps = (ranks | ranks << 13) & 0x7FFC  # from the 3 up to the 2
    while steps:
        for play in _sets_at(hand, index_of(steps), size):
            if top_of(play) >= top:
                found.append(play)
        steps = without_lowest(steps)


def _add_pair_runs(
    found: list[Any], climbing: Climbing, hand: Mask, length: Small, top: Small
) -> None:
    starts = in_a_row(ladder(ranks_held(hand, 2), False), length)
    if starts and climbing.pair_runs:
        _add_runs(found, hand, starts, length, 2, top)


def _add_runs(
    found: list[Any], hand: Mask, starts: Mask, length: Small, width: Small, top: Small
) -> None:
    """Add the runs from some *starts*, of *length* ranks with *width* cards of each."""
    while starts:
        first = index_of(starts)
        if length * width == 3:
            _add_threes(found, hand, first, top)
        else:
            _add_downward(found, hand, first + length - 1, first, width, top, NO_CARDS)
        starts = without_lowest(starts)


def _add_threes(found: list[Any], hand: Mask, first: Small, top: Small) -> None:
    """Add straights of three, which are most of all runs, from a table of their own."""
    middles, lows = _sets_at(hand, first + 1, 1), _sets_at(hand, first, 1)
    for high in _sets_at(hand, first + 2, 1):
        if top_of(high) >= top:
            for middle in middles:
                for low in lows:
                    key = top_of(high) << 4 | (top_of(middle) & 3) << 2 | top_of(low) & 3
                    play = _THREES[key]
                    if play is None:
                        play = _PLAYS.of(high.mask | middle.mask | low.mask)
                        _THREES[key] = play
                    found.append(play)


def _add_downward(
    found: list[Any], hand: Mask, step: Small, first: Small, width: Small, top: Small, run: Mask
) -> None:
    """Add each way to carry a *run* on, from a *step* of the ladder down to its *first*."""
    for part in _sets_at(hand, step, width):
        if step == first:
            found.append(_PLAYS.of(run | part.mask))
        elif top_of(part) >= top:
            _add_downward(found, hand, step - 1, first, width, 0, run | part.mask)


def _sets_at(hand: Mask, step: Small, size: Small) -> list[Move]:
    """Return the ways to take *size* cards at one *step* of the ladder, from the weakest up."""
    rank = step % 13
    suits = hand >> rank & ACES
    key = ((size - 1) * 13 + rank) * 16 + ((suits | suits >> 12 | suits >> 24 | suits >> 36) & 15)
    found = _SETS[key]
    if found is None:
        found = [play_of(mask) for mask in sorted(subsets(suits << rank, size), key=powers)]
        _SETS[key] = found
    return found
