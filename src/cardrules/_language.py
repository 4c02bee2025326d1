"""Sentences in the players' languages, and the folding that makes reading lenient."""

import functools
import re
import string
import unicodedata
from collections.abc import Sequence
from typing import Any, TypeAlias

import attrs

from cardrules._checks import listed, one_of
from cardrules._errors import wrong_type

LANGUAGES = ("en", "vi", "ca")

Names: TypeAlias = Sequence[str | None]
"""What to call each seat in sentences. ``None`` leaves a seat its number."""

# Accents, emoji selectors, and the invisible marks that come with pasted text.
_MARKS = re.compile("[\u0300-\u036f\ufe00-\ufe0f\u200b-\u200f\ufeff]")

# How each language speaks of a seat, and what is left of those words before a name.
_SEAT_WORDS = {
    "en": {"seat": "", "seats": ""},
    "vi": {"nhà": "", "các nhà": ""},
    "ca": {
        **dict.fromkeys(("jugador", "el jugador", "els jugadors"), ""),
        "al jugador": "a ",
        "del jugador": "de ",
        "pel jugador": "per ",
        "la parella": "la parella ",
    },
}
_A_SEAT = {
    language: re.compile(
        rf"\b({'|'.join(sorted(words, key=len, reverse=True))}) \{{(\w+)(:&)?\}}", re.IGNORECASE
    )
    for language, words in _SEAT_WORDS.items()
}
_ONE_SEAT = {"en": "seat {}", "vi": "nhà {}", "ca": "jugador {}"}
_AND = {"en": " and ", "vi": " và ", "ca": " i "}


def language_of(tag: object) -> str:
    """Return the language that a tag such as ``"vi"`` or ``"vi-VN"`` means."""
    if isinstance(tag, str) and (main := re.split("[-_]", tag, maxsplit=1)[0].lower()) in LANGUAGES:
        return main
    return one_of("language", tag, LANGUAGES)


def read_names(names: object) -> tuple[str | None, ...]:
    """Return the seats' names, checked."""
    given = () if names is None else listed("names", names)
    for name in given:
        if not isinstance(name, str | None):
            raise wrong_type("each of names", "text or None", name)
    return given


@attrs.frozen
class Phrase:
    """One sentence or name, with ``{fields}`` to fill. A language left out reads as English.

    Write a seat as ``seat {x}``, ``nhà {x}`` or ``el jugador {x}``, and a player's name takes
    its place. ``{x:&}`` joins a list with "and". In Catalan, ``{x:el}`` adds the article and
    ``{x:de}`` the preposition.
    """

    en: str
    vi: str = ""
    ca: str = ""

    def describe(self, language: str = "en", /, **fields: Any) -> str:
        """Return the phrase in *language*, with its fields filled and any ``names`` used."""
        language = language if language in LANGUAGES else language_of(language)
        template: str = getattr(self, language) or self.en
        if "{" not in template and "}" not in template and not fields:
            return template
        if fields.get("names") is not None and "{names}" not in template:
            spoken = language if getattr(self, language) else "en"
            template = _with_names(template, spoken, read_names(fields["names"]), fields)
        template, blanks = _blanks(template)
        words = {blank: _words(fields[field], language, form) for blank, field, form in blanks}
        return template.format_map(words)


@functools.lru_cache(maxsize=1024)
def _blanks(template: str) -> tuple[str, list[tuple[str, str, str]]]:
    """Return a template with ``{x:el}`` as ``{x el}``, and each blank's key, field and form."""
    template = re.sub(r"\{(\w+):(el|de|&)\}", r"{\1 \2}", template)
    keys = [
        re.split(r"[.\[]", key)[0] for _, key, _, _ in string.Formatter().parse(template) if key
    ]
    return template, [(key, key.partition(" ")[0], key.partition(" ")[2]) for key in keys]


def _with_names(template: str, language: str, names: Names, fields: dict[str, Any]) -> str:
    """Return a template that speaks of seats by their names, which it adds to *fields*."""

    def by_name(found: re.Match[str]) -> str:
        said, key, joined = found.groups("")
        value = fields.get(key)
        seats = value if isinstance(value, tuple) else (value,)
        called = [names[s] if isinstance(s, int) and 0 <= s < len(names) else None for s in seats]
        if not any(called):
            return found[0]
        fields[f"_{key}"] = tuple(
            name or _ONE_SEAT[language].format(s) for s, name in zip(seats, called, strict=True)
        )
        before = _SEAT_WORDS[language][said.lower()]
        return f"{{_{key}:de}}" if before == "de " else f"{before}{{_{key}{joined}}}"

    return _A_SEAT[language].sub(by_name, template) if names else template


def _words(value: object, language: str, form: str = "") -> str:
    """Return what fills a blank of some *form*: none, ``&``, ``el`` or ``de``."""
    if form == "&" and isinstance(value, tuple) and len(value) > 1:
        return _words(value[:-1], language) + _AND[language] + _words(value[-1], language)
    if isinstance(value, tuple):
        text = ", ".join([_words(item, language) for item in value])
    else:
        describe = getattr(value, "describe", None)
        text = str(value if describe is None else describe(language))
    if form in ("", "&"):
        return text
    if re.match("h?[aeiou]", fold(text)):
        return f"{'l' if form == 'el' else 'd'}'{text}"
    return f"la {text}" if form == "el" and re.match("sota|jota|dama", text) else f"{form} {text}"


def fold(text: str) -> str:
    """Return *text* in lower case, without accents or stray spaces."""
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).lower()
        text = text.replace("đ", "d").replace("\u2019", "'")
    return " ".join(text.lower().split())


def fold_name(text: str) -> str:
    """Return the name of a game or preset with only its letters and digits."""
    return re.sub(r"[ _-]", "", fold(text))
