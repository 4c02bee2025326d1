"""Validates records on a Dask cluster: python validate_on_dask.py PATH...

It starts a local cluster. For a real one, give Client its scheduler's address; the workers
need cardrules installed, but not the files, which only this process reads.
"""

import collections
import sys
from collections.abc import Sequence

from distributed import Client, LocalCluster

from cardrules import records


def count_verdicts(paths: Sequence[str], workers: int = 2) -> collections.Counter[str]:
    """Return how many records got each verdict."""
    with (
        LocalCluster(  # type: ignore[no-untyped-call]
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,  # type: ignore[no-untyped-call]
    ):
        # With pure=False, Dask does not hash each batch in search of one that it has seen.
        reports = records.validate_files(paths, executor=client.get_executor(pure=False))
        return collections.Counter(report.verdict.value for report in reports)


if __name__ == "__main__":
    print(dict(count_verdicts(sys.argv[1:])))
