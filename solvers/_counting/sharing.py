"""Hands batches of parts to threads or to a cluster, and adds up what comes back."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from itertools import islice
from queue import Empty

from queenslab.solver_api import Job, need

from .checkpoint import claim
from .threads import threads
from .work import Tally, Work, Workers

IN_FLIGHT = 1024  # batches handed out at a time
_POLL = 0.1  # seconds to wait for a batch, before the clock is looked at again


def need_workers(job: Job) -> None:
    if job.checkpoint:
        need("filelock", "pip install filelock (the `fast` extra)")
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
    job.counters["jobs"] = work.parts  # its name in the JSON
    with claim(job.checkpoint, work.problem) as checkpoint:
        report(checkpoint.tally.solutions)
        try:
            with _workers(work, job) as workers:
                for tally in _tallies(work, workers, checkpoint.tally):
                    checkpoint.record(tally)
                    report(tally.solutions)
                    job.progress = tally.parts / work.parts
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
    """The latest tally, several times a second, until every part is in it."""
    waiting = tally.unfinished(work.parts, work.at_a_time)
    in_flight = 0
    while tally.parts < work.parts:
        for batch in islice(waiting, IN_FLIGHT - in_flight):
            workers.submit(batch)
            in_flight += 1
            yield tally
        with suppress(Empty):
            batch, outcome = workers.returned.get(timeout=_POLL)
            solutions = workers.solutions(outcome)
            if solutions is None:
                workers.submit(batch)
            else:
                tally = tally.plus(batch, solutions)
                in_flight -= 1
        workers.watch()
        yield tally
