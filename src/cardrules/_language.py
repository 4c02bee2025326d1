"""Sentences in the players' languages, and the folding that makes reading lenient."""

import re
import unicodedata
from typing import Literal, get_args

import attrs

from cardrules._checks import one_of

Language = Literal["en", "vi", "ca"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

# Accents, emoji selectors, and the invisible marks that come with pasted text.
_MARKS = re.compile("[\u0300-\u036f\ufe00-\ufe0f\u200b-\u200f\ufeff]")


@attrs.frozen
class Phrase:
    """One sentence or name in English, Vietnamese and Catalan, with ``{fields}`` to fill."""

    en: str
    vi: str
    ca: str

    def describe(self, language: str = "en", /, **fields: object) -> str:
        """Return the phrase in *language*, with its fields filled in that language too."""
        template: str = getattr(self, one_of("language", language, LANGUAGES))
        return template.format_map({k: _words(v, language) for k, v in fields.items()})


def _words(value: object, language: str) -> str:
    if isinstance(value, tuple):
        return ", ".join(_words(item, language) for item in value)
    describe = getattr(value, "describe", None)
    return str(value if describe is None else describe(language))


def fold(text: str) -> str:
    """Return *text* in lower case, without accents or stray spaces."""
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).lower()
        text = text.replace("đ", "d").replace("\u2019", "'")
    return " ".join(text.lower().split())


def fold_name(text: str) -> str:
    """Return the name of a game or preset with only its letters and digits."""
    return re.sub(r"[ _-]", "", fold(text))
