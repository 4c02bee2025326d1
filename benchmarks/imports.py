"""How long the import takes, in a new interpreter."""

import os
import subprocess
import sys
import tempfile

from timing import Figures, on_pure_build, table

IMPORTS = {
    "attrs": "import attrs",
    "`import cardrules`": "import cardrules",
    "With one game": "from cardrules import hearts",
    "With all four, `records` and `engine`": (
        "from cardrules import hearts, terceti, phom, samloc, records, engine"
    ),
}


def _seconds(statement: str, cache: str) -> float:
    code = f"from time import process_time as now; t = now(); {statement}; print(now() - t)"
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    return float(subprocess.check_output([sys.executable, "-c", code], env=env))


def measure(rounds: int) -> Figures:
    """Return the least seconds of each import, with its bytecode cached."""
    with tempfile.TemporaryDirectory() as cache:
        runs = [{n: _seconds(code, cache) for n, code in IMPORTS.items()} for _ in range(rounds)]
    return {name: min(run[name] for run in runs) for name in IMPORTS}


def report() -> str:
    """Return the table of imports."""
    builds = measure(8), on_pure_build("imports", 8)
    rows = [
        [
            name,
            *(
                f"{build[name] * 1e3:.0f} ms, {build[name] / build['attrs']:.1f}×"
                for build in builds
            ),
        ]
        for name in list(IMPORTS)[1:]
    ]
    return table(("Time, and as a multiple of `import attrs`", "Compiled", "Pure"), rows)
