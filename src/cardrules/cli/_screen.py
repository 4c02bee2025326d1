"""What ``cardrules play`` shows. Everything goes out as text, never as markup."""

import io
import sys
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cardrules._language import Names, Phrase
from cardrules.cards import FRENCH, Card, Suit
from cardrules.cards._cards import with_sign
from cardrules.cli._output import printable
from cardrules.core import Action, Event, Spot, View, Violation
from cardrules.display._blocks import short_names
from cardrules.display._scene import Place, scene_of

_YOU = Phrase("{name} (you)", "{name} (bạn)", "{name} (vós)")
_HELD = Phrase("{count} in hand", "còn {count} lá", "{count} a la mà")
_COLOURS = {
    Suit.DIAMONDS: "red",
    Suit.HEARTS: "red",
    Suit.OROS: "yellow",
    Suit.COPES: "red",
    Suit.ESPASES: "cyan",
    Suit.BASTOS: "green",
}
_LOOKALIKES = str.maketrans("đĐ·♣♦♥♠", "dD.CDHS")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # the command has one way to end on a closed pipe


class Screen:
    """The player's terminal, in one language and with the seats' names."""

    def __init__(self, language: str, names: Names = ()) -> None:
        self.language, self.names = language, short_names(names)
        self._console = _Console(markup=False, emoji=False, highlight=False)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def _can_show(self, text: str) -> bool:
        try:
            text.encode(self._console.encoding)
        except UnicodeError:
            return False
        return True

    def _text(self, text: str, style: str = "") -> Text:
        """Return text for this console, without the accents and signs that it lacks."""
        letters = (
            c if self._can_show(c) else unicodedata.normalize("NFD", c)[0].translate(_LOOKALIKES)
            for c in printable(text)
        )
        return Text("".join(letters), style)

    def words(self, told: Action | Event | Violation) -> str:
        """Return something in the player's language, with the seats by name."""
        return told.describe(self.language, names=self.names)

    def say(self, text: str, style: str = "") -> None:
        """Show a line."""
        self._console.print(self._text(text, style), soft_wrap=True)

    def tell(self, phrase: Phrase, style: str = "", **fields: object) -> None:
        """Show a phrase in the player's language."""
        self.say(phrase.describe(self.language, **fields), style)

    def ask(self, prompt: Phrase, **fields: object) -> str:
        """Return a line from the player. The end of input raises ``EOFError``."""
        question = self._text(prompt.describe(self.language, **fields) + " > ", "bold")
        self._console.print(question, end="", soft_wrap=True)
        line = "" if sys.stdin is None else sys.stdin.readline()
        if not line:
            self.say("")
            raise EOFError
        if not sys.stdin.isatty():
            self.say(line.strip())
        return line.strip()

    def menu(self, actions: Iterable[Action]) -> None:
        """Show actions with their numbers."""
        items = [
            Text.assemble((f"{number:>2}) ", "dim"), self._text(self.words(action)))
            for number, action in enumerate(actions, 1)
        ]
        self._console.print(Columns(items, padding=(0, 2)))

    def table(self, seen: View) -> None:
        """Show the table as a seat sees it."""
        scene = scene_of(seen, self.language, self.names)
        self.say("")
        self.say(f"{scene.heading}: {scene.status}", "bold reverse")
        if scene.middle:
            self._console.print(Text("  ") + self._spots(scene.middle))
        grid = Table.grid(padding=(0, 2))
        for is_last in (False, False, True):
            grid.add_column(no_wrap=not is_last, overflow="fold")
        for place in scene.places:
            is_own = place.seat == scene.viewer
            name = _YOU.describe(self.language, name=place.name) if is_own else place.name
            mark = ">" if place.is_waiting else " "
            grid.add_row(
                self._text(f"{mark} {name}", "bold" if is_own else ""),
                self._text(place.score),
                self._holding(place),
            )
        self._console.print(grid)

    def _holding(self, place: Place) -> Text:
        hand = self._cards(place.hand, [card for card, _ in place.unplayable])
        if place.face_down:
            hand = self._text(_HELD.describe(self.language, count=place.face_down), "dim")
        return Text("\n" if place.hand else "; ").join(
            filter(None, [hand, self._spots(place.spots)])
        )

    def _spots(self, spots: Sequence[Spot]) -> Text:
        return Text("; ").join(
            self._text(f"{spot.label}: " if spot.cards else spot.label) + self._cards(spot.cards)
            for spot in spots
        )

    def _cards(self, cards: Sequence[Card], dimmed: Sequence[Card] = ()) -> Text:
        """Return cards with suit signs; those with none as written, or outside English by name."""
        write: Callable[[Card], str] = with_sign
        gap = " "
        if cards and cards[0].pack is not FRENCH:
            write, gap = (str, " ") if self.language == "en" else (self._name, ", ")
        return Text(gap).join(
            self._text(write(c), f"{'dim' if c in dimmed else 'bold'} {_COLOURS.get(c.suit, '')}")
            for c in cards
        )

    def _name(self, card: Card) -> str:
        return card.describe(self.language)
