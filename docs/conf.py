"""Sphinx settings. The tables of commands and codes are made from the source as it builds."""

import inspect
import pkgutil
import re
import sys
from pathlib import Path

import attrs
from sphinx.util import logging

import cardrules

sys.path.insert(0, str(Path(__file__).parent.parent / "tools"))

project = "cardrules"
release = cardrules.__version__
author = "The cardrules contributors"
copyright = f"2026, {author}"

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
suppress_warnings = ["ref.python"]  # each game has a State and a View of its own
myst_heading_anchors = 3
html_theme = "furo"
html_title = f"cardrules {release}"

autodoc_default_options = {
    "members": True,
    "undoc-members": True,
    "inherited-members": "Move, Generic, tuple, StrEnum, str, ValueError, BaseException",
}
autodoc_member_order = "groupwise"
autodoc_typehints_format = "short"
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

HOMES = {
    "core": "All",
    "hearts": "Hearts",
    "terceti": "Terceti",
    "phom": "Phỏm",
    "samloc": "Sâm lốc",
    "trickgame": "Trick games",
}
# Fields that mean the same in every event, action and result that has them.
FIELDS = {
    "seat": "The seat that it speaks of.",
    "seats": "The two seats of the pair.",
    "card": "The card that it names.",
    "cards": "The cards that it names.",
    "suit": "The suit that it names.",
    "number": "The number bid.",
    "deal_number": "The number of the deal in its match, from 1.",
    "scores": "Each seat's total.",
    "points": "What it is worth.",
    "winners": "The seats that won.",
    "winner": "The seat that won it.",
    "leader": "The seat that led it.",
    "to": "The seat that the cards went to.",
    "giver": "The seat that the cards came from.",
    "victim": "The seat that it was done to.",
    "declarer": "The seat that declared.",
    "declarations": "What was declared.",
    "combination": "The combination played.",
    "choice": '``"add"`` or ``"subtract"``.',
    "cercar": 'Whether "a cercar-les" is said.',
    "is_chot": "Whether the eat was a chốt.",
    "kind": "Its kind, as the game's page lists them.",
    "turn": "The seat to act.",
    "hand_sizes": "How many cards each seat holds.",
    "label": "The words shown.",
    "face_down": "How many cards lie there face down.",
    "code": "A name for the rule, which never changes.",
    "en": "The words in English.",
    "vi": "The words in Vietnamese.",
    "ca": "The words in Catalan.",
}


def fill_in(app: object, page: str, source: list[str]) -> None:
    import list_api

    if page != "commands":
        return
    helps = []
    for name, command in list_api.commands().items():
        command.formatter_class = lambda prog: list_api.argparse.HelpFormatter(prog, width=84)
        helps.append(f"### cardrules {name}\n\n```text\n{command.format_help()}```\n")
    rows = [
        f"| `{refusal.code}` | {HOMES.get(home, 'Records')} | {refusal.en} |"
        for home, refusals in list_api.refusals().items()
        for refusal in refusals
    ]
    source[0] = source[0].replace("<!-- commands -->", "\n".join(helps))
    table = "\n".join(["| Code | Game | Sentence |", "|---|---|---|", *rows])
    source[0] = source[0].replace("<!-- codes -->", table)


def leave_out(app, kind, name, member, skip, options):
    """A class shows what it inherits from the library, but each game leaves out the common part."""
    home = getattr(getattr(member, "fget", member), "__module__", None) or ""
    is_on_top = app.env.ref_context.get("py:module") in ("cardrules", "cardrules.core")
    is_common = kind != "module" and home.startswith("cardrules.core") and not is_on_top
    return True if is_common or (name == "phrase" and not is_on_top) else None


def about_field(owner: type, field: str) -> str:
    """Return an option's own sentence, or else those in which its class speaks of the field."""
    option = attrs.fields_dict(owner).get(field) if attrs.has(owner) else None
    if option and "schema" in option.metadata:
        return option.metadata["schema"].get("description", "")
    member = getattr(owner, field, None)
    if inspect.isgetsetdescriptor(member) and (restored := inspect.getdoc(member)):
        return restored
    texts = [" ".join((base.__doc__ or "").split()) for base in owner.__mro__]
    sentences = [sentence for text in texts for sentence in re.split(r"(?<=\.) ", text)]
    return next((s for s in sentences if f"``{field}``" in s), FIELDS.get(field, ""))


def explain(app, kind, name, member, options, lines):
    """Find the words for a field that has no docstring of its own. Nothing may go without."""
    owner, _, field = name.rpartition(".")
    if not any(lines) and kind not in ("module", "class", "function", "data"):
        lines[:] = [about_field(pkgutil.resolve_name(owner), field), ""]
    if not any(lines):
        logging.getLogger(__name__).warning("%s has no docstring", name)


def hide_constructors(app, kind, name, member, options, signature, returns):
    """Users get these from the library, and never build them."""
    import list_api

    is_given = kind == "class" and name.rpartition(".")[2] in list_api.NOT_BUILT_BY_USERS
    return ("", None) if is_given else None


def setup(app):
    app.connect("source-read", fill_in)
    app.connect("autodoc-skip-member", leave_out)
    app.connect("autodoc-process-docstring", explain)
    app.connect("autodoc-process-signature", hide_constructors)
