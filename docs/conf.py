"""Sphinx settings. The tables of commands and codes are made from the source as it builds."""

import sys
from pathlib import Path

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


def hide_constructors(app, kind, name, member, options, signature, returns):
    """Users get these from the library, and never build them."""
    import list_api

    is_given = kind == "class" and name.rpartition(".")[2] in list_api.NOT_BUILT_BY_USERS
    return ("", None) if is_given else None


def setup(app):
    app.connect("source-read", fill_in)
    app.connect("autodoc-skip-member", leave_out)
    app.connect("autodoc-process-signature", hide_constructors)
