"""States arithmetic as clauses on the literals of values, where the variables have those anyway.

CP-SAT reasons about `d == abs(a - b)` or `element(row, i) == x` by bounds. But a puzzle loses
values from anywhere in a domain, and only clauses pass that on: "if a is 1 and d is 3, b is 4".
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import inf, prod
from typing import TypeGuard

from ortools.sat.python import cp_model

from queenslab import solver_api as ql

from .distinct import require_each_once
from .encoding import Encoded, Literal
from .tabulating import Row

_FEW = 3  # values; literals for so few cost nothing
_SHORT = 4  # variables in a sum
_MAX_CLAUSES = 3_000  # for one expression

Literals = dict[int, Literal]
"""An expression's literal for each of its values. Exactly one of them is true."""


class Supports:
    def __init__(
        self, cp: cp_model.CpModel, variables: list[Encoded], job: ql.Job, budget: int
    ) -> None:
        """Past a `budget` of clauses, it takes only constraints on two variables."""
        self._cp, self._variables, self._job, self._budget = cp, variables, job, budget
        self.clauses, self.is_over_budget = 0, False
        self._literals: dict[Hashable, Literals] = {}
        self._rows: dict[Hashable, list[Row]] = {}  # most models repeat a few functions

    def takes(self, constraint: ql.Condition) -> bool:
        """State it, if clauses suit it."""
        if not (may_be_clauses(constraint) and self._has_literals(constraint)):
            return False
        costs = self._costs(constraint)
        if max(costs) > _MAX_CLAUSES:
            return False
        if len(constraint.scope) > 2 and self.clauses + sum(costs) > self._budget:
            self.is_over_budget = True
            return False
        self._require(constraint)
        return True

    # Whether clauses suit

    def _has_literals(self, constraint: ql.Condition) -> bool:
        """Yes-or-no variables alone are better in a sum."""
        scope = [self._variables[x] for x in constraint.scope]
        has_any = any(x.has_literals and not x.is_boolean for x in scope)
        return has_any and all(x.has_literals or len(x.domain) <= _FEW for x in scope)

    def _costs(self, constraint: ql.Condition) -> list[float]:
        if not isinstance(constraint, ql.Compare):
            return [self._cost(part) for part in constraint.children]
        side, result = _sides(constraint)
        if (cost := self._cost(result)) > _MAX_CLAUSES:
            return [cost]
        return [cost, self._cost(side, len(self._values(result)))]

    def _cost(self, expression: ql.Expr, results: int | None = None) -> float:
        """About how many clauses tie it to a number with so many values, or to one of its own."""
        if isinstance(expression, ql.Var | ql.Const):
            return 0 if results is None else 2 * results - 1
        if _is_choice(expression):
            if results is None and sum(map(self._cost, expression.children)) > _MAX_CLAUSES:
                return inf
            results = results or len(self._values(expression))
            ties = sum(self._cost(item, results) for item in expression.items)
            return self._cost(expression.index) + ties
        sizes = [len(self._variables[x].domain) for x in expression.scope]
        if (cases := prod(sizes)) > _MAX_CLAUSES:
            return inf
        results = results or len(self._values(expression))
        return sum(cases * results // size for size in [*sizes, results] if size > 1)

    def _values(self, expression: ql.Expr) -> Collection[int]:
        if isinstance(expression, ql.Var):
            return self._variables[expression.index].domain
        if _is_choice(expression):
            return sorted({value for item in expression.items for value in self._values(item)})
        return sorted({row[-1] for row in self._rows_of(expression)})

    def _rows_of(self, expression: ql.Expr) -> list[Row]:
        """Each assignment of its variables that gives it a value, followed by that value."""
        domains = [tuple(self._variables[x].domain) for x in expression.scope]
        key = ql.structure_of(expression, renamed=True), *domains
        if key not in self._rows:
            self._job.tick()
            value_of, self._rows[key] = ql.evaluator(expression), []
            for case in product(*domains):
                with suppress(ql.NoValue):
                    value = value_of(dict(zip(expression.scope, case, strict=True)))
                    self._rows[key].append((*case, value))
        return self._rows[key]

    # The clauses

    def _require(self, constraint: ql.Condition) -> None:
        if isinstance(constraint, ql.Compare):
            side, result = _sides(constraint)
            self._equate(side, self._literals_of(result))
        elif isinstance(constraint, ql.InTable):
            xs, ys = map(self._literals_of, constraint.arguments)
            self._allow_only([xs, ys], [(x, y) for x, y in constraint.rows if x in xs and y in ys])
        else:
            by_value = defaultdict(list)
            for item in constraint.children:
                for value, literal in self._literals_of(item).items():
                    by_value[value].append(literal)
            require_each_once(self._cp, by_value.values(), len(constraint.children), self._job)

    def _literals_of(self, expression: ql.Expr) -> Literals:
        if isinstance(expression, ql.Var):
            return self._variables[expression.index].literals
        if isinstance(expression, ql.Const):
            return {expression.value: self._cp.new_constant(1)}
        key = ql.structure_of(expression)
        if key not in self._literals:
            literals = {value: self._cp.new_bool_var("") for value in self._values(expression)}
            self._cp.add_exactly_one(literals.values())
            self._equate(expression, literals)
            self._literals[key] = literals
        return self._literals[key]

    def _equate(
        self, expression: ql.Expr, result: Literals, unless: Sequence[Literal] = ()
    ) -> None:
        self._job.tick()
        if _is_choice(expression):
            for item, is_chosen in self._choices(expression):
                self._equate(item, result, [*unless, ~is_chosen])
            return
        columns = [self._variables[x].literals for x in expression.scope]
        rows = self._rows_of(expression)
        if unless and len(rows) < prod(map(len, columns)):  # even an item left out needs a value
            self._literals_of(expression)
        self._allow_only([*columns, result], [row for row in rows if row[-1] in result], unless)

    def _choices(self, element: ql.Element) -> Iterator[tuple[ql.Expr, Literal]]:
        places = self._literals_of(element.index)
        for place, literal in places.items():
            if not 0 <= place < len(element.items):
                self._cp.add_bool_or([~literal])
        for place, item in enumerate(element.items):
            yield item, places[place] if place in places else ~self._cp.new_constant(1)

    def _allow_only(
        self, columns: list[Literals], rows: list[Row], unless: Sequence[Literal] = ()
    ) -> None:
        """For each column, say what each assignment of the others leaves it. One would suffice."""
        negated = [[~literal for literal in column.values()] for column in columns]
        for place in [place for place, column in enumerate(columns) if len(column) > 1] or [0]:
            left: dict[Row, list[Literal]] = defaultdict(list)
            for row in rows:
                left[row[:place] + row[place + 1 :]].append(columns[place][row[place]])
            cases = product(*columns[:place], *columns[place + 1 :])
            are_not = product(*negated[:place], *negated[place + 1 :])
            for case, is_not in zip(cases, are_not, strict=True):
                self._cp.add_bool_or([*unless, *is_not, *left[case]])
                self.clauses += 1


def may_be_clauses(constraint: ql.Condition) -> bool:
    """Is it of a form that `Supports` takes? A sum of conditions is on literals already."""
    match constraint:
        case ql.Compare("=="):
            is_fit = all(len(e.scope) <= _SHORT or _is_choice(e) for e in constraint.children)
        case ql.AllDifferent(items):
            is_fit = any(len(item.scope) > 1 for item in items)
        case _:
            is_fit = isinstance(constraint, ql.InTable) and len(constraint.arguments) == 2
    return is_fit and not any(map(_has_condition, constraint.children))


def _sides(equation: ql.Compare) -> tuple[ql.Expr, ql.Expr]:
    """A bare variable or a number comes second, as it needs no new literals."""
    left, right = equation.left, equation.right
    return (right, left) if isinstance(left, ql.Var | ql.Const) else (left, right)


def _is_choice(expression: ql.Expr) -> TypeGuard[ql.Element]:
    """An element on so many variables is taken item by item. Any other function is listed."""
    return isinstance(expression, ql.Element) and len(expression.scope) > 2


def _has_condition(expression: ql.Expr) -> bool:
    return isinstance(expression, ql.Condition) or any(map(_has_condition, expression.children))
