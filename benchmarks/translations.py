"""Times the general solvers against the same libraries used by hand, and against other tools."""

from collections.abc import Callable, Iterator
from functools import partial

from examples import plain_ortools, plain_python_constraint
from queenslab import check, load, solve

from . import peers
from .timing import Row, medians, require, timed

ORTOOLS, CONSTRAINT = "plain OR-Tools", "plain python-constraint"


def against_the_examples() -> Iterator[Row]:
    yield _race("queens", 10, "cp-sat", ORTOOLS, plain_ortools.queens, floor=3)
    yield _race("queens", 200, "cp-sat", ORTOOLS, _first(plain_ortools.queens), 1, floor=8)
    for solver in ("python-constraint", "forward-checking"):
        yield _race("queens", 10, solver, CONSTRAINT, plain_python_constraint.queens, floor=2)


def on_variants() -> Iterator[Row]:
    for name, n in [("toroidal", 11), ("superqueens", 12)]:
        yield _race(name, n, "cp-sat", ORTOOLS, partial(peers.ortools_variant, name))
        for solver in ("python-constraint", "forward-checking"):
            yield _race(name, n, solver, CONSTRAINT, partial(peers.python_constraint_variant, name))
    by_hand = _first(partial(peers.ortools_variant, "superqueens"))
    yield _race("superqueens", 100, "cp-sat", ORTOOLS, by_hand, 1)


def against_other_tools() -> Iterator[Row]:
    for peer, queens in [("CPMpy", peers.cpmpy_queens), ("classic CP", peers.classic_cp_queens)]:
        yield _race("queens", 10, "cp-sat", peer, queens)
        yield _race("queens", 100, "cp-sat", peer, _first(queens), 1)


def _first(program: Callable[..., peers.Boards]) -> Callable[[int], peers.Boards]:
    return partial(program, every=False)


def _race(
    name: str,
    n: int,
    solver: str,
    peer: str,
    program: Callable[[int], peers.Boards],
    limit: int | None = None,
    floor: float | None = None,
) -> Row:
    """Each side's time is to state the model and to search. Checking is outside both clocks."""

    def both(_: int) -> tuple[float, float]:
        model, stating = timed(lambda: load(name, n=n))
        result = solve(model, solver, limit, threads=1)
        theirs, their_seconds = timed(lambda: program(n))
        ours = [list(solution.columns) for solution in result.solutions]
        same = len(ours) == len(theirs) == 1 if limit else sorted(ours) == sorted(theirs)
        require(same and check(model, theirs).passed, f"{solver} and {peer} differ on {model}")
        return stating + result.seconds, their_seconds

    task = f"{name} n={n}, {'first' if limit else 'all'}, {solver}"
    return Row(task, peer, *medians(both), floor)
