"""Worker processes that end with the command, and that cannot leave it waiting."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from multiprocessing import active_children, connection, parent_process
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from cardrules._errors import CardRulesError
from cardrules.cli._output import complain

_T = TypeVar("_T")
_KILLED = "a worker process was killed, so not every record is checked"
_SECONDS_TO_NOTICE = 3


class _Pool(ProcessPoolExecutor):
    """Watches its workers: the base waits for ever on one that is killed in mid-answer."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs, initializer=_follow_the_parent)
        self._known = set(active_children())
        self._is_shut = threading.Event()
        self._last_word = threading.Lock()

    def submit(self, fn: Callable[..., _T], /, *args: Any, **kwargs: Any) -> Future[_T]:
        future = super().submit(fn, *args, **kwargs)
        for worker in set(active_children()) - self._known:
            self._known.add(worker)
            threading.Thread(target=self._watch, args=[worker], daemon=True).start()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait, cancel_futures=cancel_futures)
        with self._last_word:
            self._is_shut.set()

    def _watch(self, worker: BaseProcess) -> None:
        connection.wait([worker.sentinel])
        self._is_shut.wait(_SECONDS_TO_NOTICE)
        with self._last_word:
            if not self._is_shut.is_set() and worker.exitcode:
                with contextlib.suppress(OSError):
                    sys.stdout.flush()
                os._exit(complain(_KILLED))


@contextlib.contextmanager
def workers(jobs: int) -> Iterator[Executor]:
    """Run so many processes. If one is killed, the command ends with one line and status 2."""
    try:
        with _Pool(jobs) as pool:
            yield pool
    except BrokenExecutor:
        raise CardRulesError(_KILLED) from None


def _follow_the_parent() -> None:
    """Have a worker leave interrupts to its parent, and end when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    parent = parent_process()
    if parent is not None:
        parent.join()
        os._exit(2)
