"""One self-contained page that steps through a record."""

import base64
import hashlib
import json
import string
from collections.abc import Hashable, Mapping, Sequence
from importlib import resources
from typing import Any, TypeVar

from cardrules._checks import one_of
from cardrules._errors import CardRulesError
from cardrules._language import LANGUAGES, Phrase
from cardrules.core._state import State
from cardrules.display._blocks import Block, as_text, opening_tag
from cardrules.display._felt import tables
from cardrules.display._steps import Step, failure, meta_entries, omission, steps
from cardrules.records import RecordError, Report, validate
from cardrules.records._encoding import decode_bytes
from cardrules.records._json import decode

_T = TypeVar("_T", bound=Hashable)

_LABELS = {
    "first": Phrase("Start", "Đầu", "Inici"),
    "back": Phrase("Back", "Lùi", "Enrere"),
    "forward": Phrase("Next", "Tiếp", "Endavant"),
    "last": Phrase("End", "Cuối", "Final"),
    "deal": Phrase("Deal", "Ván", "Donada"),
    "step": Phrase("Step", "Bước", "Pas"),
    "stops": Phrase("The record stops at", "Biên bản dừng ở", "El registre s'atura a la"),
    "keys": Phrase(
        "Keys: ← → one action, ↑ ↓ one deal, Home, End. Point at a dimmed card to see why.",
        "Phím: ← → một nước, ↑ ↓ một ván, Home, End. Trỏ vào lá bài mờ để xem lý do.",
        "Tecles: ← → una jugada, ↑ ↓ una donada, Inici, Fi. "
        "Assenyalau una carta enfosquida per saber-ne el motiu.",
    ),
    "no_script": Phrase(
        "This page needs JavaScript.",
        "Trang này cần JavaScript.",
        "Aquesta pàgina necessita JavaScript.",
    ),
}


def html(
    record: Mapping[str, Any] | str | bytes,
    *,
    language: str = "en",
    preset: str | None = None,
    rules: Mapping[str, object] | None = None,
) -> str:
    """Return a web page that steps through a record, with every hand open.

    The page needs no network and holds no seed. If the record breaks a rule, the page stops
    there and explains. *preset* and *rules* apply if the record states neither. A record
    with no state to draw raises :class:`~cardrules.records.RecordError`.
    """
    one_of("language", language, LANGUAGES)
    return page(record, validate(record, preset=preset, rules=rules), language)


def page(record: Mapping[str, Any] | str | bytes, report: Report, language: str) -> str:
    """Return the page of a record that has been validated."""
    last = report.state
    if last is None:
        raise RecordError(report)
    source = decode_bytes(bytes(record)) if isinstance(record, (bytes, bytearray)) else record
    data: Any = decode(source) if isinstance(source, str) else source
    if not data["deals"] and data.get("seed") is None:
        raise CardRulesError("the record has no deal to draw")
    return _page(last, data, failure(report, data, language), language)


def _page(last: State, record: Mapping[str, Any], fault: str, language: str) -> str:
    meta = record.get("meta")
    match = list(steps(last, meta, language))
    pictures = tables([step.scene for step in match], language)
    deals = {step.deal: step.scene.heading for step in match}
    script, title = _file("page.js"), last._setup.game.title
    return string.Template(_file("page.html")).substitute(
        {name: as_text(label.describe(language)) for name, label in _LABELS.items()},
        language=language,
        title=as_text(title),
        style=_file("page.css"),
        table=opening_tag(pictures[0], title) + "</svg>",
        deals="".join(f"<option>{as_text(heading)}</option>" for heading in deals.values()),
        fault=as_text(fault),
        omission=as_text(omission(last, record, language)),
        meta="".join(f"<dt>{as_text(k)}</dt><dd>{as_text(v)}</dd>" for k, v in meta_entries(meta)),
        data=_data(match, pictures),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _file(name: str) -> str:
    return resources.files("cardrules.display").joinpath(name).read_text(encoding="utf-8")


def _data(match: Sequence[Step], pictures: Sequence[Block]) -> str:
    """Return the steps as JSON. They name marks, and marks name parts, so nothing repeats."""
    parts: dict[str, int] = {}
    marks: dict[tuple[object, ...], int] = {}
    frames = []
    for step, picture in zip(match, pictures, strict=True):
        drawn = [
            _number(marks, (mark.transform, *(_number(parts, part) for part in mark.parts)))
            for mark in picture.marks
        ]
        frames.append({"deal": step.deal, "said": step.sentences, "marks": drawn})
    data = {"parts": list(parts), "marks": list(marks), "steps": frames}
    # With no "<" in it, the text cannot end its script element.
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _number(numbers: dict[_T, int], value: _T) -> int:
    return numbers.setdefault(value, len(numbers))
