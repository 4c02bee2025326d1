"""What is printed on the cards of each pack, and what players call them."""

import enum
from collections.abc import Mapping

import attrs

from cardrules._language import Names, Phrase


class Suit(enum.StrEnum):
    """A suit of the French or the Spanish pack."""

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"
    OROS = "oros"
    COPES = "copes"
    ESPASES = "espases"
    BASTOS = "bastos"

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return the suit's name in ``"en"``, ``"vi"`` or ``"ca"``."""
        return SUIT_NAMES[self].describe(language)


SUIT_NAMES = {
    Suit.CLUBS: Phrase("clubs", "tép", "trèvols"),
    Suit.DIAMONDS: Phrase("diamonds", "rô", "diamants"),
    Suit.HEARTS: Phrase("hearts", "cơ", "cors"),
    Suit.SPADES: Phrase("spades", "bích", "piques"),
    Suit.OROS: Phrase("oros", "tiền", "oros"),
    Suit.COPES: Phrase("copes", "cốc", "copes"),
    Suit.ESPASES: Phrase("espases", "kiếm", "espases"),
    Suit.BASTOS: Phrase("bastos", "gậy", "bastos"),
}

_NAME = Phrase("{rank} of {suit}", "{rank} {suit}", "{rank} {suit:de}")
_ACE = Phrase("ace", "át", "as")


@attrs.frozen(eq=False)
class Faces:
    """The suits and ranks of one pack. A card's index is ``13 * suit + rank - 1``."""

    name: str
    suits: tuple[Suit, ...]
    suit_letters: str
    rank_symbols: Mapping[int, str]
    rank_names: Mapping[int, Phrase]

    def indexes(self) -> list[int]:
        """Return the index of every card, in pack order."""
        return [13 * suit + rank - 1 for suit in range(4) for rank in self.rank_symbols]

    def text(self, index: int) -> str:
        """Return a card as it is written."""
        return self.rank_symbols[index % 13 + 1] + self.suit_letters[index // 13]

    def describe(self, index: int, language: str) -> str:
        """Return a card as it is spoken."""
        rank, suit = index % 13 + 1, self.suits[index // 13]
        return _NAME.describe(language, rank=self.rank_names.get(rank, rank), suit=suit)


FRENCH_FACES = Faces(
    "French",
    (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES),
    "CDHS",
    dict(enumerate("A23456789TJQK", 1)),
    {
        1: _ACE,
        11: Phrase("jack", "J", "jota"),
        12: Phrase("queen", "Q", "dama"),
        13: Phrase("king", "K", "rei"),
    },
)

SPANISH_FACES = Faces(
    "Spanish",
    (Suit.OROS, Suit.COPES, Suit.ESPASES, Suit.BASTOS),
    "oceb",
    {rank: str(rank) for rank in (1, 2, 3, 4, 5, 6, 7, 10, 11, 12)},
    {
        1: _ACE,
        10: Phrase("sota", "bồi", "sota"),
        11: Phrase("cavall", "mã", "cavall"),
        12: Phrase("rei", "vua", "rei"),
    },
)
