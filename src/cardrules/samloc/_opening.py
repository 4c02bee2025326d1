"""How a deal of Sâm lốc opens: who leads, and whether a hand wins as dealt."""

from collections.abc import Mapping
from typing import Final

from cardrules.cards.masks import Mask, Small, count, ranks_held
from cardrules.core._table import seats_from
from cardrules.melds.masks import in_a_row
from cardrules.samloc._combinations import RED, TWOS, Climbing, ladder
from cardrules.samloc._options import Rules, Start

NOBODY: Final[Small] = -1
NO_WIN: Final[Small] = -1
INSTANT_WINS: Final = ("five_pairs", "three_triples", "one_colour", "four_twos", "straight")
"""The hands that win as dealt, from the worst up."""


def instant_win(cards: Mask, climbing: Climbing) -> Small:
    """Return the place in ``INSTANT_WINS`` of the best win among *cards*, or ``NO_WIN``."""
    if in_a_row(ladder(ranks_held(cards, 1), climbing.low_straights), 10):
        return 4
    if not TWOS & ~cards:
        return 3
    if count(cards & RED) >= 10 or count(cards & ~RED) >= 10:
        return 2
    if count(ranks_held(cards, 3)) >= 3:
        return 1
    if count(ranks_held(cards, 2)) + count(ranks_held(cards, 4)) >= 5:
        return 0
    return NO_WIN


def instant_winner(hands: list[int], leader: int, climbing: Climbing) -> Small:
    """Return the seat with the best instant win, the first from *leader* if several tie."""
    best, winner = NO_WIN, NOBODY
    for seat in seats_from(leader, len(hands)):
        kind = instant_win(hands[seat], climbing)
        if kind > best:
            best, winner = kind, seat
    return winner


def leader_by_right(rules: Rules, start: Start, fields: Mapping[str, object]) -> int | None:
    """The last winner leads, unless a seat was cóng twice running. ``None`` is an opening deal."""
    if start.leader is None or fields.get("opening"):
        return None
    for seat in seats_from(start.leader, rules.players):
        if rules.cong_leads and start.cong_streaks[seat] >= 2:
            return seat
    return start.leader


def next_start(
    rules: Rules,
    start: Start,
    scores: tuple[int, ...],
    winner: int,
    had_sam: bool,
    cong: tuple[int, ...],
) -> Start:
    """The *winner* leads next, unless a sâm reopens the game. Only the *cong* keep their runs."""
    leader = None if had_sam and rules.reopen_after_sam else winner
    return Start(scores, start.deal_number + 1, leader, streaks_after(start.cong_streaks, cong))


def what_matters(rules: Rules, start: Start) -> Start:
    """Return a start with its runs of cóng cut to the length that can take the lead."""
    streaks = tuple([min(streak, 2) if rules.cong_leads else 0 for streak in start.cong_streaks])
    return Start(start.scores, start.deal_number, start.leader, streaks)


def streaks_after(streaks: tuple[int, ...], cong: tuple[int, ...]) -> tuple[int, ...]:
    """Return the runs of cóng after a deal in which these seats were."""
    return tuple([streak + 1 if seat in cong else 0 for seat, streak in enumerate(streaks)])
