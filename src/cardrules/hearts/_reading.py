"""What the others' play suggests of their hands in Hearts, beyond what it proves."""

from typing import Final

from cardrules.cards import Dice
from cardrules.cards.masks import NO_CARDS, Mask, Small, lowest, suits_of, without_lowest
from cardrules.core._secrets import Secrets, given, owner, share, shares_of
from cardrules.deduction._following import TrickClues, deeds_to
from cardrules.hearts._play import Hearts
from cardrules.hearts._scoring import QUEEN
from cardrules.kit._policy import Policy

_TRUST: Final = 0.85


class Reading:
    """One seat's reading of a table. Another is unlikely to hold a card that it would have played.

    That is judged by a *policy*, and forgotten of a seat that then shows such a card.
    """

    def __init__(self, table: Hearts, seat: Small, sample: Secrets, policy: Policy) -> None:
        known = table.hand(seat, sample) | sample.laid(seat) | table.lowest_club()
        self._table: Final = table
        self._hidden: Final = table.pack & ~table.gone & ~known
        self._allowed: Final = TrickClues(table, table.pack).allowed
        self._unlikely: Final = [0] * table.players
        for deed in reversed(deeds_to(table)):
            then: Hearts = deed.table
            card, unlikely = deed.move.mask, self._unlikely[deed.seat]
            if card and deed.seat != seat:
                others = (suits_of(card) | QUEEN) & table.pack & ~(then.gone | known | card)
                while others:
                    if policy.choose(then, deed.seat, card | lowest(others)).mask != card:
                        unlikely |= lowest(others)
                    others = without_lowest(others)
                self._unlikely[deed.seat] = 0 if unlikely & card else unlikely

    def corrected(self, sample: Secrets, dice: Dice) -> Secrets:
        """Return a *sample* with most of its unlikely cards swapped for likelier ones."""
        hands, players = shares_of(self._table._hands(sample)), self._table.players
        for seat in range(players):
            cards = share(hands, seat) & self._hidden & self._unlikely[seat]
            while cards:
                card, cards, offered = lowest(cards), without_lowest(cards), NO_CARDS
                for other in range(players):
                    if card & self._likely(other):
                        offered |= share(hands, other) & self._likely(seat)
                if offered and dice.fraction() < _TRUST:
                    swap = dice.pick(offered)
                    hands = given(given(hands, owner(hands, swap), card), seat, swap)
        return Secrets(hands, b"")

    def _likely(self, seat: Small) -> Mask:
        allowed: Mask = self._allowed[seat]
        unlikely: Mask = self._unlikely[seat]
        return self._hidden & allowed & ~unlikely
