"""What is printed on the cards of each pack, what players call them, and reading that leniently."""

import enum
import functools
import re
from collections.abc import Iterable, Mapping

import attrs

from cardrules._errors import NotationError, quoted
from cardrules._language import Names, Phrase, fold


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


UNKNOWN = -1
"""The index given to ``??``."""

# Spellings beyond those that the library writes, already folded.
_NUMBER_WORDS = {
    1: "xi",
    2: "two deuce hai heo dos",
    3: "three ba tres",
    4: "four bon quatre",
    5: "five nam cinc",
    6: "six sau sis",
    7: "seven bay set",
}
_FRENCH_RANK_WORDS = {
    8: "eight tam vuit",
    9: "nine chin nou",
    10: "ten muoi deu",
    11: "knave boi",
    12: "dam reina",
    13: "gia",
}
_SPANISH_RANK_WORDS = {11: "caballo", 12: "rey"}
_SUIT_WORDS = {
    Suit.CLUBS: "club chuon nhep",
    Suit.DIAMONDS: "diamond",
    Suit.HEARTS: "heart",
    Suit.SPADES: "spade",
    Suit.OROS: "ors coins",
    Suit.COPES: "copas cups",
    Suit.ESPASES: "espadas swords",
    Suit.BASTOS: "bastons batons",
}
_FRENCH_SUIT_SIGNS = ("♣♧", "♦♢", "♥♡❤", "♠♤")

_SEPARATORS = " ,;\"'[]"
_PBN_HAND = re.compile(r"(?:(?:[2-9tjqka]|10)*|-)(?: ?\. ?(?:(?:[2-9tjqka]|10)*|-)){3}")
_SPADES_FIRST = (3, 2, 1, 0)  # the order of suits in PBN and in Unicode


@attrs.frozen
class _Spellings:
    ranks: dict[str, int]
    suits: dict[str, int]
    glyphs: dict[str, int]
    card: re.Pattern[str]


def _any_of(words: Iterable[str]) -> str:
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


@functools.lru_cache(maxsize=2)
def _spellings(faces: Faces) -> _Spellings:
    french = faces is FRENCH_FACES
    rank_signs = {symbol.lower(): rank for rank, symbol in faces.rank_symbols.items()}
    suit_signs = {letter.lower(): suit for suit, letter in enumerate(faces.suit_letters)}
    glyphs = {"??": UNKNOWN}
    if french:
        rank_signs |= {"10": 10, "0": 10}
        suit_signs |= {sign: n for n, signs in enumerate(_FRENCH_SUIT_SIGNS) for sign in signs}
        for row, suit in enumerate(_SPADES_FIRST):
            for rank in range(13):  # Unicode has a knight between the jack and the queen
                glyphs[chr(0x1F0A1 + 16 * row + rank + (rank > 10))] = 13 * suit + rank

    extra = _NUMBER_WORDS | (_FRENCH_RANK_WORDS if french else _SPANISH_RANK_WORDS)
    ranks = rank_signs | {word: rank for rank, words in extra.items() for word in words.split()}
    for rank, name in faces.rank_names.items():
        ranks |= dict.fromkeys(map(fold, attrs.astuple(name)), rank)
    suit_words = {
        fold(word): n
        for n, suit in enumerate(faces.suits)
        for word in (*attrs.astuple(SUIT_NAMES[suit]), *_SUIT_WORDS[suit].split())
    }

    rank_sign, suit_sign = _any_of(rank_signs), _any_of(suit_signs)
    card = re.compile(
        rf"(?:({_any_of(ranks)}) ?(?:of |de |d' ?)?({_any_of(suit_words)})(?![a-z])"
        rf"|({rank_sign}) ?({suit_sign})"
        rf"|({suit_sign}) ?({rank_sign})(?!\d)"
        rf"|({_any_of(glyphs)}))[{re.escape(_SEPARATORS)}]*"
    )
    return _Spellings(ranks, suit_signs | suit_words, glyphs, card)


def read_indexes(text: str, faces: Faces) -> list[int]:
    """Return the cards that *text* names, in its order, with ``UNKNOWN`` for ``??``."""
    spellings = _spellings(faces)
    folded = fold(text)
    if faces is FRENCH_FACES and _PBN_HAND.fullmatch(folded):
        return [
            13 * suit + spellings.ranks[sign] - 1
            for suit, signs in zip(_SPADES_FIRST, folded.split("."), strict=True)
            for sign in re.findall(r"10|\w", signs)
        ]
    indexes = []
    at = len(folded) - len(folded.lstrip(_SEPARATORS))
    while at < len(folded):
        match = spellings.card.match(folded, at)
        if match is None:
            raise NotationError(_why_unreadable(text, folded[at:], faces))
        if match[7]:
            indexes.append(spellings.glyphs[match[7]])
        else:
            rank = spellings.ranks[match[1] or match[3] or match[6]]
            indexes.append(13 * spellings.suits[match[2] or match[4] or match[5]] + rank - 1)
        at = match.end()
    return indexes


def _why_unreadable(text: str, rest: str, faces: Faces) -> str:
    word = re.split("[ ,;]", rest, maxsplit=1)[0]
    where = "" if word == fold(text) else f" in {quoted(text)}"
    if word.isdigit():
        return f"{quoted(word)}{where} is a bare number; a card needs a rank and a suit"
    if faces is FRENCH_FACES and re.fullmatch("1[cdhs]|[cdhs]1", word):
        return f"{quoted(word)}{where} is ambiguous: write A for the ace or T for the ten"
    example = faces.text(faces.indexes()[-2])
    return f"{quoted(word)}{where} is not a card of the {faces.name} pack, such as {example}"
