"""Runs the same jobs on Dask, which hands a lost worker's jobs to the others."""

# mypy: allow-untyped-calls

import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager

import distributed
from distributed.comm.core import CommClosedError
from distributed.utils import silence_logging_cmgr

from queenslab.solver_api import InputError

from .board import Board
from .jobs import Numbers
from .search import count_jobs

_PATIENCE = 4  # seconds to wait for a scheduler


@contextmanager
def cluster(address: str) -> Iterator[Callable[[Board, Numbers], Future[int]]]:
    # Dask logs a traceback for each failure that is also raised, and reported in one line, below.
    with silence_logging_cmgr("critical"), _connected(address) as client:
        if not client.nthreads():
            warnings.warn(f"waiting for a worker: start `dask worker {address}`", stacklevel=1)
        executor = client.get_executor(pure=False)
        yield lambda board, jobs: executor.submit(_on_worker, board, jobs)


@contextmanager
def _connected(address: str) -> Iterator[distributed.Client]:
    try:
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        yield client
    except (CancelledError, CommClosedError):
        raise InputError(f"lost the Dask scheduler at {address}") from None
    finally:
        client.close()  # which cancels the jobs that are left


def _on_worker(board: Board, jobs: Numbers) -> int:
    # Dask cannot stop a task, only mark it, and a job may have days to go.
    worker = distributed.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    return count_jobs(board, jobs, cancelled=lambda: task.state == "cancelled")
