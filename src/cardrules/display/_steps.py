"""A match as the data of a page: each position, in terms that ``page.js`` lays out."""

import functools
import json
import string
from collections.abc import Iterator, Sequence

from cardrules._language import Names
from cardrules.cards import Card
from cardrules.core._events import CardPlayed, Event
from cardrules.core._game import Spot
from cardrules.core._play import view
from cardrules.core._registry import find_game
from cardrules.core._sight import deal_ends, path_to
from cardrules.core._state import State
from cardrules.core._view import deal_events
from cardrules.display._blocks import one_line, writable
from cardrules.display._cards import BACK, SHADE, face
from cardrules.display._scene import Place, Stage

_LONGEST_ON_A_PLATE = 14
_LETTERS = string.ascii_letters


def _json(value: object) -> str:
    # With no "<" in it, the text cannot end its script element.
    text = json.dumps(value, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    return text.replace("<", "\\u003c")


class _Numbers(dict[str, int]):
    """Numbers each text as it is first looked up, so that a page holds it once."""

    def __missing__(self, text: str) -> int:
        number = self[text] = len(self)
        return number


class Steps:
    """Writes the positions of a match up to its *last* state.

    With *is_numbered*, a name on a plate is followed by its seat's number.
    """

    def __init__(self, last: State, language: str, names: Names, is_numbered: bool) -> None:
        self._game, self._ends = find_game(last.game), deal_ends(last)
        self._language, self._names = language, names
        self._stage = Stage(self._game, language, names)
        self._on_plates = {
            seat: one_line(name, _LONGEST_ON_A_PLATE) + f" ({seat})" * is_numbered
            for seat, name in enumerate(names)
            if name
        }
        self._texts = _Numbers()
        # Most of a page is the same few plays and labels, over and over.
        self._play = functools.cache(lambda seat, card: self._say(CardPlayed(0, seat, card)))
        self._letters = functools.lru_cache(maxsize=64)(_letters)

    def headings(self) -> list[str]:
        """Return the heading of each deal."""
        return [self._stage.heading(end.deal_number) for end in self._ends]

    def json(self) -> str:
        """Return the data. It is made a deal at a time, so that only its text is kept."""
        deals = ",".join([_json(self._deal(end)) for end in self._ends])
        cards = {
            _letters([c]): [c.describe(self._language), "".join(face(c))] for c in self._game.pack
        }
        order = [place.seat for place in self._stage.of_state(self._ends[0]).around()]
        texts = [writable(text) for text in self._texts]
        table = {"cards": cards, "back": BACK, "shade": SHADE, "order": order, "texts": texts}
        return f"[{_json(table)},[{deals}]]"

    def _deal(self, end: State) -> list[object]:
        """Return a deal's steps, in which 0 is a part that has not changed."""
        texts = self._texts
        steps: list[object] = []
        before: Sequence[object] = [None] * (1 + len(end.hands))
        for state, events in self._happenings(end):
            scene = self._stage.of_state(state)
            said = [
                self._play(e.seat, e.card) if type(e) is CardPlayed else self._say(e)
                for e in events
            ]
            middle = 0 if scene.middle == before[-1] else self._spots(scene.middle)
            places = [0 if p == before[p.seat] else self._place(p) for p in scene.places]
            steps.append([said, texts[scene.status], middle, *places])
            before = (*scene.places, scene.middle)
        return steps

    def _say(self, event: Event) -> int:
        return self._texts[event.describe(self._language, names=self._names)]

    def _happenings(self, end: State) -> Iterator[tuple[State, list[Event]]]:
        """Yield each state of a deal with its events, as the seat that acted saw them."""
        for state in path_to(end):
            table = state._table
            seen = view(state, None if table._move is None else table._actor)
            yield state, list(deal_events(seen, state.ply - 1))

    def _place(self, place: Place) -> list[object]:
        texts = self._texts
        dimmed, reasons = zip(*place.unplayable, strict=True) if place.unplayable else ((), ())
        return [
            texts[place.plate_of(self._on_plates.get(place.seat, place.name))],
            int(place.is_waiting or place.has_won),
            texts[place.size],
            self._letters(place.hand),
            self._spots(place.spots) if place.spots else [],
            self._letters(dimmed),
            *map(texts.__getitem__, reasons),
        ]

    def _spots(self, spots: Sequence[Spot]) -> list[object]:
        texts, letters = self._texts, self._letters
        return [
            [texts[s.label], letters(tuple(s.cards)), s.face_down, int(s.kind == "trick")]
            for s in spots
        ]


def _letters(cards: Sequence[Card]) -> str:
    """Return cards as a letter each."""
    return "".join([_LETTERS[card.index] for card in cards])
