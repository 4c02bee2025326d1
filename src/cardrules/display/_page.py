"""One self-contained page that steps through a record."""

import base64
import hashlib
import re
import string
from collections.abc import Mapping
from importlib import resources
from typing import Any, BinaryIO

from cardrules._errors import CardRulesError
from cardrules._language import Names, Phrase, language_of, read_names
from cardrules.core._registry import find_game
from cardrules.display._blocks import as_text, short_names
from cardrules.display._captions import failure, meta_entries, names_in, omission
from cardrules.display._steps import Steps
from cardrules.records import RecordError, Report, validate
from cardrules.records._json import decode, decode_bytes

_OPENING = re.compile(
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
        "Keys: ← → one action, ↑ ↓ one deal, Home, End. Point at a dimmed card to see why.",
        "Phím: ← → một nước, ↑ ↓ một ván, Home, End. Trỏ vào lá bài mờ để xem lý do.",
        "Tecles: ← → una acció, ↑ ↓ un joc, Inici, Fi. "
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


def page(
    record: Mapping[str, Any] | str | bytes,
    report: Report,
    language: str,
    names: Names = (),
    *,
    meta: bool,
) -> str:
    """Return the page of a record that has been validated."""
    last = report.state
    if last is None:
        raise RecordError(report)
    source = decode_bytes(bytes(record)) if isinstance(record, (bytes, bytearray)) else record
    data: Any = decode(source) if isinstance(source, str) else source
    if not data["deals"] and data.get("seed") is None:
        raise CardRulesError("the record has no deal to draw")
    names = short_names(names or names_in(report, len(last.hands)))
    steps = Steps(last, language, names, is_numbered=not report.names)
    entries, script = meta_entries(data.get("meta") if meta else None), _file("page.js")
    return string.Template(_file("page.html")).substitute(
        {name: as_text(label.describe(language)) for name, label in _LABELS.items()},
        language=language,
        title=as_text(find_game(last.game).title),
        style=_file("page.css"),
        deals="".join(f"<option>{as_text(heading)}</option>" for heading in steps.headings()),
        fault=as_text(failure(report, data, language, names)),
        omission=as_text(omission(last, data, language)),
        meta="".join(f"<dt>{as_text(key)}</dt><dd>{as_text(text)}</dd>" for key, text in entries),
        data=steps.json(),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def is_page(file: BinaryIO) -> bool:
    """Say whether a file begins as only :func:`page` begins one."""
    return _OPENING.match(file.read(256)) is not None


def _file(name: str) -> str:
    return resources.files("cardrules.display").joinpath(name).read_text(encoding="utf-8")
