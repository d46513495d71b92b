"""The checker: is this assignment a solution, and if not, which rule does it break?

It reads the model's expression tree and nothing else. Its evaluator repeats the solvers' one on
purpose: a slip in either then shows up as a disagreement, instead of confirming itself.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat

from ..language import expressions as node
from ..language.board import square_of, variable_count
from ..language.kinds.base import Global, meaning_of
from ..language.model import Model, Rule, named_variables
from ..language.squares import Square
from ..language.variables import shown
from ..language.vectors import Vector
from ..words import listed

_NAMED_IN_FULL = 8


@dataclass(frozen=True)
class Violation:
    """A broken rule, with the squares at fault and the same in words."""

    rule: str
    squares: tuple[Square, ...]
    detail: str

    def __str__(self) -> str:
        return f"rule {self.rule!r} is broken" + (f": {self.detail}" if self.detail else "")


def violations(model: Model, values: Sequence[int]) -> Iterator[Violation]:
    """Everything that is wrong with `values`. A solution yields nothing."""
    if outside := domain_violation(model, values):
        yield outside
        return
    for rule in model.rules:
        yield from rule_violations(model, rule, values)


def domain_violation(model: Model, values: Sequence[int]) -> Violation | None:
    problem = _outside_domains(model, values)
    return Violation("domains", (), problem) if problem else None


def rule_violations(model: Model, rule: Rule, values: Sequence[int]) -> Iterator[Violation]:
    """Where one rule is broken. The values must be in their domains."""
    for constraint in rule.constraints:
        for variables in _culprits(constraint, values):
            yield violation(model, rule.name, {index: values[index] for index in variables})


def is_solution(model: Model, values: Sequence[int]) -> bool:
    return next(violations(model, values), None) is None


def objective_of(model: Model, values: Sequence[int]) -> int | None:
    return value_of(model.objective.expression, values) if model.objective else None


def violation(model: Model, rule: str, culprits: dict[int, int]) -> Violation:
    """Describe a rule broken by these variables' values, in terms of squares where it can."""
    on_board = variable_count(model.board) if model.has_board else 0
    placed = {index: value for index, value in culprits.items() if index < on_board}
    state = ""
    if placed and not model.board.one_per_row:
        occupied = {index: value for index, value in placed.items() if value}
        placed, state = (occupied, "") if occupied else (placed, "nothing on ")
    squares = tuple(square_of(model.board, index, value) for index, value in placed.items())
    others = [(model.variables[i], value) for i, value in culprits.items() if i >= on_board]
    names = [model.board.name(square) for square in squares[:_NAMED_IN_FULL]]
    names += [f"{x.name} = {shown(x, value)}" for x, value in others[:_NAMED_IN_FULL]]
    if unnamed := len(squares) + len(others) - len(names):
        names.append(f"{unnamed} more")
    return Violation(rule, squares, state + listed(names))


def _outside_domains(model: Model, values: Sequence[int]) -> str | None:
    if len(values) != len(model.variables):
        return f"{len(values)} values for {len(model.variables)} variables"
    if not set(map(type, values)) <= {int, bool}:
        return "the values are not all integers"
    suspects = named_variables(model)
    if model.has_board:
        # The board's variables share one domain, so only the extremes can be outside it.
        board = values[: variable_count(model.board)]
        suspects += [model.variables[board.index(value)] for value in (min(board), max(board))]
    for variable in suspects:
        if values[variable.index] not in variable.domain:
            return f"{variable.name} cannot be {values[variable.index]}"
    return None


def _culprits(constraint: node.Condition, values: Sequence[int]) -> Iterator[Iterable[int]]:
    """For each way in which the constraint is broken, the variables involved."""
    try:
        if value_of(constraint, values):
            return
    except ZeroDivisionError:
        yield constraint.scope
        return
    match constraint:
        case node.AllDifferent(items):
            first_seen: dict[int, int] = {}
            for place, value in enumerate(_values_of(items, values)):
                if (first := first_seen.setdefault(value, place)) != place:
                    yield items[first].scope + items[place].scope
        case node.And(parts):
            for part in parts:
                yield from _culprits(part, values)
        case _:
            yield constraint.scope


def value_of(expression: node.Expr, values: Sequence[int]) -> int:
    match expression:
        case node.Var(index):
            return values[index]
        case node.Const(value):
            return value
        case node.Sum(terms, constant):
            return constant + sum(k * value_of(term, values) for k, term in terms)
        case node.Arithmetic(op, left, right) | node.Compare(op, left, right):
            return int(_apply(op, value_of(left, values), value_of(right, values)))
        case node.Abs(operand):
            return abs(value_of(operand, values))
        case node.Not(operand):
            return 1 - value_of(operand, values)
        case node.And(parts):
            return min(_values_of(parts, values))
        case node.Or(parts):
            return max(_values_of(parts, values))
        case node.AllDifferent(items):
            return int(len(set(_values_of(items, values))) == len(items))
        case node.Predicate(function, arguments):
            return int(function(*_values_of(arguments, values)))
        case Global():
            return int(meaning_of(expression)(*_values_of(expression.arguments, values)))
    raise TypeError(f"not an expression: {expression!r}")


def _values_of(items: Sequence[node.Expr], values: Sequence[int]) -> Iterable[int]:
    if not isinstance(items, Vector):
        return [value_of(item, values) for item in items]
    # A vector is evaluated whole, so that a million rows need no million expressions.
    if items.operation is None:
        return values[: len(items)]
    operands = [
        _values_of(operand, values)
        if isinstance(operand, Vector)
        else (repeat(operand) if isinstance(operand, int) else operand)
        for operand in items.operands
    ]
    return map(items.operation, *operands)


def _apply(op: str, a: int, b: int) -> int:
    match op:
        case "*":
            return a * b
        case "//":
            return a // b
        case "%":
            return a % b
        case "==":
            return a == b
        case "!=":
            return a != b
        case "<":
            return a < b
        case "<=":
            return a <= b
        case ">":
            return a > b
        case ">=":
            return a >= b
    raise ValueError(f"not an operator: {op}")
