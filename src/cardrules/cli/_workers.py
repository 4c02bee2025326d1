"""Worker processes that end with the command, and that cannot leave it waiting."""

import contextlib
import os
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing import active_children, connection, parent_process
from multiprocessing.process import BaseProcess
from typing import Any

from cardrules._errors import CardRulesError
from cardrules.cli._output import complain

_KILLED = "a worker process was killed, so not every record is checked"
_SECONDS_TO_NOTICE = 3


class Workers(ProcessPoolExecutor):
    """So many processes. If one is killed, the command ends with one line and status 2.

    It watches them, since the base waits for ever on one that is killed in mid-answer.
    """

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs, initializer=_follow_the_parent)
        self._known = set(active_children())
        self._is_shut = threading.Event()
        self._last_word = threading.Lock()

    def submit(self, *args: Any, **kwargs: Any) -> Future[Any]:
        future = super().submit(*args, **kwargs)
        for worker in set(active_children()) - self._known:
            self._known.add(worker)
            threading.Thread(target=self._watch, args=[worker], daemon=True).start()
        return future

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.shutdown()
        with self._last_word:
            self._is_shut.set()
        if isinstance(error, BrokenExecutor):
            raise CardRulesError(_KILLED) from None

    def _watch(self, worker: BaseProcess) -> None:
        connection.wait([worker.sentinel])
        self._is_shut.wait(_SECONDS_TO_NOTICE)
        with self._last_word:
            if not self._is_shut.is_set() and worker.exitcode:
                with contextlib.suppress(OSError):
                    sys.stdout.flush()
                os._exit(complain(_KILLED))


def _follow_the_parent() -> None:
    """Have a worker leave interrupts to its parent, and end when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    parent = parent_process()
    if parent is not None:
        parent.join()
        os._exit(2)
