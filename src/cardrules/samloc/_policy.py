"""The rules of thumb of Sâm lốc. They are given only the table and the acting seat's hand."""

from typing import Final, final

from cardrules import core, kit
from cardrules.cards import Dice
from cardrules.cards.masks import Mask, Small, among, count, ranks_held, without
from cardrules.kit import PASS, by_thumb, next_seat
from cardrules.samloc._actions import INSTANT_WIN, SAM, Action
from cardrules.samloc._combinations import SINGLE, TWOS, Combo, strongest
from cardrules.samloc._listing import combo_in, combo_of
from cardrules.samloc._opening import NOBODY
from cardrules.samloc._planning import Rivals, burden, split
from cardrules.samloc._play import Table
from cardrules.samloc._state import State, cards_held, table_of

_PASS: Final[Action] = PASS
_DECISIVE: Final[Small] = 5000  # more than any hand's burden
_MOST_WEIGHED: Final = 5


@final
class Policy(kit.Policy):
    """Keeps its combinations whole, leads long and low, and guards against báo 1."""

    __slots__ = ()

    def choose(self, state: State, seat: int) -> Action:
        table, hand = table_of(state), cards_held(state, seat)
        if table.agreed.instant_winner != NOBODY:
            return INSTANT_WIN
        if table.asking is not None:
            return _PASS if Rivals(table, seat, hand).sure_lead(hand) is None else SAM
        if table.to_beat is None:
            return _lead(table, seat, hand).action
        answer = _answer(table, seat, hand)
        return _PASS if answer is None else answer.action

    def candidates(self, state: State, seat: int) -> list[Action]:
        table, hand = table_of(state), cards_held(state, seat)
        if table.agreed.instant_winner != NOBODY:
            return []
        if table.asking is not None:
            return [_PASS, SAM] if _burden(table, hand) <= 0 else []
        plays = _best_few(table, seat, hand)
        return [_PASS, *plays] if table.to_beat is not None and seat == table.turn else plays

    def play_on(self, state: State, dice: Dice) -> core.State:
        return by_thumb(self, state)

    def caution(self, state: State) -> float:
        return 1.0


def _burden(table: Table, cards: Mask) -> Small:
    return burden(cards, table.agreed.climbing.pair_runs)


def _fewest_cards(table: Table, seat: Small) -> Small:
    """Return the size of the smallest hand but that of *seat*."""
    fewest: Small = 10
    for other in range(table.agreed.players):
        if other != seat:
            fewest = min(fewest, table.cards_left(other))
    return fewest


def _left_by(table: Table, hand: Mask, play: Combo) -> Small:
    """Return the burden after a play. Where going out on 2s loses, none is worse than 2s alone."""
    rest = without(hand, play.cards)
    if table.agreed.climbing.loses_with(rest or hand):
        return _DECISIVE - count(rest)
    return _burden(table, rest) if rest else -_DECISIVE


def _lightest(table: Table, hand: Mask, plays: list[Action]) -> Combo:
    """Return the first of the plays that leave the hand that is easiest to be rid of."""
    best, least = combo_in(plays[0]), 2 * _DECISIVE
    for action in plays:
        left = _left_by(table, hand, combo_in(action))
        if left < least:
            best, least = combo_in(action), left
    return best


def _strongest(table: Table, groups: list[int]) -> Mask:
    best: Mask = groups[0]
    for group in groups:
        if _burden(table, group) <= _burden(table, best):
            best = group
    return best


def _lead(table: Table, seat: Small, hand: Mask) -> Combo:
    """Go out unbeaten if that is sure. Else lead low, but no low single to a seat with one card."""
    if table.owes_lowest_card():
        return _lightest(table, hand, table.plays(seat, hand))
    groups, twos = split(hand, table.agreed.climbing.pair_runs), among(hand, TWOS)
    is_caller, fewest = table.caller == seat, _fewest_cards(table, seat)
    if is_caller or len(groups) <= 4:
        sure = Rivals(table, seat, hand).sure_lead(hand)
        if sure is not None:
            return sure
    if not groups:  # to go out on these 2s would lose
        return combo_of(strongest(twos))
    if twos and (is_caller or len(groups) == 1):
        return combo_of(twos)
    if is_caller or (len(groups) == 2 and _burden(table, _strongest(table, groups)) < 0):
        cards = _strongest(table, groups)
    else:
        cards = _weakest(groups, fewest)
    return combo_of(strongest(hand) if fewest == 1 and count(cards) == 1 else cards)


def _weakest(groups: list[int], fewest: Small) -> Mask:
    """Return the lowest and longest play, sparing chops, and singles if a seat has one card."""
    best: Mask = groups[0]
    least = 2 * _DECISIVE
    for group in groups:
        play = combo_of(group)
        cost = play.top - 16 * play.size
        if play.is_chop():
            cost += 120
        if play.size == 1 and fewest == 1:
            cost += _DECISIVE
        if cost < least:
            best, least = group, cost
    return best


def _answer(table: Table, seat: Small, hand: Mask) -> Combo | None:
    """Go out, block a sâm or chop if able. Else beat the play if that costs the hand little."""
    plays = table.plays(seat, hand)
    if not plays:
        return None
    best, last = _lightest(table, hand, plays), combo_in(plays[-1])
    left = _left_by(table, hand, best)
    if table.caller != NOBODY or left == -_DECISIVE:
        return best
    if last.is_chop():
        return best if best.is_chop() and left < _DECISIVE else last
    if left == _DECISIVE:
        return None
    if best.kind == SINGLE and table.cards_left(next_seat(seat, table.agreed.players)) == 1:
        return last
    # It pays more to shed many cards, as a rival nears the end, and above all to escape cóng.
    worth = 40 + 20 * best.size + 8 * (10 - _fewest_cards(table, seat))
    return best if count(hand) == 10 or left - _burden(table, hand) <= worth else None


def _best_few(table: Table, seat: Small, hand: Mask) -> list[Action]:
    """Return the plays that split the hand best, no two alike but for their suits."""
    unlike: dict[tuple[int, int], Combo] = {}
    for action in table.plays(seat, hand):
        play = combo_in(action)
        unlike.setdefault((ranks_held(play.cards, 1), play.size), play)
    plays = list(unlike.values())
    plays.sort(key=lambda play: _burden(table, play.cards) + _left_by(table, hand, play))
    return [play.action for play in plays[:_MOST_WEIGHED]]
