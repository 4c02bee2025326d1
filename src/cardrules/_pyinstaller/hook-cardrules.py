"""PyInstaller sees neither what compiled modules import nor what is imported by name."""

import ast
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, get_package_paths

# These need extras, so they are frozen only into an app that imports them.
_EDGES = ("cardrules.adapters.", "cardrules.cli", "cardrules._pyinstaller", "cardrules.__main__")


def _imported_by_compiled_modules() -> set[str]:
    """Return what the compiled modules import from outside the package."""
    names: set[str] = set()
    for listing in Path(get_package_paths("cardrules")[1]).rglob("compiled.txt"):
        for module in listing.read_text(encoding="utf-8").split():
            for node in ast.walk(ast.parse(listing.with_name(f"{module}.py").read_bytes())):
                if isinstance(node, ast.Import):
                    names.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module:
                    names.add(node.module)
    return names


hiddenimports = [
    *collect_submodules("cardrules", filter=lambda name: not name.startswith(_EDGES)),
    *collect_submodules("cardrules.adapters", filter=lambda name: "._" in name),
    *sorted(_imported_by_compiled_modules()),
]
datas = collect_data_files("cardrules", excludes=["**/*.txt"])
