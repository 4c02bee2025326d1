"""How a deal of Sâm lốc opens: who leads, and whether a hand wins as dealt."""

from typing import Final

from cardrules._native import i64
from cardrules.cards._bits import LANE, count, ranks_held
from cardrules.cards._cards import Card, CardSet
from cardrules.core._calling import seats_from
from cardrules.samloc._combinations import STRAIGHT, TWOS, Climbing, classify
from cardrules.samloc._options import LOW_TO_HIGH, Rules, Start

RED: Final = LANE << 13 | LANE << 26
INSTANT_WINS: Final = ("five_pairs", "three_triples", "one_colour", "four_twos", "straight")
"""The hands that win as dealt, from the worst up."""


def lowest_dealt(hands: tuple[CardSet, ...]) -> tuple[int, Card]:
    """Return the holder of the lowest card dealt, and that card."""
    at = 0
    while True:
        card: Card = LOW_TO_HIGH[at]
        for seat in range(len(hands)):
            if hands[seat]._mask & card._bit:
                return seat, card
        at += 1


def leader_after(last_winner: int, start: Start, rules: Rules) -> int:
    """Return who leads a deal that is not an opening deal."""
    for seat in seats_from(last_winner, rules.players):
        if rules.cong_leads and start.cong_streaks[seat] >= 2:
            return seat
    return last_winner


def instant_win(hand: i64, climbing: Climbing) -> int:
    """Return the place in ``INSTANT_WINS`` of a hand of ten, or -1."""
    combo = climbing.allowed(classify(None, hand))
    if combo is not None and combo.kind == STRAIGHT:
        return 4
    if hand & TWOS == TWOS:
        return 3
    if not hand & RED or not hand & ~RED:
        return 2
    if count(ranks_held(hand, 3)) == 3:
        return 1
    return 0 if count(ranks_held(hand, 2)) + count(ranks_held(hand, 4)) == 5 else -1


def instant_winner(hands: tuple[CardSet, ...], leader: int, climbing: Climbing) -> int | None:
    """Return the seat with the best instant win, the first from *leader* if several tie."""
    best, winner = -1, None
    for seat in seats_from(leader, len(hands)):
        kind = instant_win(hands[seat]._mask, climbing)
        if kind > best:
            best, winner = kind, seat
    return winner
