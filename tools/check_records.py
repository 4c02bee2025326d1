"""Runs ``cardrules validate`` on files and folders of records whose answers are known.

``meta.expect`` gives fields of the right report, where a list means any of its items. A record
with ``meta.fails_at`` must be invalid at that deal and action, and any other valid.

Each record is also checked with all hands hidden. A valid one must still pass, and an illegal
one is counted as caught if it still fails. It may then fail at an earlier action, since a card
that was never held can look like proof that its player broke a rule before.
"""

import collections
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def reports_on(lines: list[bytes]) -> list[Json]:
    """Return what the command says of each line."""
    command = [sys.executable, "-m", "cardrules", "validate", "--json", "-"]
    done = subprocess.run(command, input=b"\n".join(lines), stdout=subprocess.PIPE, check=False)
    return [json.loads(printed) for printed in done.stdout.splitlines()]


def expected_of(record: Json) -> Json:
    """Return fields of the right report."""
    meta = record.get("meta", {})
    if "fails_at" in meta:
        return {"verdict": "invalid", **meta["fails_at"]}
    return dict(meta.get("expect", {"verdict": "valid"}))


def fits(report: Json, expected: Json) -> bool:
    """Say whether a report has the fields expected."""
    return all(
        report.get(key) in (value if isinstance(value, list) else [value])
        for key, value in expected.items()
    )


def with_hands_hidden(record: Json) -> bytes:
    """Return a record with no hand, stock or seed."""
    deals = [{k: v for k, v in d.items() if k not in ("hands", "stock")} for d in record["deals"]]
    return json.dumps({**record, "seed": None, "deals": deals}).encode()


def check_file(path: Path, counts: collections.Counter[str]) -> None:
    """Count a file's records, and print each wrong answer."""
    lines = path.read_bytes().splitlines()
    records = [json.loads(line) for line in lines]
    reports = reports_on([*lines, *map(with_hands_hidden, records)])
    answers = zip(records, reports[: len(lines)], reports[len(lines) :], strict=True)
    for number, (record, report, blind) in enumerate(answers, 1):
        expected, fails_at = expected_of(record), record.get("meta", {}).get("fails_at")
        has_failed = blind["verdict"] not in ("valid", "consistent")
        counts["checked"] += 1
        counts["illegal"] += bool(fails_at)
        counts["caught"] += bool(fails_at) and has_failed
        counts["placed"] += bool(fails_at) and fits(blind, expected)
        if not fits(report, expected):
            counts["wrong"] += 1
            print(f"{path}:{number}: expected {expected}, but got {report}")
        elif has_failed and expected["verdict"] == "valid":
            counts["wrong"] += 1
            print(f"{path}:{number}: expected {expected}, but with hands hidden got {blind}")


def main(paths: list[Path]) -> int:
    total: collections.Counter[str] = collections.Counter()
    for given in paths:
        for path in sorted(given.rglob("*.jsonl")) if given.is_dir() else [given]:
            counts: collections.Counter[str] = collections.Counter()
            check_file(path, counts)
            if counts["illegal"]:
                print(f"{path}: {counts['caught']} of {counts['illegal']} caught with hands hidden")
            total += counts
    print(f"{total['caught']} of {total['illegal']} illegal records caught with all hands hidden")
    print(f"{total['placed']} of them at the same action")
    print(f"{total['checked']} records checked, {total['wrong']} with the wrong answer")
    return 1 if total["wrong"] or not total["checked"] else 0


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
