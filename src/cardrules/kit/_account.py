"""What the seats of a game played for stakes owe one another."""

from typing import Final

from cardrules.cards.masks import Small
from cardrules.core import Payment


class Account:
    """Some payments in order, and the ``points`` that they come to."""

    def __init__(self, players: Small) -> None:
        self._owed: Final[list[tuple[int, int, int, str]]] = []
        self.points: Final = [0] * players

    def pay(self, payer: Small, payee: Small, amount: int, reason: str) -> None:
        """Note one payment, unless it is of nothing."""
        if amount:
            self._owed.append((payer, payee, amount, reason))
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

    def payments(self) -> tuple[Payment, ...]:
        """Return the payments."""
        return tuple([Payment(*owed) for owed in self._owed])
