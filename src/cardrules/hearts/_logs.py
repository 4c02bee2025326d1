"""Reads a log of Hearts: its passes, those that it leaves out, and the deal that it shows."""

import itertools
from typing import Any

from cardrules.cards import FRENCH, CardSet
from cardrules.cards.masks import Mask, count, holds_all, together, without
from cardrules.core import Hidden
from cardrules.deduction import Log, hands_played
from cardrules.hearts._actions import Pass
from cardrules.hearts._play import Agreed


def is_pass(action: object) -> bool:
    """Say whether an action is a pass, face up or down."""
    return isinstance(action, Pass) or (isinstance(action, Hidden) and action.verb == "pass")


def size_of(action: Pass | Hidden) -> int:
    """Return how many cards a pass has."""
    return len(action.cards) + (action.unknown if isinstance(action, Hidden) else 0)


def passes_first(steps: tuple[Any, ...]) -> int:
    """Return how many passes come before any other action."""
    number = 0
    while number < len(steps) and is_pass(steps[number][1]):
        number += 1
    return number


def passers(log: Log) -> dict[int, int]:
    """Return the index of each seat's pass, as far as the log begins with proper ones."""
    found: dict[int, int] = {}
    waiting = list(range(len(log.hands)))
    for step in range(min(len(waiting), passes_first(log.steps))):
        named, action = log.steps[step]
        seat = waiting[0] if named is None else named
        assert isinstance(action, Pass | Hidden)
        if seat not in waiting or size_of(action) != 3:
            break
        waiting.remove(seat)
        found[seat] = step
    return found


def unrecorded_passers(log: Log, hand_size: int) -> list[tuple[int, ...]]:
    """Return each choice of seats whose passes the log may have left out before its first play.

    Only a seat whose hand is not wholly known may go without.
    """
    players, first = len(log.hands), passes_first(log.steps)
    recorded = [seat for seat, _ in log.steps[:first]]
    late = [seat for seat, action in log.steps[first:] if is_pass(action)]
    is_only_late = first > 0 and first + len(late) == players and not set(late) & set(recorded)
    if is_only_late:
        return [()]
    unknown = [s for s in range(players) if len(log.hands[s]) < hand_size and s not in recorded]
    missing = max(0, min(players - first, len(unknown)))
    counts = [missing]
    if first == len(log.steps):  # the rest may be yet to come; it bears only on who is unnamed
        counts = list(range(missing + 1)) if None in recorded else [0]
    return [seats for number in counts for seats in itertools.combinations(unknown, number)]


def rebuilt_hands(log: Log, agreed: Agreed, leader: int) -> tuple[CardSet, ...] | None:
    """Return the hands as dealt, if the log shows every card played and every card passed."""
    players = len(log.hands)
    held = hands_played(log.steps, agreed.duties, agreed.duties.pack, players, leader)
    if held is None:
        return None
    dealt = list(held)
    if agreed.seats_on:
        passes = passers(log)
        if len(passes) < players:
            return None
        for seat, step in passes.items():
            taker = (seat + agreed.seats_on) % players
            cards: Mask = log.steps[step][1].cards.mask
            if count(cards) < 3 or not holds_all(held[taker], cards):
                return None
            dealt[taker] = without(dealt[taker], cards)
            dealt[seat] = together(dealt[seat], cards)
    for seat in range(players):
        if not holds_all(dealt[seat], log.hands[seat].mask):
            return None
    return tuple([FRENCH.from_mask(hand) for hand in dealt])
