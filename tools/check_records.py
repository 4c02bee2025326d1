"""Runs ``cardrules validate`` on a folder of records whose answers are known.

A record with ``meta.fails_at`` must be invalid at that deal and action, and any other valid.
"""

import json
import subprocess
import sys
from pathlib import Path


def main(folder: Path) -> int:
    checked = wrong = 0
    for path in sorted(folder.glob("*.jsonl")):
        command = [sys.executable, "-m", "cardrules", "validate", "--json", str(path)]
        reports = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout.splitlines()
        for line, printed in zip(path.read_bytes().splitlines(), reports, strict=True):
            fails_at, report = json.loads(line).get("meta", {}).get("fails_at"), json.loads(printed)
            expected = {"verdict": "invalid", **fails_at} if fails_at else {"verdict": "valid"}
            checked += 1
            if not expected.items() <= report.items():
                wrong += 1
                print(f"expected {expected}, but got {report}")
    print(f"{checked} records checked, {wrong} with the wrong answer")
    return 1 if wrong or not checked else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
