"""What the seats of a game played for stakes owe one another."""

from typing import Any, Final, TypeAlias

from cardrules.cards import FRENCH, NO_CARDS, Mask, Small
from cardrules.core._values import Item, Payment

Line: TypeAlias = tuple[str, int, int, int]
"""The cause, amount, cards and seat of an item."""


class Account:
    """Some payments in order, and the ``points`` that they come to.

    One that is not ``is_itemised`` keeps only the points, which are all that a search wants.
    """

    def __init__(self, players: Small, is_itemised: bool = True) -> None:
        self.is_itemised: Final = is_itemised
        self._owed: Final[list[Any]] = []  # the fields of each payment, with lines for its items
        self.points: Final = [0] * players

    def pay(
        self, payer: Small, payee: Small, amount: int, reason: str, cards: Mask = NO_CARDS
    ) -> None:
        """Note one payment, which is one item about any *cards*."""
        self.points[payer] -= amount
        self.points[payee] += amount
        if self.is_itemised:
            line: Line = reason, amount, cards, payer
            self._owed.append((payer, payee, amount, reason, [line], None))

    def each_pays(self, payee: int, amount: int, reason: str) -> None:
        """Note that every other seat pays *payee*."""
        for step in range(1, len(self.points)):
            self.pay((payee + step) % len(self.points), payee, amount, reason)

    def pays_each(self, payer: int, amount: int, reason: str) -> None:
        """Note that *payer* pays every other seat."""
        for step in range(1, len(self.points)):
            self.pay(payer, (payer + step) % len(self.points), amount, reason)

    def itemise(self, lines: list[Line], rule: str | None = None) -> None:
        """Give the items of the payment just noted, and the *rule* of a đền."""
        self._owed[-1] = *self._owed[-1][:4], lines, rule

    def payments(self) -> tuple[Payment, ...]:
        """Return the payments. None of them, and no item, is of nothing."""
        payments = []
        for payer, payee, amount, reason, lines, rule in self._owed:
            items = [Item(why, n, FRENCH.from_mask(of), seat) for why, n, of, seat in lines if n]
            if amount:
                payments.append(Payment(payer, payee, amount, reason, tuple(items), rule))
        return tuple(payments)


def agreed_payments(points: tuple[int, ...]) -> tuple[Payment, ...]:
    """Return payments that come to the *points* of a stopped deal, matched in seat order."""
    account, seats = Account(len(points)), range(len(points))
    for payer in seats:
        for payee in seats:
            owes = account.points[payer] - points[payer]
            is_due = points[payee] - account.points[payee]
            account.pay(payer, payee, max(0, min(owes, is_due)), "stopped")
    return account.payments()
