"""What trick games share in working out unseen cards."""

from collections.abc import Iterator

import attrs

from cardrules.core._actions import Action, Hidden
from cardrules.core._detective import Detective, Log
from cardrules.tricks import TrickPlay, first_trick


def _is_face_down(action: Action) -> bool:
    return isinstance(action, Hidden) and action.verb == "play"


def possible_leaders(log: Log) -> list[Log]:
    """Return the log led by the seat on its first play, or by each seat if it names none."""
    players = len(log.hands)
    plays = [seat for seat, action in log.steps if hasattr(action, "card") or _is_face_down(action)]
    if plays and plays[0] is not None and plays[0] < players:
        return [attrs.evolve(log, leader=plays[0])]
    if not plays and all(seat is not None for seat, _ in log.steps):
        return [log]
    return [attrs.evolve(log, leader=seat) for seat in range(players)]


def trick_steps(detective: Detective) -> Iterator[tuple[int, int | None, Action, TrickPlay]]:
    """Yield each step's index, seat and action, with the tricks before it.

    A play with no seat is given the seat whose turn it was. The steps end at a play out of
    turn or face down, after which nothing can be told.
    """
    log = detective.log
    tricks = first_trick(log.game.order, detective.players, log.leader or 0)
    for step, (seat, action) in enumerate(log.steps):
        card = getattr(action, "card", None)
        if card is None:
            if _is_face_down(action):
                return
            yield step, seat, action, tricks
        elif seat is None or seat == tricks.turn:
            yield step, tricks.turn, action, tricks
            tricks = tricks._after(card)
        else:
            return
