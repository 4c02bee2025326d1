"""What the examples achieve, and the machine that it all ran on."""

import os
import platform
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from timing import ROOT, TITLES


def _printed(example: str, *arguments: str) -> str:
    command = [sys.executable, str(ROOT / "examples" / example), *arguments]
    return subprocess.check_output(command, text=True).strip()


def learning() -> str:
    """Return the margin that a minute's training gives."""
    return f"```text\n{_printed('train_hearts.py', '--seconds=60')}\n```"


def ismcts() -> str:
    """Return the margins of the example search."""
    return _printed("ismcts.py", *TITLES, "--deals=100", "--iterations=100", "--seed=0")


def machine() -> str:
    """Return a sentence that names the processor and the rivals' versions. Linux only."""
    names = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"Measured on {os.cpu_count()} cores of {names[0] if names else platform.machine()},"
        f" with CPython {platform.python_version()}, OpenSpiel {version('open-spiel')},"
        f" RLCard {version('rlcard')} and PettingZoo {version('pettingzoo')}."
    )
