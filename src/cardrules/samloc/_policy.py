"""The rules of thumb of Sâm lốc. They are given only the table and the acting seat's hand."""

from typing import Final

from cardrules.cards import FRENCH, masks
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, count, index_of, lowest, ranks_held
from cardrules.core import PASS, Move
from cardrules.kit import _policy
from cardrules.melds.masks import in_a_row
from cardrules.samloc import _combinations as kinds
from cardrules.samloc._actions import INSTANT_WIN, SAM
from cardrules.samloc._combinations import TWOS, kind_of, powers, strongest, weakest
from cardrules.samloc._listing import leads, play_of
from cardrules.samloc._play import SamLoc
from cardrules.samloc._scoring import NOBODY

_PASS: Final[Move] = PASS
_DECISIVE: Final[Small] = 5000  # more than any hand's burden
_MOST_WEIGHED: Final = 5

# The burdens of plays were tuned by playing the rules of thumb against themselves.
_A_TWO: Final[Small] = -20
_A_QUAD: Final[Small] = -140
_THREE_PAIRS: Final[Small] = -160


class Policy(_policy.Policy):
    """Keeps its combinations whole, leads long and low, and guards against báo 1."""

    def choose(self, table: SamLoc, seat: Small, hand: Mask) -> Move:
        if table.instant_winner != NOBODY:
            return INSTANT_WIN
        if table.awaited:
            return _PASS if Rivals(table, seat, hand).sure_lead(hand) is None else SAM
        if table.to_beat is None:
            return _lead(table, seat, hand)
        return _answer(table, seat, hand)

    def candidates(self, table: SamLoc, seat: Small, hand: Mask) -> list[Move]:
        if table.instant_winner != NOBODY:
            return []
        if table.awaited:
            return [_PASS, SAM] if _burden(table, hand) <= 0 else []
        plays = _best_few(table, seat, hand)
        return [_PASS, *plays] if table.to_beat is not None and seat == table.turn else plays

    def caution(self, table: SamLoc) -> float:
        return 1.0


def _other_sizes(table: SamLoc, seat: Small) -> Mask:
    """Return a bit for the size of each hand but that of *seat*. The lowest is the smallest."""
    sizes = NO_CARDS
    for other in range(table.players):
        sizes |= NO_CARDS if other == seat else bit(table.hand_size(other))
    return sizes


def _left_by(table: SamLoc, hand: Mask, play: Move) -> Small:
    """Return the burden after a play. Where going out on 2s loses, none is worse than 2s alone."""
    rest = hand & ~play.mask
    if table.climbing.loses_with(rest or hand):
        return _DECISIVE - count(rest)
    return _burden(table, rest) if rest else -_DECISIVE


def _lightest(table: SamLoc, hand: Mask, plays: list[Move]) -> Move:
    """Return the first of the plays that leave the hand that is easiest to be rid of."""
    best, least = plays[0], 2 * _DECISIVE
    for play in plays:
        if (left := _left_by(table, hand, play)) < least:
            best, least = play, left
    return best


def _strongest(table: SamLoc, groups: list[int]) -> Mask:
    return min(reversed(groups), key=lambda group: _burden(table, group))


def _lead(table: SamLoc, seat: Small, hand: Mask) -> Move:
    """Go out unbeaten if that is sure. Else lead low, but no low single to a seat with one card."""
    if table.owes_lowest_card():
        return _lightest(table, hand, table.plays(seat, hand))
    groups, twos = _groups(table, hand), hand & TWOS
    is_caller, fewest = table.caller == seat, index_of(_other_sizes(table, seat))
    if is_caller or len(groups) <= 4:
        sure = Rivals(table, seat, hand).sure_lead(hand)
        if sure is not None:
            return sure
    if not groups:  # to go out on these 2s would lose
        return play_of(strongest(twos))
    if twos and (is_caller or len(groups) == 1):
        return play_of(twos)
    if is_caller or (len(groups) == 2 and _burden(table, _strongest(table, groups)) < 0):
        cards = _strongest(table, groups)
    else:
        costs = [_cost_of_leading(play_of(group), fewest) for group in groups]
        cards = groups[costs.index(min(costs))]
    return play_of(strongest(hand) if fewest == 1 and count(cards) == 1 else cards)


def _cost_of_leading(play: Move, fewest: Small) -> Small:
    """The lowest and longest play goes first. Chops wait, as do singles if a seat has one card."""
    cost = kinds.top_of(play) - 16 * play._size + 120 * int(kinds.is_chop(play))
    return cost + _DECISIVE if play._size == 1 and fewest == 1 else cost


def _answer(table: SamLoc, seat: Small, hand: Mask) -> Move:
    """Go out, block a sâm or chop if able. Else beat the play if that costs the hand little."""
    plays = table.plays(seat, hand)
    if not plays:
        return _PASS
    best, last = _lightest(table, hand, plays), plays[-1]
    left = _left_by(table, hand, best)
    if table.caller != NOBODY or left == -_DECISIVE:
        return best
    if kinds.is_chop(last):
        return best if kinds.is_chop(best) and left < _DECISIVE else last
    if left == _DECISIVE:
        return _PASS
    if kind_of(best) == kinds.SINGLE and table.hand_size(table.after(seat)) == 1:
        return last
    # It pays more to shed many cards, as a rival nears the end, and above all to escape cóng.
    worth = 40 + 20 * best._size + 8 * (10 - index_of(_other_sizes(table, seat)))
    return best if count(hand) == 10 or left - _burden(table, hand) <= worth else _PASS


def _best_few(table: SamLoc, seat: Small, hand: Mask) -> list[Move]:
    """Return the plays that split the hand best, no two alike but for their suits."""
    unlike: dict[tuple[int, int], Move] = {}
    for play in table.plays(seat, hand):
        unlike.setdefault((ranks_held(play.mask, 1), play._size), play)
    plays = list(unlike.values())
    plays.sort(key=lambda play: _burden(table, play.mask) + _left_by(table, hand, play))
    return plays[:_MOST_WEIGHED]


# Splitting a hand into plays.


def _set_burden(step: Small, size: Small) -> Small:
    height = step - 2  # from 0 for 3s to 11 for aces
    if size <= 2:
        return 100 // size - 100 * height * height // 121
    return -20 - 40 * height // 11 if size == 3 else _A_QUAD


def _straight_burden(top_step: Small, length: Small) -> Small:
    return 15 - 50 * (top_step - 4) // 9 - 8 * (length - 3)


def _burden(table: SamLoc, hand: Mask) -> Small:
    """Return how hard it is to be rid of a hand that is split in the best way.

    A low single is about 100, and a play that is likely to win the lead is below 0.
    """
    return _split(hand & ~TWOS, table.climbing.pair_runs, None) + _A_TWO * count(hand & TWOS)


def _groups(table: SamLoc, hand: Mask) -> list[int]:
    """Return the plays that a hand is best split into, 2s apart, by their lowest cards."""
    plays: list[int] = []
    rest = hand & ~TWOS
    while rest:
        _split(rest, table.climbing.pair_runs, plays)
        rest &= ~plays[-1]
    return plays


def _split(hand: Mask, pair_runs: bool, plays: list[int] | None) -> Small:
    """Return the least burden of a hand with no 2, and add to *plays* one with its lowest rank."""
    if not hand:
        return 0
    steps = kinds.ladder(ranks_held(hand, 1), False)
    first = index_of(steps)
    best = hand & kinds.cards_at(first)
    least = _set_burden(first, count(best)) + _split(hand & ~best, pair_runs, None)
    run, top = weakest(best) if in_a_row(steps, 3) & bit(first) else NO_CARDS, first + 1
    while run and steps & bit(top):
        run |= lowest(hand & kinds.cards_at(top))
        if top >= first + 2:
            rest = _split(hand & ~run, pair_runs, None)
            cost = _straight_burden(top, top - first + 1) + rest
            if cost < least:
                best, least = run, cost
        top += 1
    if pair_runs and in_a_row(kinds.ladder(ranks_held(hand, 2), False), 3) & bit(first):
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
        run |= lowest(hand & kinds.cards_at(first + at // 2) & ~run)
    return run


class Rivals:
    """What the other seats could hold, for all that a *seat* with some *hand* knows."""

    def __init__(self, table: SamLoc, seat: Small, hand: Mask) -> None:
        self._cards: Final = FRENCH.mask & ~(hand | table.gone)
        self._sizes: Final = _other_sizes(table, seat)
        self._climbing: Final = table.climbing

    def could_beat(self, play: Move) -> bool:
        """Say whether any hand that they could hold beats a *play*."""
        if kind_of(play) == kinds.STRAIGHT:
            return self._could_top(play, kinds.STRAIGHT, play._size, 1)
        if kind_of(play) < kinds.QUAD and self._could_top(play, kind_of(play), 1, play._size):
            return True
        if self._could_top(play, kinds.QUAD, 1, 4):
            return True
        return self._climbing.pair_runs and (
            self._could_top(play, kinds.THREE_PAIRS, 3, 2)
            or self._could_top(play, kinds.FOUR_PAIRS, 4, 2)
        )

    def _could_top(self, play: Move, kind: Small, length: Small, width: Small) -> bool:
        """Say whether *length* ranks in a row, with *width* cards of each, could beat a *play*."""
        tops = ranks_held(self._cards, width)
        if length > 1:
            steps = kinds.ladder(tops, width == 1 and self._climbing.low_straights)
            tops = in_a_row(steps, length) << length - 1
        top_cards = self._cards & masks.in_every_suit((tops | tops >> 13) & masks.EVERY_RANK)
        needed = self._climbing.top_to_beat(kind, play)
        return self._sizes >= bit(length * width) and powers(top_cards) >> needed != 0

    def sure_lead(self, hand: Mask) -> Move | None:
        """Return a lead from which the *hand* goes out and wins unbeaten, if it has one."""
        plays: list[Move] = leads(self._climbing, hand)
        for play in reversed(plays):
            rest = hand & ~play.mask
            if not rest:
                return None if self._climbing.loses_with(hand) else play
            is_safe = self._climbing.may_leave(rest) and not self.could_beat(play)
            if is_safe and self.sure_lead(rest):
                return play
        return None
