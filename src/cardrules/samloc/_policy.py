"""The rules of thumb of Sâm lốc. They are given only the table and the acting seat's hand."""

from typing import Final, final

from cardrules.cards import Dice
from cardrules.cards.masks import Mask, Small, count, ranks_held
from cardrules.core._action import PASS
from cardrules.core._move import Move
from cardrules.kit import _policy
from cardrules.samloc._actions import INSTANT_WIN, SAM
from cardrules.samloc._combinations import SINGLE, TWOS, is_chop, kind_of, strongest, top_of
from cardrules.samloc._listing import play_of
from cardrules.samloc._opening import NOBODY
from cardrules.samloc._planning import Rivals, burden, split
from cardrules.samloc._play import SamLoc

_PASS: Final[Move] = PASS
_DECISIVE: Final[Small] = 5000  # more than any hand's burden
_MOST_WEIGHED: Final = 5


@final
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

    def play_on(self, table: SamLoc, hand: Mask, dice: Dice) -> Move:
        return self.choose(table, table.turn, hand)

    def caution(self, table: SamLoc) -> float:
        return 1.0


def _burden(table: SamLoc, cards: Mask) -> Small:
    return burden(cards, table.climbing.pair_runs)


def _fewest_cards(table: SamLoc, seat: Small) -> Small:
    """Return the size of the smallest hand but that of *seat*."""
    fewest: Small = 10
    for other in range(table.players):
        if other != seat:
            fewest = min(fewest, table.hand_size(other))
    return fewest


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
        left = _left_by(table, hand, play)
        if left < least:
            best, least = play, left
    return best


def _strongest(table: SamLoc, groups: list[int]) -> Mask:
    best: Mask = groups[0]
    for group in groups:
        if _burden(table, group) <= _burden(table, best):
            best = group
    return best


def _lead(table: SamLoc, seat: Small, hand: Mask) -> Move:
    """Go out unbeaten if that is sure. Else lead low, but no low single to a seat with one card."""
    if table.owes_lowest_card():
        return _lightest(table, hand, table.plays(seat, hand))
    groups, twos = split(hand, table.climbing.pair_runs), hand & TWOS
    is_caller, fewest = table.caller == seat, _fewest_cards(table, seat)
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
        cards = _weakest(groups, fewest)
    return play_of(strongest(hand) if fewest == 1 and count(cards) == 1 else cards)


def _weakest(groups: list[int], fewest: Small) -> Mask:
    """Return the lowest and longest play, sparing chops, and singles if a seat has one card."""
    best: Mask = groups[0]
    least = 2 * _DECISIVE
    for group in groups:
        play = play_of(group)
        cost = top_of(play) - 16 * play._size
        if is_chop(play):
            cost += 120
        if play._size == 1 and fewest == 1:
            cost += _DECISIVE
        if cost < least:
            best, least = group, cost
    return best


def _answer(table: SamLoc, seat: Small, hand: Mask) -> Move:
    """Go out, block a sâm or chop if able. Else beat the play if that costs the hand little."""
    plays = table.plays(seat, hand)
    if not plays:
        return _PASS
    best, last = _lightest(table, hand, plays), plays[-1]
    left = _left_by(table, hand, best)
    if table.caller != NOBODY or left == -_DECISIVE:
        return best
    if is_chop(last):
        return best if is_chop(best) and left < _DECISIVE else last
    if left == _DECISIVE:
        return _PASS
    if kind_of(best) == SINGLE and table.hand_size(table.after(seat)) == 1:
        return last
    # It pays more to shed many cards, as a rival nears the end, and above all to escape cóng.
    worth = 40 + 20 * best._size + 8 * (10 - _fewest_cards(table, seat))
    return best if count(hand) == 10 or left - _burden(table, hand) <= worth else _PASS


def _best_few(table: SamLoc, seat: Small, hand: Mask) -> list[Move]:
    """Return the plays that split the hand best, no two alike but for their suits."""
    unlike: dict[tuple[int, int], Move] = {}
    for play in table.plays(seat, hand):
        unlike.setdefault((ranks_held(play.mask, 1), play._size), play)
    plays = list(unlike.values())
    plays.sort(key=lambda play: _burden(table, play.mask) + _left_by(table, hand, play))
    return plays[:_MOST_WEIGHED]
