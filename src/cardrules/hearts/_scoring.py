"""What the tricks of Hearts score, and when the match ends."""

from cardrules._native import i64
from cardrules.cards._bits import count
from cardrules.core._results import seats_with
from cardrules.hearts._play import HEARTS, JACK, PENALTY_CARDS, QUEEN
from cardrules.hearts._rules import Rules


def penalty(cards: i64) -> int:
    """Return the points in some cards: one a heart, and 13 for the queen of spades."""
    return count(cards & HEARTS) + 13 * count(cards & QUEEN)


def jack_bonus(cards: i64, rules: Rules) -> int:
    """Return what the jack of diamonds is worth, if it is among *cards*."""
    return rules.jack_of_diamonds if cards & JACK else 0


def shooter(taken: list[int]) -> int | None:
    """Return the seat that took every penalty card, if one did."""
    for seat in range(len(taken)):
        cards: i64 = taken[seat]
        if cards & PENALTY_CARDS == PENALTY_CARDS:
            return seat
    return None


def deal_points(taken: list[int], rules: Rules, moon: str) -> tuple[int, ...]:
    """Return each seat's points, where *moon* says how a moon would score."""
    shot_by = shooter(taken)
    points = []
    for seat in range(len(taken)):
        cards: i64 = taken[seat]
        if shot_by is None:
            scored = penalty(cards) if cards else rules.no_tricks
        elif moon == "add":
            scored = 0 if seat == shot_by else 26
        else:
            scored = -26 if seat == shot_by else 0
        points.append(scored + jack_bonus(cards, rules))
    return tuple(points)


def match_winners(scores: tuple[int, ...], rules: Rules) -> tuple[int, ...]:
    """Return who has won with these totals, or nobody if the match goes on."""
    if max(scores) < rules.target:
        return ()
    lowest = seats_with(scores, min(scores))
    return () if len(lowest) > 1 and rules.ties == "play_on" else lowest
