"""The shape of the source: what import-linter cannot see."""

import ast
import graphlib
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
EXAMPLES = sorted(ROOT.glob("examples/*.py")) + sorted(ROOT.glob("examples/whist/*.py"))


def nodes(paths, kind):
    for path in paths:
        for node in ast.walk(TREES.get(path) or ast.parse(path.read_bytes())):
            if isinstance(node, kind):
                yield path, node


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def test_examples_import_only_public_names():
    paths = EXAMPLES
    for path, node in nodes(paths, ast.Import):
        ours = {alias.name for alias in node.names if alias.name.startswith("cardrules.")}
        assert ours <= PUBLIC, path
    for path, node in nodes(paths, ast.ImportFrom):
        module = node.module
        if module.split(".")[0] != "cardrules":
            continue
        assert module in PUBLIC, f"{path} imports {module}"
        offered = pytest.importorskip(module, exc_type=ImportError).__all__
        for alias in node.names:
            assert alias.name in offered or f"{module}.{alias.name}" in PUBLIC, (path, alias.name)


def test_examples_read_no_private_field():
    paths = EXAMPLES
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
    assert "cardrules.core._state" in graph["cardrules.core._play"]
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


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_at_most_twenty_files(game):
    assert len([path for path in (SOURCE / game).iterdir() if path.is_file()]) <= 20
