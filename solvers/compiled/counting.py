"""Counts solutions without building them."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import CancelledError
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from queenslab.solver_api import Job, Model

from .._counting import Cancelled, Problem, Work, reporter, share_out
from .jobs import Jobs, estimate, split
from .layout import Layout
from .network import Array, Network
from .search import advance
from .sweeping import sweep
from .symmetry import Symmetries
from .tables import Tables, new_stack, steps_per_call

_NODES_PER_BATCH = 100_000


@dataclass(frozen=True)
class Batches:
    """Counts batches of jobs, here or on another machine."""

    tables: Tables
    depths: int
    jobs: Jobs
    factor: int

    def __call__(self, batch: range, cancelled: Cancelled) -> int:
        stack, steps = new_stack(self.tables, self.depths), steps_per_call(self.tables)
        total, at = 0, batch.start  # Python's integers, so no total is too large
        while at < batch.stop:
            if cancelled():
                raise CancelledError
            paths, weights = (column[at : batch.stop] for column in self.jobs)
            finished, found = advance(self.tables, stack, paths, weights, steps)
            total, at = total + found, at + finished
        return total * self.factor


@dataclass(frozen=True)
class Known:
    """A count that needs no search."""

    total: int

    def __call__(self, batch: range, cancelled: Cancelled) -> int:
        return self.total


def count(model: Model, network: Network, job: Job) -> None:
    """Count the solutions, and tell the job."""
    share_out(_work(model, network, job), job, reporter(job, divisor=1))


def can_count_classes(model: Model, network: Network, job: Job) -> bool:
    """Do all the turns and mirrors of the board map solutions to solutions?"""
    if network.is_impossible:
        return True
    symmetries = Symmetries(network, job)
    return all(map(symmetries.holds, symmetries.of_board(model)))


def count_classes(model: Model, network: Network, job: Job) -> None:
    """By Burnside's lemma, there are as many classes as solutions that a symmetry leaves
    unchanged, on average. Doing nothing is the first symmetry, and leaves them all unchanged."""
    _, *others = Symmetries(network, job).of_board(model)
    report = reporter(job, divisor=1 + len(others))
    total = share_out(_work(model, network, job), job, report)
    aside = replace(job, checkpoint=None, scheduler=None, counters={})
    for image in others:
        total += share_out(
            _work(model, _unchanged_by(image, network), aside), aside, lambda _: None
        )
    report(total)


def _unchanged_by(image: Array, network: Network) -> Network:
    """The network whose solutions have the image of each of their literals too."""
    if network.is_impossible:
        return network
    narrower, owners = copy(network), np.array(network.owners)
    rivals = (owners[image, None] == owners) & (image[:, None] != np.arange(len(image)))
    narrower.alive, narrower.clash = network.alive.copy(), network.clash | rivals | rivals.T
    narrower.settle()
    return narrower


def _work(model: Model, network: Network, job: Job) -> Work:
    if network.is_impossible:
        return Work(_problem(model, network, (), job), 1, 1, Known(0))
    layout = Layout(network, job)
    nodes = estimate(layout, job)
    swept = sweep(layout, nodes, job)
    if swept is not None:
        return Work(_problem(model, network, (), job), 1, 1, Known(swept * layout.free_choices))

    jobs = split(layout, Symmetries(network, job).of(model), nodes, job)
    job.counters["symmetry"] = int(jobs.weights.max(initial=1))
    problem = _problem(model, network, (layout.width, layout.lanes, jobs), job)
    at_a_time = int(_NODES_PER_BATCH * jobs.weights.sum() / max(nodes, 1)) + 1
    batches = Batches(layout.tables, len(layout.variables), jobs, layout.free_choices)
    return Work(problem, len(jobs.paths), at_a_time, batches)


def _problem(model: Model, network: Network, jobs: tuple[object, ...], job: Job) -> Problem:
    """The fingerprint is of all that the rules say, and of what each job's number means."""
    literals = (network.owners, network.values, network.alive, network.clash)
    constraints = (network.demands, network.budgets, network.lookups, network.is_impossible)
    fingerprint = hashlib.sha256()
    for part in _flattened((literals, constraints, jobs)) if job.checkpoint else ():
        fingerprint.update(part)
    return Problem(2, keys={"fingerprint": fingerprint.hexdigest()}, labels={"model": str(model)})


def _flattened(part: Any) -> Iterator[bytes | memoryview]:
    if isinstance(part, tuple | list):
        yield b"(%d)" % len(part)
        for item in part:
            yield from _flattened(item)
    elif isinstance(part, np.ndarray):
        yield from (str(part.shape).encode(), np.ascontiguousarray(part).data)
    else:
        yield b"%x," % part
