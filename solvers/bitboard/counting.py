"""Hands batches of jobs to threads or to a cluster, and adds up what comes back."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeAlias

from queenslab.solver_api import Job

from .board import Board
from .checkpoint import Tally
from .jobs import Numbers, list_jobs
from .search import count_jobs

Submit: TypeAlias = Callable[[Board, Numbers], Future[int]]

IN_FLIGHT = 1024  # batches handed out at a time
_GLANCE = 0.1  # seconds between looks at what has come back


def warm_up() -> None:
    """Compile everything, or load it from the cache, by counting a tiny board."""
    board = Board.of([range(4)] * 4)
    count_jobs(board, list_jobs(board), cancelled=lambda: False)


def count(
    board: Board, jobs: Numbers, tally: Tally, job: Job, record: Callable[[Tally], None]
) -> None:
    """Finish the jobs that `tally` lacks. `record` gets the latest, several times a second."""
    if job.scheduler:
        from .cluster import cluster

        workers = cluster(job.scheduler)
    else:
        workers = _threads(job.threads)

    # On a small board one job is done sooner than it is handed over. From n=21, they go singly.
    batches = 3 ** max(len(board.free_rows) - 12, 1)
    waiting = tally.unfinished(len(jobs), at_a_time=len(jobs) // batches + 1)
    running: dict[Future[int], range] = {}
    record(tally)
    with workers as submit:
        while tally.jobs < len(jobs):
            for batch in islice(waiting, IN_FLIGHT - len(running)):
                running[submit(board, jobs[batch.start : batch.stop])] = batch
                job.tick()
            for future in wait(running, _GLANCE).done:
                tally = tally.plus(running.pop(future), future.result())
            record(tally)


@contextmanager
def _threads(count: int | None) -> Iterator[Submit]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool, over = ThreadPoolExecutor(count or cores), threading.Event()
    try:
        yield lambda board, jobs: pool.submit(count_jobs, board, jobs, over.is_set)
    finally:
        over.set()
        pool.shutdown(cancel_futures=True)
