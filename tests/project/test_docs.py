"""Runs every example in the README, the manual and the docstrings."""

import doctest
import importlib
import re
from pathlib import Path

import list_api
import pytest

ROOT = Path(__file__).parents[2]
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))
    if ">>>" in page.read_text(encoding="utf-8") and "_build" not in page.parts
]
NEEDS = {"training.md": ("pettingzoo", "pyspiel")}


def run(text, name):
    test = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pages(page, monkeypatch):
    for module in NEEDS.get(page.name, ()):
        pytest.importorskip(module)
    monkeypatch.chdir(ROOT)
    run(re.sub(r"(?m)^ *```.*$", "", page.read_text(encoding="utf-8")), str(page))


@pytest.mark.parametrize("name", ["", ".cards", ".cards.masks", ".tricks", ".melds", ".records"])
def test_docstrings(name):
    run(importlib.import_module(f"cardrules{name}").__doc__, name)


def test_the_manual_explains_every_code_of_a_report():
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert [code for code in list_api.record_codes() if f"`{code}`" not in page] == []
