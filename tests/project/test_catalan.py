"""Every game speaks Catalan with the players' own words."""

import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2] / "src/cardrules"
TEXTS = {path: path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.py")}


@pytest.mark.parametrize(
    ("bookish", "spoken"),
    [
        (r"\bdonad(a|es)\b", "el joc"),
        (r"\b(la|una|primera|darrera) basa\b|\bbases:", "guanya la jugada"),
        (r"guanya de mà", "guanya d'entrada"),
        (r"\btira(r)? \{card\}", "tira {card:el}"),
        (r"politana \(", "politana {suit:de}"),
        (r"els jugadors \{\w+\}", "la parella {winners:&}"),
    ],
)
def test_the_source_has_the_players_words(bookish, spoken):
    assert [path for path, text in TEXTS.items() if re.search(bookish, text, re.IGNORECASE)] == []
    assert any(spoken in text for text in TEXTS.values())
