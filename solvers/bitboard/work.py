"""A board's count, described for `_counting`."""

from functools import partial

from .._counting import Cancelled, Problem, Work
from .board import Board
from .jobs import Numbers, list_jobs
from .search import count_jobs


def work_for(board: Board) -> Work:
    jobs = list_jobs(board)
    # On a small board one job is done sooner than it is handed over. From n=21, they go singly.
    batches = 3 ** max(len(board.free_rows) - 12, 1)
    problem = Problem(version=1, keys={"n": board.n, "masks": list(board.masks)}, labels={})
    return Work(problem, len(jobs), len(jobs) // batches + 1, partial(_count, board, jobs))


def warm_up() -> None:
    """Compile everything, or load it from the cache, by counting a tiny board."""
    work = work_for(Board.of([range(4)] * 4))
    work.solutions(range(work.parts), lambda: False)


def _count(board: Board, jobs: Numbers, batch: range, cancelled: Cancelled) -> int:
    return count_jobs(board, jobs[batch.start : batch.stop], cancelled)
