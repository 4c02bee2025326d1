"""Measures cardrules against its rivals, and rewrites the figures in docs/performance.md.

The compiled build is the installed package, unless --build names one. The pure build is the
checkout's own source.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

from timing import MISSED, ROOT

PAGE = ROOT / "docs/performance.md"
# Each section is the Markdown that one function returns, in a process of its own.
SPEED = {
    "machine": "trials:machine",
    "training": "training:report",
    "validation": "validation:report",
    "searching": "searching:report",
    "solving": "solving:report",
    "moves": "moves:report",
    "imports": "imports:report",
    "rooms": "rooms:report",
}
SECTIONS = SPEED | {
    "rival": "rival:report",
    "strength": "strength:report",
    "learning": "trials:learning",
    "ismcts": "trials:ismcts",
    "scale": "validation:scale_report",
}


def evaluate(expression: str, build: Path | None) -> str:
    """Return what an *expression* prints as, in a new process that imports from any *build*."""
    env = {**os.environ, "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
    env |= {} if build is None else {"PYTHONPATH": str(build.resolve())}
    command = [sys.executable, "-c", f"from pkgutil import resolve_name; print({expression})"]
    printed = subprocess.check_output(command, cwd=ROOT / "benchmarks", env=env, encoding="utf-8")
    return printed.strip()


def with_section(page: str, name: str, figures: str) -> str:
    """Return the page with *figures* between the marks of one section."""
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    return f"{page[: page.index(opening)]}{opening}\n\n{figures}\n\n{page[page.index(closing) :]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sections",
        nargs="*",
        metavar="SECTION",
        help=f"any of {', '.join(SECTIONS)}; speed means the first {len(SPEED)}; by default, all",
    )
    parser.add_argument("--build", type=Path, help="a folder that holds a compiled cardrules")
    parser.add_argument("--dry-run", action="store_true", help="print, and leave the page alone")
    given = parser.parse_args()
    if unknown := set(given.sections) - {"speed", *SECTIONS}:
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    if given.build is not None and not (given.build / "cardrules").is_dir():
        parser.error(f"{given.build} has no folder cardrules")
    if evaluate("resolve_name('cardrules:COMPILED')", given.build) != "True":
        parser.error("this cardrules is not compiled: pip install . or give --build")
    wanted = {*(given.sections or SECTIONS), *(SPEED if "speed" in given.sections else ())}
    faults = []
    for name in filter(wanted.__contains__, SECTIONS):
        start = time.monotonic()
        try:
            figures = evaluate(f"resolve_name({SECTIONS[name]!r})()", given.build)
        except subprocess.CalledProcessError:
            faults.append(f"{name} failed")
            continue
        print(f"## {name} ({time.monotonic() - start:.0f} s)\n\n{figures}\n", flush=True)
        faults += [line for line in figures.splitlines() if line.startswith(MISSED)]
        figures = "\n".join(line for line in figures.splitlines() if line not in faults)
        if not given.dry_run:
            page = with_section(PAGE.read_text(encoding="utf-8"), name, figures)
            PAGE.write_text(page, encoding="utf-8")
    sys.exit("; ".join(faults) or None)


if __name__ == "__main__":
    main()
