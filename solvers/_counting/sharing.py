"""Hands batches of jobs to threads or to a cluster, and adds up what comes back."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager
from itertools import islice
from typing import Any

from queenslab.solver_api import Job, need

from .checkpoint import claim
from .threads import threads
from .work import Tally, Work, Workers

IN_FLIGHT = 1024  # batches handed out at a time
_GLANCE = 0.1  # seconds between looks at what has come back


def need_workers(job: Job) -> None:
    if job.scheduler:
        need("distributed", "pip install distributed (the `cluster` extra)")


def reporter(job: Job, divisor: int) -> Callable[[int], None]:
    """A function that brings the job's count up to a total, divided by `divisor`."""
    reported = 0

    def report(total: int) -> None:
        nonlocal reported
        job.counted(total // divisor - reported)
        reported = total // divisor

    return report


def share_out(work: Work, job: Job, report: Callable[[int], None]) -> int:
    """Count what the checkpoint lacks, and return the total. `report` gets each total so far."""
    job.counters["jobs"] = work.jobs
    with claim(job.checkpoint, work.problem) as checkpoint:
        report(checkpoint.tally.solutions)
        try:
            with _workers(work, job) as workers:
                for tally in _tallies(work, workers, checkpoint.tally):
                    checkpoint.record(tally)
                    report(tally.solutions)
                    job.progress = tally.jobs / work.jobs
                    job.tick()
        finally:  # Ctrl-C may come between recording and reporting
            report(checkpoint.tally.solutions)
        return checkpoint.tally.solutions


def _workers(work: Work, job: Job) -> AbstractContextManager[Workers]:
    if not job.scheduler:
        return threads(work, job.threads)
    from .cluster import cluster

    return cluster(work, job.scheduler)


def _tallies(work: Work, workers: Workers, tally: Tally) -> Iterator[Tally]:
    """The latest tally, several times a second, until every job is in it."""
    waiting = tally.unfinished(work.jobs, work.at_a_time)
    running: dict[Future[Any], range] = {}
    while tally.jobs < work.jobs:
        for batch in islice(waiting, IN_FLIGHT - len(running)):
            running[workers.submit(batch)] = batch
            yield tally
        for future in wait(running, _GLANCE).done:
            batch, solutions = running.pop(future), workers.solutions(future)
            if solutions is None:
                running[workers.submit(batch)] = batch
            else:
                tally = tally.plus(batch, solutions)
        workers.watch()
        yield tally
