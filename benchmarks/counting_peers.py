"""The variants in two other searches in C++: OR-Tools' classic CP, and Gecode through MiniZinc.

Each has the model that its manual would give, takes the smallest domain first, and breaks no
symmetry. Neither is made to hand its solutions over.
"""

import re
import subprocess
from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, NamedTuple

from ortools.constraint_solver import pywrapcp

from .timing import timed


class Statement(NamedTuple):
    classic: Callable[[Any, int], list[Any]]  # adds the constraints, and returns what to search
    minizinc: str  # of `n`, with the array `x` to search


def classic_cp(statement: Statement, n: int) -> tuple[int, float]:
    """The count and its seconds."""

    def count() -> int:
        solver = pywrapcp.Solver("variant")
        x = statement.classic(solver, n)
        search = solver.Phase(x, solver.CHOOSE_MIN_SIZE, solver.ASSIGN_MIN_VALUE)
        solver.Solve(search, [solver.LastSolutionCollector()])
        return int(solver.Solutions())

    return timed(count)


def gecode(statement: Statement, n: int, time_limit: float) -> tuple[int, float] | None:
    """The count and Gecode's own time for its search; None if that is over `time_limit` seconds."""
    source = f"""
        include "alldifferent.mzn"; int: n = {n}; {statement.minizinc}
        solve :: int_search(array1d(x), first_fail, indomain_min) satisfy; output [];
    """
    with TemporaryDirectory() as folder, TemporaryFile("w+") as log:
        model, flat = Path(folder, "variant.mzn"), Path(folder, "variant.fzn")
        model.write_text(source)
        subprocess.run(
            ["minizinc", "-c", "--solver", "gecode", model], check=True, capture_output=True
        )
        limit = ["-time", str(int(time_limit * 1000))]
        subprocess.run(["fzn-gecode", "-a", "-s", *limit, flat], check=True, stdout=log)
        log.seek(max(log.tell() - 1000, 0))
        ending = log.read()
    figures = dict(re.findall(r"mzn-stat: (\w+)=(\S+)", ending))
    is_complete = "==========" in ending or "UNSATISFIABLE" in ending
    return (int(figures["solutions"]), float(figures["solveTime"])) if is_complete else None


def _distinct(solver: Any, items: Sequence[Any]) -> None:
    """Without reasoning on bounds, which on these problems costs more than it saves."""
    solver.Add(solver.AllDifferent([item.Var() for item in items], False))


def _lines(solver: Any, n: int, slopes: Sequence[int]) -> list[Any]:
    q = [solver.IntVar(0, n - 1) for _ in range(n)]
    for slope in slopes:
        _distinct(solver, [q[row] + slope * row for row in range(n)])
    return q


def _toroidal(solver: Any, n: int) -> list[Any]:
    q = _lines(solver, n, [0])
    for slope in (1, -1):
        wrapped = [[(col + slope * row) % n for col in range(n)] for row in range(n)]
        images = [solver.IntVar(0, n - 1) for _ in q]
        for x, image, values in zip(q, images, wrapped, strict=True):
            solver.Add(solver.AllowedAssignments([x, image], list(enumerate(values))))
        _distinct(solver, images)
    return q


def _superqueens(solver: Any, n: int) -> list[Any]:
    q = _lines(solver, n, [-1, 0, 1])
    for down, across in [(1, 2), (1, -2), (2, 1), (2, -1)]:
        for row in range(n - down):
            solver.Add(q[row] != q[row + down] + across)
    return q


def _costas(solver: Any, n: int) -> list[Any]:
    q = _lines(solver, n, [0])
    for down in range(1, n - 1):
        _distinct(solver, [q[row + down] - q[row] for row in range(n - down)])
    return q


def _no_three_in_line(solver: Any, n: int) -> list[Any]:
    q = _lines(solver, n, [-1, 0, 1])
    for a, b, c in combinations(range(n), 3):
        solver.Add((c - b) * q[a] + (b - a) * q[c] != (c - a) * q[b])
    return q


def _langford(solver: Any, n: int) -> list[Any]:
    first = [solver.IntVar(0, 2 * n - k - 2) for k in range(1, n + 1)]
    _distinct(solver, first + [x + k + 1 for k, x in enumerate(first, 1)])
    return first


def _magic(solver: Any, n: int) -> list[Any]:
    x = [[solver.IntVar(1, n * n) for _ in range(n)] for _ in range(n)]
    diagonals = [[x[i][i] for i in range(n)], [x[i][n - 1 - i] for i in range(n)]]
    for line in [*x, *zip(*x, strict=True), *diagonals]:
        solver.Add(solver.SumEquality(list(line), n * (n * n + 1) // 2))
    cells = [cell for row in x for cell in row]
    _distinct(solver, cells)
    for cell, clue in zip(cells, MAGIC_CLUES[n], strict=False):
        solver.Add(cell == clue)
    return cells


MAGIC_CLUES = {4: [], 5: [17, 24, 1, 8, 15, 23]}
"""The first cells, in reading order. Side 4 is too quick, and all of side 5 is far too slow."""

_COLUMNS = "array[1..n] of var 0..n-1: x; constraint alldifferent(x);"
_RISING = "constraint alldifferent([x[r] + r | r in 1..n]);"
_QUEENS = _COLUMNS + _RISING + "constraint alldifferent([x[r] - r | r in 1..n]);"

STATEMENTS = {
    "toroidal": Statement(
        _toroidal,
        _QUEENS
        + """constraint forall(a, b in 1..n where a < b, k in {b - a - n, n - b + a})
            (x[a] != x[b] + k);""",
    ),
    "superqueens": Statement(
        _superqueens,
        _QUEENS
        + """constraint forall(down in 1..2, side in {-1, 1}, r in 1..n-down)
            (x[r] != x[r + down] + side * (3 - down));""",
    ),
    "semi-queens": Statement(lambda solver, n: _lines(solver, n, [0, 1]), _COLUMNS + _RISING),
    "costas": Statement(
        _costas,
        _COLUMNS
        + "constraint forall(down in 1..n-2)(alldifferent([x[r + down] - x[r] | r in 1..n-down]));",
    ),
    "no-three-in-line": Statement(
        _no_three_in_line,
        _QUEENS
        + """constraint forall(a, b, c in 1..n where a < b /\\ b < c)
            ((c - b) * x[a] + (b - a) * x[c] != (c - a) * x[b]);""",
    ),
    "Langford": Statement(
        _langford,
        """array[1..n] of var 0..2*n-1: x; constraint forall(k in 1..n)(x[k] < 2 * n - k - 1);
        constraint alldifferent(x ++ [x[k] + k + 1 | k in 1..n]);""",
    ),
    "magic squares": Statement(
        _magic,
        f"""array[1..n, 1..n] of var 1..n*n: x; int: total = n * (n * n + 1) div 2;
        constraint alldifferent(array1d(x));
        constraint forall(i in 1..n)(sum(x[i, ..]) = total /\\ sum(x[.., i]) = total);
        constraint sum(i in 1..n)(x[i, i]) = total /\\ sum(i in 1..n)(x[i, n + 1 - i]) = total;
        array[int] of int: clues = {MAGIC_CLUES[5]};
        constraint n = 5 -> forall(i in index_set(clues))(array1d(x)[i] = clues[i]);""",
    ),
}
