"""States an expression by listing its cases. Python does the arithmetic, so it is exact."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from math import prod

from ortools.sat.python import cp_model

from queenslab import solver_api as ql

from .encoding import Encoded, Literal

MAX_CASES = 300_000


class Tables:
    def __init__(self, cp: cp_model.CpModel, variables: list[Encoded], job: ql.Job) -> None:
        self._cp, self._variables, self._job = cp, variables, job

    def cases(self, expression: ql.Expr) -> int:
        return prod(len(self._variables[index].domain) for index in expression.scope)

    def require(self, condition: ql.Condition) -> None:
        self._allow(condition, [row for row, holds in self._results(condition) if holds])

    def literal(self, condition: ql.Condition) -> Literal:
        result = self._cp.new_bool_var("")
        self._allow(condition, [(*row, holds) for row, holds in self._results(condition)], result)
        return result

    def rank(self, expression: ql.Expr) -> cp_model.IntVar:
        """A small number that rises with the expression: 0 for its least value, 1 for the next."""
        results = dict(self._results(expression))
        ranks = {value: rank for rank, value in enumerate(sorted(set(results.values())))}
        result = self._cp.new_int_var(0, len(ranks), "")
        self._allow(expression, [(*row, ranks[value]) for row, value in results.items()], result)
        return result

    def _results(self, expression: ql.Expr) -> Iterator[tuple[tuple[int, ...], int]]:
        """Each case as a row, with the result. Those that divide by zero are left out."""
        scope, value_of = expression.scope, ql.evaluator(expression)
        variables = [self._variables[index] for index in scope]
        rows = product(*(variable.column()[1] for variable in variables))
        for row, values in zip(rows, product(*(x.domain for x in variables)), strict=True):
            self._job.tick()
            with suppress(ZeroDivisionError):
                yield row, int(value_of(dict(zip(scope, values, strict=True))))

    def _allow(self, expression: ql.Expr, rows: list[tuple[int, ...]], *more: Literal) -> None:
        columns = [*(self._variables[index].column()[0] for index in expression.scope), *more]
        if not rows:
            self._cp.add(False)
        elif columns:
            self._cp.add_allowed_assignments(columns, rows)
