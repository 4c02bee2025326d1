"""Deals that are settled by payments between seats."""

from collections.abc import Iterable, Mapping

from cardrules._language import Phrase
from cardrules.core._events import Event, HandShown, Paid
from cardrules.core._results import Payment
from cardrules.core._state import State, seats_from


def net(payments: Iterable[Payment], players: int) -> tuple[int, ...]:
    """Return what each seat gains by *payments*."""
    points = [0] * players
    for payment in payments:
        points[payment.payer] -= payment.amount
        points[payment.payee] += payment.amount
    return tuple(points)


def each_pays(payee: int, amount: int, reason: str, players: int) -> list[Payment]:
    """Return the payment of one *amount* by every other seat, in playing order."""
    return [Payment(seat, payee, amount, reason) for seat in seats_from(payee, players)[1:]]


def paid(ply: int, payments: Iterable[Payment], reasons: Mapping[str, Phrase]) -> list[Event]:
    """Return an event for each payment, whose *reasons* give the words for why."""
    return [Paid(ply, payment, reasons[payment.reason]) for payment in payments]


def hands_shown(ply: int, end: State) -> list[Event]:
    """Return the laying open of every hand that still has cards."""
    return [HandShown(ply, seat, hand) for seat, hand in enumerate(end.hands) if hand]
