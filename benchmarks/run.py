"""Measures both builds and rewrites the figures in docs/performance.md.

Run it with the compiled package installed. The pure build is the checkout's own source.
Name sections to measure only those: python benchmarks/run.py moves bulk
"""

import functools
import json
import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path

import validation

import cardrules

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs/performance.md"
TITLES = {"hearts": "Hearts", "terceti": "Terceti", "phom": "Phỏm", "samloc": "Sâm lốc"}
SIZES = {"moves": (1000, 30), "validation": (400, 20), "costs": (50, 5)}  # deals and rounds

Figures = dict[str, float]


@functools.cache
def both_builds(module: str) -> tuple[Figures, Figures]:
    """Return a module's figures compiled and pure, each from a process of its own."""
    code = f"import json, {module}; print(json.dumps({module}.measure(*{SIZES[module]})))"
    compiled, pure = (
        json.loads(
            subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "benchmarks", env=env)
        )
        for env in (os.environ, {**os.environ, "PYTHONPATH": str(ROOT / "src")})
    )
    return compiled, pure


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    first, *others = headings
    lines = [[first, *others], ["---", *["--:"] * len(others)], *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def against(module: str, label: str, ours: str, theirs: str, unit: str) -> list[str]:
    """Return a row of OpenSpiel's time, and each build's time and ratio."""
    scale, digits = {"ns": (1e9, 0), "µs": (1e6, 1)}[unit]
    builds = both_builds(module)
    row = [label, f"{builds[0][theirs] * scale:,.{digits}f} {unit}"]
    for figures in builds:
        row += [
            f"{figures[ours] * scale:,.{digits}f} {unit}",
            f"{figures[theirs] / figures[ours]:.2f}×",
        ]
    return row


HEADINGS = ("OpenSpiel", "Compiled", "Ratio", "Pure", "Ratio")


def moves() -> str:
    rows = [(title, game, "spiel hearts") for game, title in TITLES.items()]
    rows += [
        ("Phỏm, against gin rummy", "phom", "spiel gin_rummy"),
        ("Sâm lốc, against dou dizhu", "samloc", "spiel dou_dizhu"),
        ("Hearts, in a whole random loop", "loop", "spiel loop"),
    ]
    return table(("A move in", *HEADINGS), (against("moves", *row, "ns") for row in rows))


def bulk() -> str:
    rows = [
        ("moves", "Playout", "playout", "spiel playout"),
        ("validation", "Validated, in whole matches", "validate matches", "spiel validate matches"),
        ("validation", "Validated, one to a record", "validate deals", "spiel validate deals"),
    ]
    return table(("A deal", *HEADINGS), (against(*row, "µs") for row in rows))


def scale() -> str:
    rows = validation.scale([10_000, 100_000, 1_000_000])
    cells = ([f"{deals:,}", f"{seconds:.1f} s", f"{peak:.0f} MiB"] for deals, seconds, peak in rows)
    return table(("Deals", "Time", "Peak memory"), cells)


def calls() -> str:
    def cell(name: str, game: str, scale: float) -> str:
        return " / ".join(
            f"{build[f'{name} {game}'] * scale:,.0f}" for build in both_builds("costs")
        )

    rows = [(f"`{name}`, µs", name, 1e6) for name in ("new_game", "view", "sample_state")]
    rows.append(("A state, bytes", "bytes", 1))
    cells = ([label, *(cell(name, game, by) for game in TITLES)] for label, name, by in rows)
    return table(("", *TITLES.values()), cells)


def imports() -> str:
    labels = {
        "cardrules": "`import cardrules`",
        "one game": "With one game",
        "everything": "With all four, `records` and `engine`",
    }

    def cell(name: str, build: Figures) -> str:
        seconds = build[f"import {name}"]
        return f"{seconds * 1e3:.0f} ms, {seconds / build['import attrs']:.1f}×"

    cells = (
        [text, *(cell(name, b) for b in both_builds("costs"))] for name, text in labels.items()
    )
    return table(("Time, and as a multiple of `import attrs`", "Compiled", "Pure"), cells)


def search() -> str:
    settings = ["--deals", "100", "--iterations", "100", "--seed", "0"]
    command = [sys.executable, str(ROOT / "examples/ismcts.py"), *TITLES, *settings]
    return subprocess.check_output(command, text=True).strip()


def machine() -> str:
    names = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"Measured on {os.cpu_count()} cores of {names[0] if names else platform.machine()},"
        f" with CPython {platform.python_version()} and OpenSpiel {version('open-spiel')}."
    )


SECTIONS: list[Callable[[], str]] = [machine, moves, bulk, scale, calls, imports, search]


def main() -> None:
    wanted = sys.argv[1:] or [section.__name__ for section in SECTIONS]
    if not cardrules.COMPILED:
        sys.exit("install the compiled package first: pip install .")
    if unknown := set(wanted) - {section.__name__ for section in SECTIONS}:
        sys.exit(f"no such section: {', '.join(unknown)}")
    for section in SECTIONS:
        name = section.__name__
        if name in wanted:
            figures = section()
            print(figures, end="\n\n")
            before, rest = PAGE.read_text(encoding="utf-8").split(f"<!-- {name} -->")
            after = rest[rest.index(f"<!-- /{name} -->") :]
            PAGE.write_text(f"{before}<!-- {name} -->\n\n{figures}\n\n{after}", encoding="utf-8")


if __name__ == "__main__":
    main()
