"""Spells all the cards on a screen in one way, and breaks lines only between them."""

import re
from collections.abc import Collection, Iterable, Iterator

from rich.text import Text

from cardrules.cards import FRENCH, Card, Pack, Suit
from cardrules.cards._cards import with_sign

_COLOURS = {
    Suit.DIAMONDS: "red",
    Suit.HEARTS: "red",
    Suit.OROS: "yellow",
    Suit.COPES: "red",
    Suit.ESPASES: "cyan",
    Suit.BASTOS: "green",
}
# A line never breaks within a card. If it must, it does after a label, and then between cards.
_WITHIN, _AFTER_LABEL, _BETWEEN = "\x00", "\x01", "\x02"


def _any_of(texts: Iterable[str]) -> str:
    longest_first = sorted(texts, key=len, reverse=True)
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"


class Speller:
    """Writes cards with suit signs; those with none as a record does, or outside English by name.

    The *verbatim* texts, such as names, and whatever is in quotes, stay as they are.
    """

    def __init__(self, pack: Pack, language: str, verbatim: Iterable[str]) -> None:
        has_signs, is_english = pack is FRENCH, language == "en"
        self._comma = "" if has_signs or is_english else ","
        self._spelt = {
            c: with_sign(c) if has_signs else str(c) if is_english else c.describe(language)
            for c in pack
        }
        self._cards = {
            text: c for c in pack for text in (str(c), c.describe(language), self._spelt[c])
        }
        card = _any_of(self._cards)
        self._card = re.compile(rf"({card})(\*?)")
        kept = [_any_of([text]) for text in verbatim if self._card.search(text)]
        run = rf"(?P<run>{card}\*?(?:,? {card}\*?)*)"
        self._run = re.compile("|".join([*kept, r"(?<!\w)'[^']*'(?!\w)", run]))

    def words(self, text: str, dimmed: Collection[Card]) -> list[Text]:
        """Return the pieces of a printable *text* that a line should keep whole."""
        spelt, end = Text(), 0
        for found in filter(lambda found: found["run"], self._run.finditer(text)):
            before = text[end : found.start()]
            spelt.append(re.sub(": $", f":{_AFTER_LABEL}", before))
            for at, (written, star) in enumerate(self._card.findall(found[0])):
                card = self._cards[written]
                style = f"{'dim' if card in dimmed else 'bold'} {_COLOURS.get(card.suit, '')}"
                spelt.append(f"{self._comma}{_BETWEEN}" if at else "")
                spelt.append(self._spelt[card].replace(" ", _WITHIN) + star, style)
            end = found.end()
        return list(spelt.append(text[end:]).split(" ", allow_blank=True))


def _pieces(word: Text, room: int, joints: str = _AFTER_LABEL + _BETWEEN) -> list[Text]:
    """Return a word whole if it fits the *room*, and otherwise broken at its *joints*."""
    whole = word.copy()
    whole.plain = re.sub(f"[{_WITHIN}-{_BETWEEN}]", " ", word.plain)
    if whole.cell_len <= room or not joints:
        return [whole]
    return [piece for part in word.split(joints[0]) for piece in _pieces(part, room, joints[1:])]


def lines(words: Iterable[Text], width: int, lead: str, indent: int) -> Iterator[Text]:
    """Yield lines of a *width*, the first after a *lead* and the others after an *indent*."""
    line, space = Text(lead), ""
    for piece in (piece for word in words for piece in _pieces(word, width - indent)):
        if space and line.cell_len + 1 + piece.cell_len > width:
            yield line
            line, space = Text(" " * indent), ""
        line.append(space).append(piece)
        space = " "
    yield line
