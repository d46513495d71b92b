"""Splits a search into jobs, each of which may stand for its symmetric images too.

Checkpoints name jobs by number. They hold a fingerprint of the jobs, so a change here makes old
checkpoints unusable: it needs a new checkpoint version, and the old way kept beside it.
"""

from collections.abc import Sequence
from math import gcd
from random import Random
from typing import NamedTuple

import numpy as np

from queenslab.solver_api import Job

from .layout import Layout
from .network import Array
from .orbits import representatives
from .search import fork
from .tables import steps_per_call

_SAMPLE, _STEPS_PER_LEVEL = 200, 6_000
_ENDLESS = 1e18  # nodes
_NODES_PER_FILLING = 40  # listing one way to fill the lanes costs about as much as a few nodes
_MAX_FILLINGS = 2**20
_NODES_PER_JOB, _MAX_JOBS = 50_000, 20_000
_MAX_STEPS = 2**20  # in all their paths


class Jobs(NamedTuple):
    paths: Array
    weights: Array  # how many jobs each stands for

    def only(self, chosen: Array) -> "Jobs":
        return Jobs(self.paths[chosen], self.weights[chosen])


def whole() -> Jobs:
    return Jobs(np.zeros((1, 0), np.int32), np.ones(1, np.int64))


def estimate(layout: Layout, job: Job) -> float:
    """The nodes in the whole search, roughly. It is the same on every run and every machine.

    It goes down level by level, with a sample of each level's nodes standing for them all.
    """
    random, sample, nodes, scale = Random(0), whole(), 0.0, 1.0
    for depth in range(1, len(layout.variables) + 1):
        sample, forks = _forks(layout, sample, job)
        is_open = forks[:, 0] >= 0
        sample = _deeper(sample.only(is_open), forks[is_open], layout.width)
        size, most = len(sample.paths), min(_SAMPLE, _STEPS_PER_LEVEL // depth + 1)
        nodes += scale * size
        if not size or nodes > _ENDLESS:
            break
        if size > most:
            chosen = ((np.arange(most) + random.random()) * size / most).astype(int) % size
            sample, scale = sample.only(chosen), scale * size / most
    return nodes


def split(layout: Layout, symmetries: Sequence[Array], nodes: float, job: Job) -> Jobs:
    """Jobs for a search of about so many nodes, long and short ones mixed."""
    fillings = int(min(max(nodes / _NODES_PER_FILLING, 64), _MAX_FILLINGS))
    jobs = whole()
    if symmetries:
        jobs = Jobs(*representatives(layout, symmetries, fillings, job))
    wanted = min(nodes / jobs.weights.mean() / _NODES_PER_JOB, _MAX_JOBS)
    for _ in layout.variables:
        jobs, forks = _forks(layout, jobs, job)
        if len(forks) >= wanted or jobs.paths.size > _MAX_STEPS or not forks[:, 1].any():
            break
        jobs = _deeper(jobs, forks, layout.width)
    return _mixed(jobs)


def _forks(layout: Layout, jobs: Jobs, job: Job) -> tuple[Jobs, Array]:
    """The jobs that are no dead ends, and the lane and literals that each branches on next."""
    forks, stack = np.zeros((len(jobs.paths), 2), np.int64), layout.new_stack()
    at_a_time = steps_per_call(layout.tables) // (jobs.paths.shape[1] + 1) + 1
    for start in range(0, len(forks), at_a_time):
        job.tick()
        fork(layout.tables, stack, jobs.paths[start : start + at_a_time], forks[start:])
    is_alive = (forks[:, 0] < 0) | (forks[:, 1] != 0)
    return jobs.only(is_alive), forks[is_alive]


def _deeper(jobs: Jobs, forks: Array, width: int) -> Jobs:
    """Each job becomes one for each branch of its next lane. One that is solved stays as it is."""
    lanes, literals = forks.T
    parents, bits = (np.where(lanes < 0, 1, literals)[:, None] >> np.arange(width) & 1).nonzero()
    steps = np.where(lanes[parents] < 0, -1, lanes[parents] * width + bits).astype(np.int32)
    return Jobs(np.column_stack([jobs.paths[parents], steps]), jobs.weights[parents])


def _mixed(jobs: Jobs) -> Jobs:
    """In this order, the share that is finished predicts the time that is left."""
    count = len(jobs.paths)
    stride = next(k for k in range(count * 5 // 8 + 1, 2 * count + 2) if gcd(k, count) == 1)
    return jobs.only(np.arange(count) * stride % max(count, 1))
