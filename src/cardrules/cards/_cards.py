"""Cards, sets of cards and packs, which are defined in terms of each other."""

from collections.abc import Iterable, Iterator
from operator import methodcaller
from typing import Final, TypeAlias, final

from cardrules._errors import CardRulesError, NamedTwice, NotationError, quoted, wrong_type
from cardrules._language import Names, language_of
from cardrules._native import i64
from cardrules._notebook import picture
from cardrules.cards._faces import FRENCH_FACES, SPANISH_FACES, UNKNOWN, Faces, Suit, read_indexes
from cardrules.cards.masks import EVERY_RANK, NO_CARDS, Mask, Small, bit, count, index_of


class _CardHelp:
    __slots__ = ()


@final
class Card(_CardHelp):
    """One card. Get it from its pack: ``FRENCH.card("QS")``.

    Cards have no ``<``, since games rank them differently; see :class:`RankOrder`.
    """

    __slots__ = ("_bit", "_index", "_pack", "_text")

    def __init__(self, pack: "Pack", index: i64) -> None:
        self._pack: Final = pack
        self._index: Final = index
        self._bit: Final = bit(index)
        self._text: Final[str] = pack._faces.text(index)

    @property
    def pack(self) -> "Pack":
        """The pack that the card belongs to."""
        return self._pack

    @property
    def rank(self) -> int:
        """The printed number: the ace is 1, and the jack, queen and king 11 to 13."""
        return self._index % 13 + 1

    @property
    def suit(self) -> Suit:
        """The card's suit."""
        return self._pack._faces.suits[self._index // 13]

    @property
    def index(self) -> int:
        """The card's bit in a mask: ``13 * suit + rank - 1``."""
        return self._index

    @property
    def mask(self) -> int:
        """The mask of this card alone."""
        return self._bit

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return the card's name in ``"en"``, ``"vi"`` or ``"ca"``."""
        return self._pack._faces.describe(self._index, language)

    def __hash__(self) -> int:  # a pack has each card once, so cards are equal by identity
        return self._index

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"{self._pack!r}.card({self._text!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return methodcaller("card", self._text), (self._pack,)

    def _repr_svg_(self) -> str:
        return picture(self)


Cards: TypeAlias = str | Iterable[Card | str]
"""Several cards: as text, or as cards or their texts one by one."""


class _CardSetHelp:
    __slots__ = ()


@final
class CardSet(_CardSetHelp):
    """An immutable set of cards of one pack. Get it from the pack: ``FRENCH.cards("QS 2C")``.

    It has ``len``, ``in``, ``|``, ``&``, ``-``, ``<=`` and ``>=``, which also take text. It
    iterates in pack order: suit by suit, from the ace up.
    """

    __slots__ = ("_mask", "_pack")

    def __init__(self, pack: "Pack", mask: i64) -> None:
        self._pack: Final = pack
        self._mask: Final = mask

    @property
    def pack(self) -> "Pack":
        """The pack that the cards belong to."""
        return self._pack

    @property
    def mask(self) -> int:
        """The set as bits: bit ``13 * suit + rank - 1``, with suits in the pack's order."""
        return self._mask

    def of_suit(self, suit: Suit) -> "CardSet":
        """Return the cards of *suit*."""
        return CardSet(self._pack, self._mask & self._pack.suit_mask(suit))

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return the cards as a sentence in *language* lists them."""
        return CardList(self).describe(language)

    def _list(self) -> list[Card]:
        cards = []
        mask = self._mask
        while mask:
            cards.append(self._pack.at(index_of(mask)))
            mask &= mask - 1
        return cards

    def __iter__(self) -> Iterator[Card]:
        return iter(self._list())

    def __len__(self) -> int:
        return count(self._mask)

    def __contains__(self, card: object) -> bool:
        if isinstance(card, str):
            card = self._beside([card])._pack.card(card)
        return isinstance(card, Card) and card._pack is self._pack and self._mask & card._bit != 0

    def _beside(self, other: Cards) -> "CardSet":
        """Read an operand. An empty set, such as the cards of ``pass``, goes with either pack."""
        try:
            return self._pack.cards(other)
        except CardRulesError as error:
            if self._mask:
                raise
            try:
                return (SPANISH if self._pack is FRENCH else FRENCH).cards(other)
            except CardRulesError:
                raise error from None

    def __or__(self, other: Cards) -> "CardSet":
        more = self._beside(other)
        return CardSet(more._pack, self._mask | more._mask)

    def __and__(self, other: Cards) -> "CardSet":
        return CardSet(self._pack, self._mask & self._beside(other)._mask)

    def __sub__(self, other: Cards) -> "CardSet":
        return CardSet(self._pack, self._mask & ~self._beside(other)._mask)

    def __le__(self, other: Cards) -> bool:
        return self._mask & ~self._beside(other)._mask == 0

    def __ge__(self, other: Cards) -> bool:
        return self._beside(other)._mask & ~self._mask == 0

    def __hash__(self) -> int:
        return self._mask

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CardSet):
            return NotImplemented
        return self._mask == other._mask and self._pack is other._pack

    def __str__(self) -> str:
        return " ".join([card._text for card in self._list()])

    def __repr__(self) -> str:
        return f"{self._pack!r}.cards({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return CardSet, (self._pack, self._mask)

    def _repr_svg_(self) -> str:
        return picture(self)


class _PackHelp:
    __slots__ = ()


@final
class Pack(_PackHelp):
    """A pack of cards, ``FRENCH`` or ``SPANISH``. It reads cards, and iterates over its own."""

    __slots__ = ("_by_characters", "_by_index", "_by_text", "_faces", "_mask")

    def __init__(self, faces: Faces) -> None:
        self._faces: Final = faces
        self._mask: Final[i64] = sum([1 << index for index in faces.indexes()])
        self._by_index: Final[list[Card | None]] = [None] * 52
        self._by_text: Final[dict[str, Card]] = {}
        self._by_characters: Final = bytearray([52]) * (128 * 128)  # 52 is no card's index
        for index in faces.indexes():
            card = self._by_index[index] = Card(self, index)
            self._by_text[card._text] = self._by_text[card._text.lower()] = card
            if len(card._text) == 2:
                self._by_characters[ord(card._text[0]) << 7 | ord(card._text[1])] = index

    @property
    def suits(self) -> tuple[Suit, ...]:
        """The four suits, in pack order."""
        return self._faces.suits

    @property
    def mask(self) -> int:
        """The mask of all its cards."""
        return self._mask

    def from_mask(self, mask: Mask) -> CardSet:
        """Return the set of the cards in a mask."""
        if mask & ~self._mask:
            raise CardRulesError(f"the mask has a bit that is no card of {self!r}")
        return CardSet(self, mask)

    def card(self, card: object) -> Card:
        """Return the one card that a text names, in any spelling."""
        if isinstance(card, Card):
            if card._pack is not self:
                raise CardRulesError(f"{card} is not a card of the {self._faces.name} pack")
            return card
        if not isinstance(card, str):
            raise wrong_type("a card", "a Card or its text", card)
        cards = self.sequence(card)
        if len(cards) != 1:
            raise NotationError(f"expected one card, but {quoted(card)} names {len(cards)}")
        return cards[0]

    def cards(self, cards: Cards = "") -> CardSet:
        """Return the set of the cards named. Naming a card twice is an error."""
        if isinstance(cards, CardSet) and cards._pack is self:
            return cards
        mask: i64 = 0
        for card in self.sequence(cards):
            if mask & card._bit:
                raise NamedTwice(card)
            mask |= card._bit
        return CardSet(self, mask)

    def sequence(self, cards: Cards) -> tuple[Card, ...]:
        """Return the cards named, in the order given."""
        known = []
        for card in self._read(cards):
            if card is None:
                raise NotationError("an unknown card (??) is allowed only in a record")
            known.append(card)
        return tuple(known)

    def _read(self, cards: object) -> list[Card | None]:
        """Return the cards named, in order, with ``None`` for each ``??``."""
        if isinstance(cards, str):
            return self._read_text(cards)
        if isinstance(cards, (bytes, dict)) or not isinstance(cards, Iterable):
            raise wrong_type("cards", "text or a collection of cards", cards)
        found: list[Card | None] = []
        for item in cards:
            if isinstance(item, str):
                found.extend(self._read_text(item))
            else:
                found.append(self.card(item))
        return found

    def _read_text(self, text: str) -> list[Card | None]:
        cards = [self._by_text.get(word) for word in text.split(" ")]
        if all(card is not None for card in cards):
            return cards
        return [None if at == UNKNOWN else self.at(at) for at in read_indexes(text, self._faces)]

    def _usual_hand(self, text: str) -> Mask:
        """Read distinct cards of two characters, one space apart, quickly. Other text gives 0."""
        data, hand = text.encode() if len(text) % 3 == 2 and text.isascii() else b"", NO_CARDS
        size: i64 = len(data)
        for at in range(0, size, 3):
            rank: i64 = data[at]
            card = bit(self._by_characters[rank << 7 | data[at + 1]])
            if not card & self._mask & ~hand or (at and data[at - 1] != 32):
                return NO_CARDS
            hand |= card
        return hand

    def at(self, index: Small) -> Card:
        """Return the card with this *index*."""
        card = self._by_index[index] if 0 <= index < 52 else None
        if card is None:
            raise CardRulesError(f"no card of {self!r} has the index {index}")
        return card

    def suit_mask(self, suit: Suit) -> Mask:
        """Return the mask of the cards of *suit*."""
        if suit not in self.suits:
            raise CardRulesError(f"{quoted(suit)} is not a suit of the {self._faces.name} pack")
        return self._mask & EVERY_RANK << (13 * self.suits.index(suit))

    def __iter__(self) -> Iterator[Card]:
        return iter(CardSet(self, self._mask))

    def __len__(self) -> int:
        return count(self._mask)

    def __repr__(self) -> str:
        return self._faces.name.upper()

    def __reduce__(self) -> str:
        return repr(self)


class CardList:
    """Cards in a chosen order, as a field of a sentence."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._cards: Final = tuple(cards)

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return the cards as they are written in English, and elsewhere with signs or names."""
        if language_of(language) == "en":
            return " ".join([card._text for card in self._cards])
        if all([card._pack is FRENCH for card in self._cards]):
            return " ".join([with_sign(card) for card in self._cards])
        return ", ".join([card.describe(language) for card in self._cards])


def with_sign(card: Card) -> str:
    """Return a French card as it is printed, such as ``10♥``."""
    return card._text[0].replace("T", "10") + "♣♦♥♠"[card._index // 13]


FRENCH: Final = Pack(FRENCH_FACES)
SPANISH: Final = Pack(SPANISH_FACES)


def french_card(card: Card | str) -> Card:
    """Return a French card. attrs types a field by a converter only if that is a function."""
    return FRENCH.card(card)


def french_cards(cards: Cards) -> CardSet:
    """Return a set of French cards, likewise."""
    return FRENCH.cards(cards)


def card_set(cards: Cards) -> CardSet:
    """Return cards as a set of their own pack. Text alone is read as French."""
    if isinstance(cards, CardSet):
        return cards
    if isinstance(cards, str):
        return FRENCH.cards(cards)
    items = list(cards)
    packs = [item._pack for item in items if isinstance(item, Card)]
    return (packs[0] if packs else FRENCH).cards(items)
