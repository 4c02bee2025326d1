"""Sentences in the players' languages, and the folding that makes reading lenient."""

import functools
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, get_args

import attrs

from cardrules._checks import listed, one_of
from cardrules._errors import wrong_type

Language = Literal["en", "vi", "ca"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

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
    language: re.compile(rf"\b({'|'.join(sorted(words, key=len, reverse=True))}) \{{(\w+)(:&)?\}}")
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
        names = () if "{names}" in template else read_names(fields.pop("names", None))
        words = {key: _words(value, language) for key, value in fields.items()}
        if names:
            spoken = language if getattr(self, language) else "en"
            call = functools.partial(_call_by_name, spoken, names, fields, words)
            template = _A_SEAT[spoken].sub(call, template)
        return template.format_map(words)


def _call_by_name(
    language: str,
    names: Names,
    fields: Mapping[str, object],
    words: "dict[str, _Words]",
    found: re.Match[str],
) -> str:
    """Return a template's words for some seats, with their names added to *words*."""
    said, key, joined = found.groups("")
    value = fields.get(key)
    seats = value if isinstance(value, tuple) else (value,)
    called = [names[s] if isinstance(s, int) and 0 <= s < len(names) else None for s in seats]
    if not any(called):
        return found[0]
    parts = [name or _ONE_SEAT[language].format(s) for s, name in zip(seats, called, strict=True)]
    words[f"_{key}"] = _Words(parts, language)
    before = _SEAT_WORDS[language][said]
    return f"{{_{key}:de}}" if before == "de " else f"{before}{{_{key}{joined}}}"


@attrs.frozen
class _Words:
    """A field's value in one language, which a template may inflect."""

    parts: Sequence[str]
    language: str

    def __format__(self, form: str) -> str:
        text = ", ".join(self.parts)
        if form == "&":
            return _AND[self.language].join(
                filter(None, [", ".join(self.parts[:-1]), *self.parts[-1:]])
            )
        if form not in ("el", "de"):
            return format(text, form)
        if re.match("h?[aeiou]", fold(text)):
            return f"{'l' if form == 'el' else 'd'}'{text}"
        return (
            f"la {text}" if form == "el" and re.match("sota|jota|dama", text) else f"{form} {text}"
        )


def _words(value: object, language: str) -> _Words:
    if isinstance(value, tuple):
        return _Words([format(_words(item, language)) for item in value], language)
    describe = getattr(value, "describe", None)
    return _Words([str(value if describe is None else describe(language))], language)


def fold(text: str) -> str:
    """Return *text* in lower case, without accents or stray spaces."""
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).lower()
        text = text.replace("đ", "d").replace("\u2019", "'")
    return " ".join(text.lower().split())


def fold_name(text: str) -> str:
    """Return the name of a game or preset with only its letters and digits."""
    return re.sub(r"[ _-]", "", fold(text))
