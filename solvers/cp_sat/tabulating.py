"""States an expression by listing its cases. Python does the arithmetic, so it is exact."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from ortools.sat.python import cp_model

from queenslab import solver_api as ql

from .encoding import Encoded, Literal

MAX_CASES = 300_000

Row = tuple[int, ...]


class TooWide(Exception):
    """There are more cases than MAX_CASES."""


def allow_only(cp: cp_model.CpModel, columns: list[cp_model.IntVar], rows: Sequence[Row]) -> None:
    """Require the columns to be one of the rows.

    Without presolve, OR-Tools 9.15 may abort the process on plain tables that contradict each
    other. It does not if they depend on a literal, so each gets one that is always true.
    """
    if rows:
        is_required = cp.new_bool_var("")
        cp.add_allowed_assignments(columns, rows).only_enforce_if(is_required)
        cp.add_bool_or([is_required])
    else:
        cp.add(False)


class Tabulator:
    def __init__(self, cp: cp_model.CpModel, variables: list[Encoded], job: ql.Job) -> None:
        self._cp, self._variables, self._job = cp, variables, job

    def count(self, expression: ql.Expr) -> int:
        return prod(len(self._variables[index].domain) for index in expression.scope)

    def require(self, condition: ql.Condition) -> None:
        """List the cases that hold or those that do not, whichever are fewer."""
        good: list[Row] = []
        bad: list[Row] = []
        for row, result in self._results(condition):
            (good if result else bad).append(row)
        if len(good) <= len(bad):
            allow_only(self._cp, self._columns(condition), good)
        elif bad:
            self._cp.add_forbidden_assignments(self._columns(condition), bad)

    def literal(self, condition: ql.Condition) -> Literal:
        rows = [(*row, holds) for row, holds in self._results(condition) if holds is not None]
        result = self._cp.new_bool_var("")
        allow_only(self._cp, [*self._columns(condition), result], rows)
        return result

    def rank(self, expression: ql.Expr) -> cp_model.IntVar:
        """A small number that rises with the expression: 0 for its least value, 1 for the next."""
        results = {row: value for row, value in self._results(expression) if value is not None}
        ranks = {value: rank for rank, value in enumerate(sorted(set(results.values())))}
        result = self._cp.new_int_var(0, len(ranks), "")
        rows = [(*row, ranks[value]) for row, value in results.items()]
        allow_only(self._cp, [*self._columns(expression), result], rows)
        return result

    def _results(self, expression: ql.Expr) -> Iterator[tuple[Row, int | None]]:
        """Each case as a row, with its result, or None if it has none."""
        if self.count(expression) > MAX_CASES:
            raise TooWide
        scope, value_of = expression.scope, ql.evaluator(expression)
        variables = [self._variables[index] for index in scope]
        rows = product(*(x.codes for x in variables))
        cases = product(*(x.domain for x in variables))
        for row, values in zip(rows, cases, strict=True):
            self._job.tick()
            try:
                yield row, int(value_of(dict(zip(scope, values, strict=True))))
            except ql.NoValue:
                yield row, None

    def _columns(self, expression: ql.Expr) -> list[cp_model.IntVar]:
        return [self._variables[index].column() for index in expression.scope]
