"""An expression in MiniZinc, keeping Python's meaning.

In MiniZinc, dividing by zero makes only the nearest condition false; here it breaks the whole
constraint. So whatever an expression needs in order to have a value is a constraint of its own.
"""

from collections.abc import Sequence
from itertools import product
from math import prod

from ...errors import InputError
from .. import expressions as node
from ..evaluation import evaluator
from ..intervals import extent
from ..kinds.base import Global, defines, equivalent
from ..kinds.circuit import Circuit
from ..kinds.element import Element
from ..kinds.maximum import Maximum
from ..kinds.minimum import Minimum
from ..kinds.regular import Regular
from ..model import Model
from . import minizinc_globals

MAX_CASES = 300_000  # to list for one Python function
_LONGEST_CHAIN = 100  # of one operator; a far longer one overflows MiniZinc's stack

_DIVISION = """\
% Python's % and //, which round down. MiniZinc's mod and div round towards zero.
function var int: floor_mod(var int: a, var int: b) = ((a mod b) + b) mod b;
function var int: floor_div(var int: a, var int: b) = (a - floor_mod(a, b)) div b;"""


class Writer:
    def __init__(self, model: Model, references: Sequence[str]) -> None:
        self._model, self._references = model, references
        self.includes: set[str] = set()
        self.definitions: dict[str, None] = {}
        self._needs: dict[str, None] = {}

    def constraint(self, constraint: node.Condition) -> list[str]:
        """The constraint, after those that it needs."""
        self._needs = {}
        text = minizinc_globals.whole(self, constraint) or self._condition(constraint)
        return [*self._needs, text]

    def call(self, name: str, *arguments: object) -> str:
        """A call to one of MiniZinc's global constraints."""
        self.includes.add(name)
        return f"{name}({', '.join(map(str, arguments))})"

    def numbers(self, items: Sequence[node.Expr], from_zero: bool = False) -> str:
        listed = f"[{', '.join(map(self.number, items))}]"
        return f"array1d(0..{len(items) - 1}, {listed})" if from_zero else listed

    def number(self, expression: node.Expr) -> str:
        match expression:
            case node.Condition():
                return f"bool2int({self._condition(expression)})"
            case node.Var(index):
                return self._references[index]
            case node.Const(value):
                return str(value)
            case node.Sum(terms, constant):
                return self._sum(terms, constant)
            case node.Abs(operand):
                return f"abs({self.number(operand)})"
            case node.Arithmetic("*", left, right):
                return f"{self._factor(left)} * {self._factor(right)}"
            case node.Arithmetic(op, left, right):
                return self._division("div" if op == "//" else "mod", left, right)
            case Maximum() | Minimum():
                name = "max" if isinstance(expression, Maximum) else "min"
                return f"{name}({self.numbers(expression.arguments)})"
            case Element():
                return self._element(expression)
        raise TypeError(f"not an expression: {expression!r}")

    def _sum(self, terms: Sequence[tuple[int, node.Expr]], constant: int) -> str:
        parts = [self.number(t) if k == 1 else f"{k} * {self._factor(t)}" for k, t in terms]
        if constant or not parts:
            parts.append(str(constant))
        if len(parts) > _LONGEST_CHAIN:
            return f"sum([{', '.join(parts)}])"
        return " + ".join(parts).replace("+ -1 * ", "- ").replace("+ -", "- ")

    def _factor(self, expression: node.Expr) -> str:
        text = self.number(expression)
        is_product = isinstance(expression, node.Arithmetic) and expression.op == "*"
        is_loose = is_product or isinstance(expression, node.Sum)
        return f"({text})" if is_loose or text[0] == "-" else text

    def _division(self, word: str, left: node.Expr, right: node.Expr) -> str:
        if extent(left)[0] >= 0 and extent(right)[0] > 0:  # then MiniZinc's is the same
            return f"({self._factor(left)} {word} {self._factor(right)})"
        self.definitions[_DIVISION] = None
        divisor = self.number(right)
        if not (isinstance(right, node.Const) and right.value):
            self._needs[f"{divisor} != 0"] = None
        return f"floor_{word}({self.number(left)}, {divisor})"

    def _element(self, element: Element) -> str:
        index = self.number(element.index)
        if not element.items:
            self._needs["false"] = None
            return "0"
        if not element.is_in_range:
            self._needs[f"({index}) in 0..{len(element.items) - 1}"] = None
        return f"{self.numbers(element.items, from_zero=True)}[{index}]"

    def _condition(self, condition: node.Expr) -> str:
        match condition:
            case node.Compare(op, left, right):
                return f"{self.number(left)} {op.replace('==', '=')} {self.number(right)}"
            case node.Not(operand):
                return f"not ({self._condition(operand)})"
            case node.And(parts):
                return self._joined(parts, " /\\ ", "forall")
            case node.Or(parts):
                return self._joined(parts, " \\/ ", "exists")
            case node.AllDifferent(items):
                return self.call("all_different", self.numbers(items)) if items else "true"
            case Circuit() | Regular() if text := minizinc_globals.nested(self, condition):
                return text
            case Global() if defines(condition, "decomposition"):
                return self._condition(equivalent(condition))
        return self._tabulated(condition)

    def _joined(self, parts: Sequence[node.Expr], sign: str, function: str) -> str:
        texts = list(map(self._condition, parts))
        if len(parts) > _LONGEST_CHAIN:
            return f"{function}([{', '.join(texts)}])"
        return f"({sign.join(texts)})"

    def _tabulated(self, condition: node.Expr) -> str:
        """A Python function can only be written as the values for which it is true."""
        scope, value_of = condition.scope, evaluator(condition)
        domains = [self._model.variables[index].domain for index in scope]
        if (cases := prod(map(len, domains))) > MAX_CASES:
            raise InputError(
                f"MiniZinc needs {condition!r} as a table, and its {cases:,} cases pass the limit "
                f"of {MAX_CASES:,}: use fewer variables, or give a Constraint a decomposition"
            )
        true, undefined = [], []
        for row in product(*domains):
            try:
                if value_of(dict(zip(scope, row, strict=True))):
                    true.append(row)
            except ZeroDivisionError:
                undefined.append(row)
        columns = [self._model.variables[index] for index in scope]
        if undefined:
            self._needs[f"not {minizinc_globals.table(self, columns, undefined)}"] = None
        return minizinc_globals.table(self, columns, true)
