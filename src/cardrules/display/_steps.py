"""A record as the steps of a page, with what must be said about it."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from cardrules._language import Phrase
from cardrules.core._state import State, deal_ends, path_to
from cardrules.core._telling import events
from cardrules.display._scene import Scene, state_scene
from cardrules.records import Report

_LONGEST_NAME, _LONGEST_ACTION = 14, 80
_DEAL = Phrase("deal {number}", "ván {number}", "donada {number}")
_ACTION = Phrase("action {number}", "nước {number}", "jugada {number}")
_LEFT_OUT = Phrase(
    "Earlier deals are not drawn, because some of their cards are unknown.",
    "Các ván trước không được vẽ, vì có lá bài chưa biết.",
    "Les donades anteriors no es dibuixen, perquè no se'n coneixen totes les cartes.",
)


@attrs.frozen
class Step:
    """The table after an action, the index of its ``deal``, and what happened."""

    scene: Scene
    deal: int
    sentences: tuple[str, ...]


def steps(last: State, meta: object, language: str) -> Iterator[Step]:
    """Yield every position of the match up to *last*."""
    names = _names(meta, len(last.hands))
    for deal, end in enumerate(deal_ends(last)):
        actors = [None, *(seat for seat, _ in end.history)]
        for state, actor in zip(path_to(end), actors, strict=True):
            # The seat that acts sees the most: the cards that it passes or draws.
            seen = events(state, actor, since=state.ply - 1)
            sentences = tuple(event.describe(language) for event in seen)
            yield Step(_named(state_scene(state, language), names), deal, sentences)


def _names(meta: object, seats: int) -> list[str]:
    given = meta.get("names", meta.get("players")) if isinstance(meta, Mapping) else None
    is_list = isinstance(given, (list, tuple)) and len(given) == seats
    if given and is_list and all(isinstance(name, str) for name in given):
        return [_cut(name, _LONGEST_NAME) for name in given]
    return []


def _cut(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"


def _named(scene: Scene, names: list[str]) -> Scene:
    if not names:
        return scene
    places = (attrs.evolve(p, name=f"{names[p.seat]} ({p.seat})") for p in scene.places)
    return attrs.evolve(scene, places=tuple(places))


def failure(report: Report, record: Mapping[str, Any], language: str) -> str:
    """Return where and why a record fails, or nothing if it does not."""
    if report.ok:
        return ""
    # The table shows the match's deal numbers, which a record need not begin at 1.
    deal = None if report.deal is None else _first_deal(record) + report.deal - 1
    numbered = ((_DEAL, deal), (_ACTION, report.action))
    place = ", ".join(what.describe(language, number=n) for what, n in numbered if n is not None)
    if report.deal is not None and report.action is not None:
        action = record["deals"][report.deal - 1]["actions"][report.action - 1]
        place += f" ({_cut(str(action), _LONGEST_ACTION)})"
    return f"{place}: {report.describe(language)} [{report.code}]"


def omission(last: State, record: Mapping[str, Any], language: str) -> str:
    """Return a notice if the steps do not begin where the record does."""
    is_whole = deal_ends(last)[0].deal_number == _first_deal(record)
    return "" if is_whole else _LEFT_OUT.describe(language)


def _first_deal(record: Mapping[str, Any]) -> int:
    return int((record.get("start") or {}).get("deal_number", 1))


def meta_entries(meta: object) -> list[tuple[str, str]]:
    """Return the keys and values of a record's ``meta`` as text."""
    if meta is None:
        return []
    entries = meta.items() if isinstance(meta, Mapping) else [("meta", meta)]
    return [
        (
            str(key),
            text if isinstance(text, str) else json.dumps(text, ensure_ascii=False, default=str),
        )
        for key, text in entries
    ]
