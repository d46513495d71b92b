"""A board's count, described for `_counting`."""

from functools import partial

from .._counting import Cancelled, Problem, Work
from .parts import Numbers, list_parts
from .search import count_parts
from .squares import OpenSquares


def work_for(squares: OpenSquares) -> Work:
    parts = list_parts(squares)
    # On a small board one part is done sooner than it is handed over. From n=21, they go singly.
    batches = 3 ** max(len(squares.free_rows) - 12, 1)
    problem = Problem(version=1, keys={"n": squares.n, "masks": list(squares.masks)}, labels={})
    return Work(problem, len(parts), len(parts) // batches + 1, partial(_count, squares, parts))


def warm_up() -> None:
    """Compile everything, or load it from the cache, by counting a tiny board."""
    work = work_for(OpenSquares.of([range(4)] * 4))
    work.solutions(range(work.parts), lambda: False)


def _count(squares: OpenSquares, parts: Numbers, batch: range, cancelled: Cancelled) -> int:
    return count_parts(squares, parts[batch.start : batch.stop], cancelled)
