"""Runs jobs on threads. Compiled code does not hold Python's lock, so each has a core."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from .work import Work, Workers


@contextmanager
def threads(work: Work, count: int | None) -> Iterator[Workers]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = _Threads(work, count or cores)
    try:
        yield workers
    finally:
        workers.stop()


class _Threads:
    def __init__(self, work: Work, count: int | None) -> None:
        self._work, self._pool, self._over = work, ThreadPoolExecutor(count), threading.Event()

    def submit(self, batch: range) -> Future[int]:
        return self._pool.submit(self._work.solutions, batch, self._over.is_set)

    def solutions(self, finished: Future[int]) -> int:
        return finished.result()

    def watch(self) -> None:
        """Threads do not leave."""

    def stop(self) -> None:
        self._over.set()
        self._pool.shutdown(cancel_futures=True)
