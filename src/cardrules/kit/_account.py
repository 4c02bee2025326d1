"""What the seats of a game played for stakes owe one another."""

from typing import Final, TypeAlias, final

from cardrules.cards import FRENCH
from cardrules.cards.masks import NO_CARDS, Mask, Small
from cardrules.core._bill import Item, Payment

Line: TypeAlias = tuple[str, int, int, int]
"""The cause, amount, cards and seat of an item."""


@final
class Account:
    """Some payments in order, and the ``points`` that they come to."""

    def __init__(self, players: Small) -> None:
        self._owed: Final[list[tuple[int, int, int, str, int]]] = []
        self._lines: dict[int, list[Line]] | None = None
        self.points: Final = [0] * players

    def pay(
        self, payer: Small, payee: Small, amount: int, reason: str, cards: Mask = NO_CARDS
    ) -> None:
        """Note one payment, unless it is of nothing. It is one item, about any *cards*."""
        if amount:
            self._owed.append((payer, payee, amount, reason, cards))
            self.points[payer] -= amount
            self.points[payee] += amount

    def each_pays(self, payee: int, amount: int, reason: str) -> None:
        """Note that every other seat pays *payee*."""
        for step in range(1, len(self.points)):
            self.pay((payee + step) % len(self.points), payee, amount, reason)

    def pays_each(self, payer: int, amount: int, reason: str) -> None:
        """Note that *payer* pays every other seat."""
        for step in range(1, len(self.points)):
            self.pay(payer, (payer + step) % len(self.points), amount, reason)

    def itemise(self, lines: list[Line]) -> None:
        """Give the items of the payment just noted. A search, which wants only points, need not."""
        self._lines = {**(self._lines or {}), len(self._owed) - 1: lines}

    def payments(self) -> tuple[Payment, ...]:
        """Return the payments."""
        payments = []
        for at, (payer, payee, amount, reason, cards) in enumerate(self._owed):
            lines = (self._lines or {}).get(at, [(reason, amount, cards, payer)])
            items = [Item(why, n, FRENCH.from_mask(of), seat) for why, n, of, seat in lines if n]
            payments.append(Payment(payer, payee, amount, reason, tuple(items)))
        return tuple(payments)
