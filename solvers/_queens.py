"""Recognises n-queens, for the solvers that have a method for that one problem.

It is told from the constraints alone: names and the classic mark can be wrong.
"""

from collections import defaultdict
from itertools import combinations, product

from queenslab.solver_api import AllDifferent, Condition, Model, Unsupported, Vector, holds, need

from ._shapes import as_pairs, constraints

_LINES = {-1, 0, 1}  # the slopes of the falling diagonals, the columns and the rising diagonals


def need_numba() -> None:
    """Those methods are compiled."""
    need("numba", "pip install numba (the `fast` extra)")


def is_plain_queens(model: Model) -> bool:
    """Is it the three all-differents on whole columns, and no more? No row is looked at."""
    if not (model.has_board and model.board.one_per_row):
        return False
    slopes = {_slope(constraint) for _, constraint in constraints(model)}
    return slopes == _LINES and len(model.variables) == model.board.rows == model.board.cols


def fits_board(model: Model) -> bool:
    """Can its variables be the rows of a square board, and their values the columns?"""
    n = len(model.variables)
    if model.has_board and not (model.board.one_per_row and model.board.rows == n):
        return False
    return n > 0 and all(x.domain[0] >= 0 and x.domain[-1] < n for x in model.variables)


def is_queens(model: Model) -> bool:
    """Is it queens, perhaps with some squares closed?"""
    try:
        open_columns(model)
    except Unsupported:
        return False
    return True


def open_columns(model: Model) -> list[list[int]]:
    """For each row, the columns that its queen may take, if that is all that differs from queens.

    Any way of writing the rules will do, since they are tried on every two squares.
    """
    n = len(model.variables)
    if not fits_board(model):
        raise Unsupported("it needs a square board with one variable for each row, and no others")

    columns = [list(x.domain) for x in model.variables]
    slopes, between = set(), defaultdict(list)
    for rule, constraint in constraints(model):
        if (slope := _slope(constraint)) in _LINES:
            slopes.add(slope)
            continue
        for part in as_pairs(constraint):
            test, rows = holds(part), tuple(sorted(part.scope))
            if len(rows) > 2:
                raise Unsupported(f"rule {rule!r} ties three or more rows together")
            if len(rows) == 2:
                between[rows].append((rule, test))
            else:
                for row in rows or range(n):
                    columns[row] = [col for col in columns[row] if test({row: col})]

    for upper, lower in combinations(range(n), 2):
        tests = between[upper, lower]
        if slopes == _LINES and not tests:
            continue
        attacks = {slope * (lower - upper): slope for slope in _LINES}
        for a, b in product(columns[upper], columns[lower]):
            if attacks.get(a - b) in slopes:
                continue
            values = {upper: a, lower: b}
            broken = next((rule for rule, test in tests if not test(values)), None)
            if broken and a - b not in attacks:
                raise Unsupported(f"rule {broken!r} forbids more than the queens' attacks")
            if not broken and a - b in attacks:
                raise Unsupported("it counts queens, and these rules let two queens attack")
    return columns


def _slope(constraint: Condition) -> int | None:
    """`k`, if the constraint says that `q[r] + k * r` is different for every row `r`."""
    if isinstance(constraint, AllDifferent) and isinstance(constraint.items, Vector):
        affine = constraint.items.affine
        if affine and affine.scale and affine.step % affine.scale == 0:
            return affine.step // affine.scale
    return None
