"""What a deal hides: the hands as dealt, the stock, and the cards laid face down."""

from collections.abc import Sequence
from typing import Final, TypeAlias, final

from cardrules.cards import Card
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, index_of

MOST_SEATS: Final = 8
UNSEEN: Final = 63
"""Stands in a stock for a card that has not been seen."""
BYTES: Final = [bytes([value]) for value in range(256)]
"""Each small number as bytes, ready to be joined on."""

Shares: TypeAlias = tuple[Mask, Mask, Mask, Mask]
"""Cards shared among seats: all of them, and then each binary digit of every card's seat.

Compiled code keeps such a tuple in four words, so changing one allocates nothing.
"""


def no_shares() -> Shares:
    """Return shares in which no seat has anything."""
    return NO_CARDS, NO_CARDS, NO_CARDS, NO_CARDS


def share(shares: Shares, seat: Small) -> Mask:
    """Return the cards of one *seat*."""
    cards, ones, twos, fours = shares
    return (
        cards & (ones ^ (seat & 1) - 1) & (twos ^ (seat >> 1 & 1) - 1) & (fours ^ (seat >> 2) - 1)
    )


def given(shares: Shares, seat: Small, more: Mask) -> Shares:
    """Return the shares once *seat* has some *more* cards, whoever had them before."""
    cards, ones, twos, fours = shares
    return (
        cards | more,
        ones | more if seat & 1 else ones & ~more,
        twos | more if seat & 2 else twos & ~more,
        fours | more if seat & 4 else fours & ~more,
    )


def owner(shares: Shares, card: Mask) -> Small:
    """Return the seat that has a *card*."""
    at = index_of(card)
    return (shares[1] >> at & 1) | (shares[2] >> at & 1) << 1 | (shares[3] >> at & 1) << 2


def shares_of(hands: list[int]) -> Shares:
    """Return a mask for each seat as shares."""
    shares = no_shares()
    for seat in range(len(hands)):
        shares = given(shares, seat, hands[seat])
    return shares


@final
class Secrets:
    """The hidden cards of a deal, or those of them that one seat has seen. It never changes."""

    __slots__ = ("_before", "_dealt", "_laid", "_last_laid", "_stock")

    def __init__(self, dealt: Shares, stock: bytes) -> None:
        self._dealt: Final = dealt
        self._stock: Final = stock  # the index of each card, from the top
        self._laid = no_shares()
        self._last_laid = NO_CARDS
        self._before: Secrets | None = None  # as they were before those cards were laid

    def dealt(self, seat: Small) -> Mask:
        """Return the cards that *seat* was dealt."""
        return share(self._dealt, seat)

    def laid(self, seat: Small) -> Mask:
        """Return the cards that *seat* has laid face down."""
        return share(self._laid, seat)

    def in_stock(self, places: Mask) -> Mask:
        """Return the cards at some *places* in the stock, whose top is the lowest bit."""
        cards = NO_CARDS
        while places:
            index: Small = self._stock[index_of(places)]
            if index != UNSEEN:
                cards |= bit(index)
            places &= places - 1
        return cards


def stock_of(top: Sequence[Card | None], size: int) -> bytes:
    """Return a stock of some *size*, of which only some cards at the *top* have been seen."""
    return bytes([card.index if card else UNSEEN for card in top] + [UNSEEN] * (size - len(top)))


def with_laid(secrets: Secrets, seat: Small, cards: Mask) -> Secrets:
    """Return the secrets once *seat* has laid some *cards* face down."""
    after = Secrets(secrets._dealt, secrets._stock)
    after._laid, after._last_laid, after._before = given(secrets._laid, seat, cards), cards, secrets
    return after


def lays_of(secrets: Secrets) -> list[tuple[int, int]]:
    """Return the seat and cards of each face-down move. One that is unseen has 0 for both."""
    before, cards = secrets._before, secrets._last_laid
    seat = owner(secrets._laid, cards) if cards else NO_CARDS
    return [] if before is None else [*lays_of(before), (seat, cards)]
