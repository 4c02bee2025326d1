"""The part of a Phỏm position that only an eat, a meld or a lay-off changes."""

from typing import Final, final

from cardrules._native import i64, mypyc_attr
from cardrules.cards._bits import bit, lowest
from cardrules.cards._cards import FRENCH, Card, CardSet


def lowest_card(meld: i64) -> Card:
    """Return the card that names a meld: its lowest by rank, then by suit."""
    return FRENCH._at(lowest(meld))


@final
@mypyc_attr(acyclic=True)
class EatenCard:
    """A ``card`` that ``seat`` ate from ``victim`` when the piles held ``discards`` in all."""

    __slots__ = ("card", "discards", "seat", "victim")

    def __init__(self, seat: int, victim: int, card: Card, discards: int) -> None:
        self.seat: Final = seat
        self.victim: Final = victim
        self.card: Final = card
        self.discards: Final = discards


@final
@mypyc_attr(acyclic=True)
class Board:
    """The stock as dealt, the eats, and the melds with the seats that laid them."""

    __slots__ = (
        "eaten",
        "eats",
        "first_down",
        "hold_back",
        "melders",
        "melds",
        "owners",
        "players",
        "stock",
    )

    def __init__(
        self,
        players: i64,
        hold_back: bool,
        stock: tuple[Card, ...],
        first_down: i64,
        eats: tuple[EatenCard, ...],
        eaten: i64,
        melds: tuple[CardSet, ...],
        owners: tuple[int, ...],
    ) -> None:
        self.players: Final = players
        self.hold_back: Final = hold_back
        self.stock: Final = stock
        self.first_down: Final = first_down
        self.eats: Final = eats
        self.eaten: Final = eaten
        self.melds: Final = melds
        self.owners: Final = owners
        melders: i64 = 0
        for owner in owners:
            melders |= bit(owner)
        self.melders: Final = melders

    def has_melded(self, seat: int) -> bool:
        """Say whether *seat* has a meld on the table."""
        return self.melders & bit(seat) != 0

    def find(self, card: Card) -> int | None:
        """Return the position of the meld that holds *card*."""
        for at in range(len(self.melds)):
            if self.melds[at]._mask & card._bit:
                return at
        return None

    def after_eat(self, eat: EatenCard) -> "Board":
        """Return the board after an eat, which moves the first to lay down on one seat."""
        return Board(
            self.players,
            self.hold_back,
            self.stock,
            (self.first_down + 1) % self.players,
            self.eats + (eat,),
            self.eaten | eat.card._bit,
            self.melds,
            self.owners,
        )

    def after_meld(self, seat: int, cards: CardSet) -> "Board":
        """Return the board with a new meld."""
        return self._with(self.melds + (cards,), self.owners + (seat,))

    def after_layoff(self, at: int, card: Card) -> "Board":
        """Return the board with *card* added to a meld."""
        melds = list(self.melds)
        melds[at] = CardSet(FRENCH, melds[at]._mask | card._bit)
        return self._with(tuple(melds), self.owners)

    def _with(self, melds: tuple[CardSet, ...], owners: tuple[int, ...]) -> "Board":
        return Board(
            self.players,
            self.hold_back,
            self.stock,
            self.first_down,
            self.eats,
            self.eaten,
            melds,
            owners,
        )
