"""What a deal that is settled by payments shows at its end."""

from cardrules.core._events import Event, HandShown
from cardrules.core._state import State


def hands_shown(ply: int, end: State) -> list[Event]:
    """Return the laying open of every hand that still has cards."""
    return [HandShown(ply, seat, hand) for seat, hand in enumerate(end.hands) if hand]
