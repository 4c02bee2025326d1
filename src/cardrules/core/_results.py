"""What a finished deal came to."""

from collections.abc import Iterable, Sequence

import attrs


@attrs.frozen
class Result:
    """A finished deal. Each game's result adds an itemised account.

    ``points`` are added to the scores. ``payoffs`` are the same numbers signed so that
    higher is better. Both have one entry a seat.
    """

    deal_number: int
    points: tuple[int, ...]
    payoffs: tuple[int, ...]


@attrs.frozen
class Payment:
    """Seat ``payer`` pays seat ``payee`` an ``amount``. Each game's page lists its reasons."""

    payer: int
    payee: int
    amount: int
    reason: str


def net(payments: Iterable[Payment], players: int) -> tuple[int, ...]:
    """Return what each seat gains by *payments*."""
    points = [0] * players
    for payment in payments:
        points[payment.payer] -= payment.amount
        points[payment.payee] += payment.amount
    return tuple(points)


def seats_with(scores: Sequence[int], score: int) -> tuple[int, ...]:
    """Return the seats that have *score*."""
    return tuple([seat for seat, total in enumerate(scores) if total == score])
