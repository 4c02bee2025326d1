"""What trick games share in working out unseen cards."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from cardrules.cards import Card, Suit
from cardrules.core._action import Action
from cardrules.core._actions import Hidden
from cardrules.core._detective import Log
from cardrules.tricks import trick_winner


def _is_face_down(action: Action) -> bool:
    return isinstance(action, Hidden) and action.verb == "play"


def possible_leaders(log: Log) -> list[Log]:
    """Return the log led by the seat on its first play, or by each seat if it names none."""
    players = len(log.hands)
    seats = [seat for seat, action in log.steps if hasattr(action, "card") or _is_face_down(action)]
    if seats and seats[0] is not None and seats[0] < players:
        return [attrs.evolve(log, leader=seats[0])]
    if not seats and all(seat is not None for seat, _ in log.steps):
        return [log]
    return [attrs.evolve(log, leader=seat) for seat in range(players)]


class Turn(NamedTuple):
    """A card played, with the ``suit`` led to it, if any, as a mask and as itself."""

    step: int
    seat: int
    action: Any
    led: int
    suit: Suit | None
    is_first_trick: bool


def plays(log: Log) -> Iterator[Turn]:
    """Yield each play. One with no seat is given the seat whose turn it was.

    They end at a play out of turn or face down, after which nothing can be told.
    """
    players, leader, is_first = len(log.hands), log.leader or 0, True
    trick: list[Card] = []
    for step, (seat, action) in enumerate(log.steps):
        turn = (leader + len(trick)) % players
        card = getattr(action, "card", None)
        if _is_face_down(action) or (card is not None and seat not in (None, turn)):
            return
        if card is not None:
            led, suit = (trick[0]._suit_mask, trick[0].suit) if trick else (0, None)
            yield Turn(step, turn, action, led, suit, is_first)
            trick.append(card)
        if len(trick) == players:
            leader = (leader + trick_winner(trick, log.game.order)) % players
            trick, is_first = [], False
