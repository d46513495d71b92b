"""The checker: is this assignment a solution, and if not, which rule does it break?

Its evaluator repeats the solvers' one on purpose: a slip in either then shows as a disagreement,
instead of confirming itself. It shares the tree with them, and each kind's `meaning`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

from ..language import expressions as node
from ..language.kinds.base import Global, meaning_of
from ..language.model import Model, Rule, board_variable_count, named_variables
from ..language.no_value import NoValue
from ..language.squares import Square
from ..language.vectors import Vector
from .wording import describe


@dataclass(frozen=True)
class Violation:
    """A broken rule, with the squares at fault and the same in words."""

    rule: str
    squares: tuple[Square, ...]
    detail: str

    def __str__(self) -> str:
        heading = f"rule {self.rule!r} is broken"
        return f"{heading}: {self.detail}" if self.detail else heading


# Is it a solution?


def is_solution(model: Model, values: Sequence[int]) -> bool:
    """`values[i]` is the value of variable `i`."""
    if domain_violation(model, values):
        return False
    return all(_holds(part, values) for rule in model.rules for part in rule.constraints)


def objective_of(model: Model, values: Sequence[int]) -> int | None:
    return value_of(model.objective.expression, values) if model.objective else None


def domain_violation(model: Model, values: Sequence[int]) -> Violation | None:
    """What is wrong, unless each variable has one of its own values."""
    if len(values) != (wanted := len(model.variables)):
        return Violation("domains", (), f"{len(values)} values for {wanted} variables")
    if not set(map(type, values)) <= {int, bool}:
        return Violation("domains", (), "the values are not all integers")
    suspects = named_variables(model)
    if model.has_board:
        # A board's variables all have one range. Testing its least and greatest values will do.
        on_board = values[: board_variable_count(model)]
        suspects.append(model.variables[on_board.index(min(on_board))])
        suspects.append(model.variables[on_board.index(max(on_board))])
    for variable in suspects:
        if values[variable.index] not in variable.domain:
            return Violation("domains", (), f"{variable.name} cannot be {values[variable.index]}")
    return None


def _holds(constraint: node.Condition, values: Sequence[int]) -> bool:
    try:
        return value_of(constraint, values) == 1
    except NoValue:
        return False


# The value of an expression


def value_of(expression: node.Expr, values: Sequence[int]) -> int:
    """A condition is 1 or 0. Every part is worked out, so no division by zero is missed."""
    try:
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
                return int(not value_of(operand, values))
            case node.And(parts):
                return int(all([value_of(part, values) for part in parts]))  # noqa: C419
            case node.Or(parts):
                return int(any([value_of(part, values) for part in parts]))  # noqa: C419
            case node.AllDifferent(items):
                distinct = set(_values_of(items, values))
                return int(len(distinct) == len(items))
            case node.Predicate(function, arguments):
                return int(function(*_values_of(arguments, values)))
            case Global():
                meaning = meaning_of(expression)
                return int(meaning(*_values_of(expression.arguments, values)))
    except ZeroDivisionError as error:
        raise NoValue(*error.args) from None
    raise TypeError(f"not an expression: {expression!r}")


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


def _values_of(items: Sequence[node.Expr], values: Sequence[int]) -> Iterable[int]:
    if isinstance(items, Vector):
        return _values_of_vector(items, values)
    return [value_of(item, values) for item in items]


def _values_of_vector(vector: Vector, values: Sequence[int]) -> Iterable[int]:
    """`q + range(n)` is worked out whole, so that a million rows need no million expressions."""
    if vector.operation is None:  # it is `q` itself
        return values[: len(vector)]
    operands: list[Iterable[int]] = []
    for operand in vector.operands:
        if isinstance(operand, Vector):
            operands.append(_values_of_vector(operand, values))
        elif isinstance(operand, int):
            operands.append(repeat(operand))
        else:
            operands.append(operand)
    return map(vector.operation, *operands)


# If it is not a solution, what is wrong?


def violations(model: Model, values: Sequence[int]) -> Iterator[Violation]:
    """Everything that is wrong with `values`. A solution yields nothing."""
    if outside := domain_violation(model, values):
        yield outside
        return
    for rule in model.rules:
        yield from rule_violations(model, rule, values)


def rule_violations(model: Model, rule: Rule, values: Sequence[int]) -> Iterator[Violation]:
    """Where one rule is broken. The values must be in their domains."""
    for constraint in rule.constraints:
        for part in _broken_parts(constraint, values):
            culprits = {index: values[index] for index in part.scope}
            yield violation(model, rule.name, culprits, part)


def violation(
    model: Model, rule: str, culprits: Mapping[int, int], constraint: node.Condition | None = None
) -> Violation:
    """`culprits` has the values, by variable, that break the rule."""
    return Violation(rule, *describe(model, culprits, constraint))


def _broken_parts(constraint: node.Condition, values: Sequence[int]) -> Iterator[node.Condition]:
    """The smallest pieces that fail: of `all_different(x, y, z)`, perhaps just `x != z`."""
    try:
        if value_of(constraint, values) == 1:
            return
    except NoValue:
        yield constraint
        return
    match constraint:
        case node.AllDifferent(items):
            first_place: dict[int, int] = {}  # of each value
            for place, value in enumerate(_values_of(items, values)):
                if value in first_place:
                    yield items[first_place[value]] != items[place]
                else:
                    first_place[value] = place
        case node.And(parts):
            for part in parts:
                yield from _broken_parts(part, values)
        case _:
            yield constraint
