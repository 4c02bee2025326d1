"""What a page says about its record: who played, where it fails, and what else it holds."""

import json
from collections.abc import Mapping
from typing import Any

from cardrules._language import Names, Phrase
from cardrules.core._sight import deal_ends
from cardrules.core._state import State
from cardrules.display._blocks import one_line
from cardrules.records import Report

_LONGEST_ACTION = 80
_DEAL = Phrase("deal {number}", "ván {number}", "joc {number}")
_ACTION = Phrase("action {number}", "nước {number}", "acció {number}")
_LEFT_OUT = Phrase(
    "Earlier deals are not drawn, because some of their cards are unknown.",
    "Các ván trước không được vẽ, vì có lá bài chưa biết.",
    "Els jocs anteriors no es dibuixen, perquè no se'n coneixen totes les cartes.",
)


def names_in(report: Report, seats: int) -> Names:
    """Return the names in a record's ``meta``, or else those of its ``seats``."""
    meta = report.meta
    given = meta.get("names", meta.get("players")) if isinstance(meta, Mapping) else None
    is_list = isinstance(given, (list, tuple)) and len(given) == seats
    if given and is_list and all(isinstance(name, str | None) for name in given):
        return list(given)
    return report.names


def failure(report: Report, record: Mapping[str, Any], language: str, names: Names) -> str:
    """Return where and why a record fails, or nothing if it does not."""
    if report.ok:
        return ""
    # The table shows the match's deal numbers, which a record need not begin at 1.
    deal = None if report.deal is None else _first_deal(record) + report.deal - 1
    numbered = ((_DEAL, deal), (_ACTION, report.action))
    place = ", ".join(what.describe(language, number=n) for what, n in numbered if n is not None)
    if report._action_text is not None:
        place += f" ({one_line(report._action_text, _LONGEST_ACTION)})"
    return f"{place}: {report.describe(language, names=names or None)} [{report.code}]"


def omission(last: State, record: Mapping[str, Any], language: str) -> str:
    """Return a notice if the steps do not begin where the record does."""
    is_whole = deal_ends(last)[0].deal_number == _first_deal(record)
    return "" if is_whole else _LEFT_OUT.describe(language)


def _first_deal(record: Mapping[str, Any]) -> int:
    return int((record.get("start") or {}).get("deal_number") or 1)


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
