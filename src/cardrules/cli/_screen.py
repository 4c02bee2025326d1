"""What ``cardrules play`` shows. Everything goes out as text, never as markup.

All the cards on a screen are spelt in one way, and lines break only between them.
"""

import io
import os
import re
import sys
import unicodedata
from collections.abc import Collection, Iterable, Iterator

from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from cardrules._language import Names, Phrase
from cardrules.cards import FRENCH, Card, Pack, Suit
from cardrules.cards._cards import with_sign
from cardrules.cli._output import printable
from cardrules.core import Action, Event, View, Violation
from cardrules.display._blocks import short_names
from cardrules.display._scene import scene_of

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


_YOU = Phrase("{name} (you)", "{name} (bạn)", "{name} (vós)")
_HELD = Phrase("{count} in hand", "còn {count} lá", "{count} a la mà")
_ROOM_FOR_A_HAND = 44
_LOOKALIKES = str.maketrans("đĐ·♣♦♥♠", "dD.CDHS")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # the command has one way to end on a closed pipe


class Screen:
    """The player's terminal, in one language and with the seats' names."""

    def __init__(self, pack: Pack, language: str, names: Names, file: str | None) -> None:
        self.language, self.names = language, short_names(names)
        self._speller = Speller(pack, language, [printable(t) for t in (*self.names, file) if t])
        self._console = _Console(markup=False, emoji=False, highlight=False)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def _showable(self, letter: str) -> str:
        """Return a letter without any accent or sign that this console lacks."""
        try:
            letter.encode(self._console.encoding)
        except UnicodeError:
            return unicodedata.normalize("NFD", letter)[0].translate(_LOOKALIKES)
        return letter

    def _lines(
        self, text: str, lead: str = "", indent: int = 2, dimmed: Collection[Card] = ()
    ) -> list[Text]:
        """Return text as lines for this console. A pipe has no width, unless it is given one."""
        has_width = self._console.is_terminal or "COLUMNS" in os.environ
        width = self._console.width if has_width else sys.maxsize
        broken = list(lines(self._speller.words(printable(text), dimmed), width, lead, indent))
        for line in broken:
            line.plain = "".join(map(self._showable, line.plain))
        return broken

    def _print(self, text: list[Text], style: str = "", end: str = "\n") -> None:
        self._console.print(Text("\n").join(text), style=style, end=end, soft_wrap=True)

    def words(self, told: Action | Event | Violation) -> str:
        """Return something in the player's language, with the seats by name."""
        return told.describe(self.language, names=self.names)

    def say(self, text: str, style: str = "", indent: int = 0) -> None:
        """Show a sentence."""
        self._print(self._lines(text, " " * indent, indent + 2), style)

    def tell(self, phrase: Phrase, style: str = "", **fields: object) -> None:
        """Show a phrase in the player's language."""
        self.say(phrase.describe(self.language, **fields), style)

    def ask(self, prompt: Phrase, **fields: object) -> str:
        """Return a line from the player. The end of input raises ``EOFError``."""
        self._print(self._lines(prompt.describe(self.language, **fields) + " >"), "bold", end=" ")
        line = "" if sys.stdin is None else sys.stdin.readline()
        if not line:
            self.say("")
            raise EOFError
        if not sys.stdin.isatty():
            self._print(self._lines("", printable(line.strip())))
        return line.strip()

    def menu(self, actions: Iterable[Action]) -> None:
        """Show actions with their numbers."""
        items = [self._lines(self.words(a), f"{n:>2}) ", 4) for n, a in enumerate(actions, 1)]
        if max(item[0].cell_len for item in items) < self._console.width // 2:
            self._console.print(Columns([Text("\n").join(item) for item in items], padding=(0, 2)))
        else:
            self._print([line for item in items for line in item])

    def table(self, seen: View) -> None:
        """Show the table as a seat sees it."""
        scene = scene_of(seen, self.language, self.names)
        self.say("")
        self.say(f"{scene.heading}: {scene.status}", "bold reverse")
        if scene.middle:
            self.say(scene.spots_text(scene.middle), indent=2)
        names = [printable(place.name) for place in scene.places]
        if scene.viewer is not None:
            names[scene.viewer] = _YOU.describe(self.language, name=names[scene.viewer])
        longest = max(map(cell_len, names))
        indent = longest + max(len(place.score) for place in scene.places) + 6
        for place, name in zip(scene.places, names, strict=True):
            mark, gap = ">" if place.is_waiting else " ", " " * (longest - cell_len(name))
            lead, at = f"{mark} {name}{gap}  {place.score}", indent
            held = _HELD.describe(self.language, count=place.face_down) if place.face_down else ""
            rest = "; ".join(filter(None, [held, scene.spots_text(place.spots)]))
            texts = [text for text in (scene.hand_text(place), rest) if text]
            if not texts or indent + _ROOM_FOR_A_HAND > self._console.width:
                self.say(f"{mark} {name}  {place.score}" if texts else lead)
                lead, at = "", 4
            for text in texts:
                lead += " " * (at - cell_len(lead))
                self._print(self._lines(text, lead, at, place.unplayable))
                lead = ""
        for payment in scene.bill:
            for number, line in enumerate(payment):
                self.say(line, indent=6 if number else 2)
