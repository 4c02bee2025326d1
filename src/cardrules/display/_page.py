"""One self-contained page that steps through a record: its captions, and its data."""

import base64
import functools
import hashlib
import itertools
import json
import re
import string
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib import resources
from typing import Any

from cardrules._errors import CardRulesError
from cardrules._language import Names, Phrase, language_of, read_names
from cardrules.cards import Card
from cardrules.core import CardPlayed, Event, Spot, State, find_game, view
from cardrules.core._sight import deal_ends, path_to
from cardrules.core._view import deal_events
from cardrules.display._blocks import as_text, one_line, short_names, writable
from cardrules.display._cards import BACK, PAPER, SMALL_PAPER, face
from cardrules.display._scene import Place, Scene, Stage
from cardrules.records import RecordError, Report, validate
from cardrules.records._json import decode
from cardrules.records._validate import Source

# Only a page of ours begins so.
PAGE_OPENING = re.compile(
    rb'<!doctype html>\s<html lang="\w+">\s<head>\s<meta charset="utf-8">\s'
    rb'<meta name="generator" content="cardrules">'
)
_LABELS = {
    "first": Phrase("Start", "Đầu", "Inici"),
    "back": Phrase("Back", "Lùi", "Enrere"),
    "forward": Phrase("Next", "Tiếp", "Endavant"),
    "last": Phrase("End", "Cuối", "Final"),
    "deal": Phrase("Deal", "Ván", "Joc"),
    "step": Phrase("Step", "Bước", "Pas"),
    "stops": Phrase("The record stops at", "Biên bản dừng ở", "El registre s'atura al"),
    "keys": Phrase(
        "Keys: ← → one action, with Shift one deal; Home, End. Point at a dimmed card to see why.",
        "Phím: ← → một nước, kèm Shift là một ván; Home, End. Trỏ vào lá bài mờ để xem lý do.",
        "Tecles: ← → una acció, amb Maj un joc; Inici, Fi. "
        "Assenyalau una carta enfosquida per saber-ne el motiu.",
    ),
    "no_script": Phrase(
        "This page needs JavaScript.",
        "Trang này cần JavaScript.",
        "Aquesta pàgina necessita JavaScript.",
    ),
}
_LONGEST_ACTION = 80
_DEAL = Phrase("deal {number}", "ván {number}", "joc {number}")
_ACTION = Phrase("action {number}", "nước {number}", "acció {number}")
_LEFT_OUT = Phrase(
    "Earlier deals are not drawn, because some of their cards are unknown.",
    "Các ván trước không được vẽ, vì có lá bài chưa biết.",
    "Els jocs anteriors no es dibuixen, perquè no se'n coneixen totes les cartes.",
)
_LONGEST_ON_A_PLATE = 14
_LETTERS = string.ascii_letters


def html(
    record: Mapping[str, Any] | str | bytes,
    *,
    language: str = "en",
    names: Names | None = None,
    preset: str | None = None,
    rules: Mapping[str, object] | None = None,
    meta: bool = False,
) -> str:
    """Return a web page that steps through a record, with every hand open.

    The page needs no network and holds no seed. If the record breaks a rule, the page stops
    there and explains. Seats go by *names*, or else by the record's. *preset* and *rules* apply
    if the record states neither. Of the record's own ``meta`` the page holds only the names,
    unless *meta* is true. A record with no state to draw raises
    :class:`~cardrules.records.RecordError`.
    """
    language, called = language_of(language), read_names(names)
    return page(record, validate(record, preset=preset, rules=rules), language, called, meta=meta)


def page(record: Source, report: Report, language: str, names: Names = (), *, meta: bool) -> str:
    """Return the page of a record that has been validated."""
    last = report.state
    if last is None:
        raise RecordError(report)
    data: Any = record if isinstance(record, Mapping) else decode(record)
    if not data["deals"] and data.get("seed") is None:
        raise CardRulesError("the record has no deal to draw")
    names = short_names(names or names_in(report, len(last.hands)))
    steps = _Steps(last, language, names, is_numbered=not report.names)
    # The table shows the match's deal numbers, which a record need not begin at 1.
    first_deal = int((data.get("start") or {}).get("deal_number") or 1)
    is_whole = steps.ends[0].deal_number == first_deal
    entries, script = _meta_entries(data.get("meta") if meta else None), _file("page.js")
    return string.Template(_file("page.html")).substitute(
        {name: as_text(label.describe(language)) for name, label in _LABELS.items()},
        language=language,
        title=as_text(find_game(last.game).title),
        style=_file("page.css"),
        deals="".join(f"<option>{as_text(heading)}</option>" for heading in steps.headings()),
        fault=as_text(_failure(report, first_deal, language, names)),
        omission="" if is_whole else as_text(_LEFT_OUT.describe(language)),
        meta="".join(f"<dt>{as_text(key)}</dt><dd>{as_text(text)}</dd>" for key, text in entries),
        data=steps.json(),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _file(name: str) -> str:
    return resources.files("cardrules.display").joinpath(name).read_text(encoding="utf-8")


def names_in(report: Report, seats: int) -> Names:
    """Return the names in a record's ``meta``, or else those of its ``seats``."""
    meta = report.meta
    given = meta.get("names", meta.get("players")) if isinstance(meta, Mapping) else None
    is_list = isinstance(given, (list, tuple)) and len(given) == seats
    if given and is_list and all(isinstance(name, str | None) for name in given):
        return list(given)
    return report.names


def _failure(report: Report, first_deal: int, language: str, names: Names) -> str:
    """Return where and why a record fails, or nothing if it does not."""
    if report.ok:
        return ""
    deal = None if report.deal is None else first_deal + report.deal - 1
    numbered = ((_DEAL, deal), (_ACTION, report.action))
    place = ", ".join(what.describe(language, number=n) for what, n in numbered if n is not None)
    if report._action_text is not None:
        place += f" ({one_line(report._action_text, _LONGEST_ACTION)})"
    return f"{place}: {report.describe(language, names=names or None)} [{report.code}]"


def _meta_entries(meta: object) -> list[tuple[str, str]]:
    """Return the keys and values of a record's ``meta`` as text."""
    if meta is None:
        return []
    entries = meta.items() if isinstance(meta, Mapping) else [("meta", meta)]
    as_json = functools.partial(json.dumps, ensure_ascii=False, default=str)
    return [(str(key), text if isinstance(text, str) else as_json(text)) for key, text in entries]


def _json(value: object) -> str:
    # With no "<" in it, the text cannot end its script element.
    text = json.dumps(value, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    return text.replace("<", "\\u003c")


class _Steps:
    """Writes the positions of a match up to its *last* state.

    With *is_numbered*, a name on a plate is followed by its seat's number.
    """

    def __init__(self, last: State, language: str, names: Names, is_numbered: bool) -> None:
        self._game, self.ends = find_game(last.game), deal_ends(last)
        self._language, self._names = language, names
        self._stage = Stage(self._game, language, names)
        self._on_plates = {
            seat: one_line(name, _LONGEST_ON_A_PLATE) + f" ({seat})" * is_numbered
            for seat, name in enumerate(names)
            if name
        }
        # Each text is numbered as it is first looked up, so that a page holds it once.
        self._texts: Mapping[str, int] = defaultdict(itertools.count().__next__)
        # Most of a page is the same few plays and labels, over and over.
        self._play = functools.cache(lambda seat, card: self._say(CardPlayed(0, seat, card)))
        self._letters = functools.lru_cache(maxsize=64)(_letters)

    def headings(self) -> list[str]:
        """Return the heading of each deal."""
        return [self._stage.heading(end.deal_number) for end in self.ends]

    def json(self) -> str:
        """Return the data. It is made a deal at a time, so that only its text is kept."""
        deals = ",".join([_json(self._deal(end)) for end in self.ends])
        cards = {_letters([c]): [c.describe(self._language), *face(c)] for c in self._game.pack}
        order = [place.seat for place in self._stage.scene(self.ends[0]).around()]
        texts = [writable(text) for text in self._texts]
        table = {"cards": cards, "back": BACK, "order": order, "texts": texts}
        table |= {"paper": PAPER, "smallPaper": SMALL_PAPER}
        return f"[{_json(table)},[{deals}]]"

    def _deal(self, end: State) -> list[object]:
        """Return a deal's steps, in which 0 is a part that has not changed."""
        texts = self._texts
        steps: list[object] = []
        before: Sequence[object] = [None] * (1 + len(end.hands))
        for state in path_to(end):
            actor = None if state._table._move is None else state._table._actor
            scene = self._stage.scene(state)
            said = [
                self._play(e.seat, e.card) if type(e) is CardPlayed else self._say(e)
                for e in deal_events(view(state, actor), state.ply - 1)  # as the actor saw them
            ]
            shared = scene.middle, scene.marked, scene.bill
            middle = 0 if shared == before[-1] else self._middle(scene)
            places = [0 if p == before[p.seat] else self._place(p) for p in scene.places]
            steps.append([said, texts[scene.status], middle, *places])
            before = (*scene.places, shared)
        return steps

    def _say(self, event: Event) -> int:
        return self._texts[event.describe(self._language, names=self._names)]

    def _middle(self, scene: Scene) -> list[object]:
        bill = [[self._texts[line] for line in payment] for payment in scene.bill]
        return [self._spots(scene.middle), self._letters(tuple(scene.marked)), *bill]

    def _place(self, place: Place) -> list[object]:
        texts = self._texts
        return [
            texts[f"{self._on_plates.get(place.seat, place.name)} · {place.score}"],
            int(place.is_waiting or place.has_won),
            texts[place.size],
            " ".join(map(self._letters, place.hand)),
            self._spots(place.spots) if place.spots else [],
            self._letters(tuple(place.unplayable)),
            *map(texts.__getitem__, place.unplayable.values()),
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
