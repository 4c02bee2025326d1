"""The shape of the source: what import-linter cannot see."""

import ast
import graphlib
import importlib
import re
from pathlib import Path

import list_api
import pytest
from playing import GAMES

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "src/cardrules"
PUBLIC = {f"cardrules{suffix}" for suffix in list_api.MODULES}
MODULES = {
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}
TREES = {path: ast.parse(path.read_bytes()) for path in MODULES.values()}
# What is written as a user would write it, on public names alone.
OUTSIDERS = {
    **{name: sorted((SOURCE / name).glob("*.py")) for name in (*GAMES, "trickgame")},
    "examples": sorted(ROOT.glob("examples/*.py")) + sorted(ROOT.glob("examples/whist/*.py")),
}


def nodes(paths, kind):
    for path in paths:
        for node in ast.walk(TREES.get(path) or ast.parse(path.read_bytes())):
            if isinstance(node, kind):
                yield path, node


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


@pytest.mark.parametrize("package", OUTSIDERS)
def test_games_import_only_public_names(package):
    paths = [p for p in OUTSIDERS[package] if (package, p.stem) != ("trickgame", "__init__")]
    for path, node in nodes(paths, ast.Import):
        ours = {alias.name for alias in node.names if alias.name.startswith("cardrules.")}
        assert ours <= PUBLIC, path
    for path, node in nodes(paths, ast.ImportFrom):
        module = node.module
        if module.split(".")[0] != "cardrules" or module.startswith(f"cardrules.{package}"):
            continue
        assert module in PUBLIC, f"{path} imports {module}"
        offered = pytest.importorskip(module, exc_type=ImportError).__all__
        for alias in node.names:
            assert alias.name in offered or f"{module}.{alias.name}" in PUBLIC, (path, alias.name)


@pytest.mark.parametrize("package", OUTSIDERS)
def test_games_read_no_private_field_of_another_package(package):
    paths = OUTSIDERS[package]
    used = [node for _, node in nodes(paths, ast.Attribute) if is_private(node.attr)]
    own = {node.attr for node in used if isinstance(node.ctx, ast.Store)}
    own |= {node.name for _, node in nodes(paths, ast.FunctionDef)}
    own |= {node.id for _, node in nodes(paths, ast.Name) if isinstance(node.ctx, ast.Store)}
    assert {node.attr for node in used} - own - {"_replace", "_asdict"} == set()


@pytest.mark.parametrize("game", GAMES)
def test_the_rule_book_has_no_escape_from_its_types(game):
    for name in ("_play", "_scoring"):
        text = (SOURCE / game / f"{name}.py").read_text(encoding="utf-8")
        assert re.findall(r"\bAny\b|\bcast\(|\btype\(\w+\) is|type: ignore", text) == []


def imported(statements):
    """Yield the modules of ours that some statements import as they run."""
    for node in statements:
        if isinstance(node, ast.ImportFrom) and node.module in MODULES:
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module
        elif isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test):
            yield from imported(node.orelse)
        else:
            yield from imported(ast.iter_child_nodes(node))


def test_there_is_no_import_cycle_even_through_a_function():
    graph = {name: set(imported(TREES[path].body)) for name, path in MODULES.items()}
    assert "cardrules.core._state" in graph["cardrules.core._moves"]
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(MODULES)


def test_no_file_is_long():
    lengths = {name: path.read_bytes().count(b"\n") for name, path in MODULES.items()}
    assert {name: lines for name, lines in lengths.items() if lines > 400} == {}


def test_the_reference_has_every_public_module():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    page += (ROOT / "docs/api-kit.md").read_text(encoding="utf-8")
    assert set(re.findall(r"automodule:: (\S+)", page)) == PUBLIC


def test_every_package_has_its_tests():
    packages = {path.parent.name for path in SOURCE.glob("*/__init__.py")}
    folders = {path.parent.name for path in ROOT.glob("tests/*/test_*.py")}
    assert {name.lstrip("_") for name in packages} - {"pyinstaller"} <= {
        name.lstrip("_") for name in folders
    }


def test_core_still_offers_what_moved_to_the_kit():
    core, kit = map(importlib.import_module, ("cardrules.core", "cardrules.kit"))
    assert (core.flag, core.CallingRound) == (kit.flag, kit.CallingRound)
    assert set(core.__all__) <= set(dir(core))
    assert not hasattr(core, "TrickState")
