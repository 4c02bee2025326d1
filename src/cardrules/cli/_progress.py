"""A progress bar for long runs, where ``rich`` is installed and there is a terminal."""

import contextlib
import sys
import time
from collections.abc import Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1.0


class Counter:
    """Counts records, and shows the count on standard error once a run has proved long."""

    def __init__(self) -> None:
        self._count = 0
        self._bar: Progress | None = None
        self._is_wanted = sys.stderr.isatty() and find_spec("rich") is not None
        self._due = time.monotonic() + _QUIET_SECONDS

    def advance(self) -> None:
        """Count one more record."""
        self._count += 1
        if self._is_wanted and time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.1
            if self._bar is None:
                self._bar = _new_bar()
            self._bar.update(self._bar.task_ids[0], completed=self._count)
            self._bar.start()
            self._bar.refresh()

    def hide(self) -> None:
        """Take the bar off the screen, until the next update."""
        if self._bar is not None:
            self._bar.stop()


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    bar = Progress(
        BarColumn(),
        TextColumn("{task.completed:,} records"),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=None)  # a stream's length is not known until it ends
    return bar


@contextlib.contextmanager
def progress() -> Iterator[Counter]:
    """Give a counter whose bar is cleared however the run ends."""
    counter = Counter()
    try:
        yield counter
    finally:
        counter.hide()
