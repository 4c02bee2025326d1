"""What everyone sees when a deal is settled by payments."""

from collections.abc import Iterable, Mapping

from cardrules._language import Phrase
from cardrules.core._events import Event, HandShown, Paid
from cardrules.core._results import Payment
from cardrules.core._state import State


def paid(ply: int, payments: Iterable[Payment], reasons: Mapping[str, Phrase]) -> list[Event]:
    """Return an event for each payment."""
    return [Paid(ply, payment, reasons[payment.reason]) for payment in payments]


def hands_shown(ply: int, end: State) -> list[Event]:
    """Return the laying open of every hand that still has cards."""
    return [HandShown(ply, seat, hand) for seat, hand in enumerate(end.hands) if hand]


def shown_hands(state: State, viewer: int | None) -> dict[str, object]:
    """Return the view's field ``shown_hands``: every hand, once the deal is over."""
    return {"shown_hands": state.hands if state.is_deal_over else ()}
