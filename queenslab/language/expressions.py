"""The expression tree. `q[0] + 1 != q[1]` computes nothing: it builds these nodes.

Every node means what the same operator means on Python integers, and a condition counts as
0 or 1. Nothing short-circuits, so dividing by zero anywhere breaks the whole constraint.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, reduce, wraps
from typing import Any, NoReturn, TypeVar, cast

from ..errors import InputError, caller
from .guards import mistakes

MAX_SIZE = 400_000  # nodes in a model: about a second to build, so a refusal comes quickly
MAX_DEPTH = 100  # evaluators recurse

Method = TypeVar("Method", bound=Callable[..., Any])


def _or_each(operation: Method) -> Method:
    """Lets the other operand be an array: `x + [a, b]` is then `[x + a, x + b]`."""

    @wraps(operation)
    def method(self: Expr, other: Any) -> Any:
        if type(other) is not int and is_array(other):
            from .arrays import each  # only now, since it imports NumPy

            return each(operation, self, other)
        return operation(self, other)

    return cast(Method, method)


class Expr:
    """An integer whose value depends on variables."""

    __array_ufunc__ = None  # makes `numpy_integer * x` come to our __rmul__

    owner: object = None  # stands for the model whose variables these are
    size = 1
    depth = 0
    _has_global = False

    @property
    def children(self) -> Sequence[Expr]:
        return self._children

    @cached_property
    def scope(self) -> tuple[int, ...]:
        """The indices of the variables used, each once, in order of appearance."""
        return tuple(dict.fromkeys(index for child in self.children for index in child.scope))

    _children: Sequence[Expr] = ()

    def _adopt(self, *children: Expr) -> None:
        self._children = children
        owner, size, depth = None, 1, 0
        for child in children:
            if owner is None:
                owner = child.owner
            elif child.owner is not None and child.owner is not owner:
                raise mistakes.foreign_variable()
            size += child.size
            if child._has_global:
                self._has_global = True
            # Sums of sums are flattened, and likewise chains of & or of |.
            child_depth = child.depth if self._absorbs(child) else child.depth + 1
            if child_depth > depth:
                depth = child_depth
        if size > MAX_SIZE:
            raise too_large()
        if depth > MAX_DEPTH:
            message = f"this expression is nested deeper than the limit of {MAX_DEPTH}"
            raise TooLarge(caller().annotate(message))
        self.owner, self.size, self.depth = owner, size, depth

    def _absorbs(self, child: Expr) -> bool:
        return False

    @_or_each
    def __add__(self, other: Expr | int) -> Expr:
        return Sum((1, self), (1, as_expr(other)))

    @_or_each
    def __radd__(self, other: int) -> Expr:
        return Sum((1, as_expr(other)), (1, self))

    @_or_each
    def __sub__(self, other: Expr | int) -> Expr:
        return Sum((1, self), (-1, as_expr(other)))

    @_or_each
    def __rsub__(self, other: int) -> Expr:
        return Sum((1, as_expr(other)), (-1, self))

    def __neg__(self) -> Expr:
        return Sum((-1, self))

    def __pos__(self) -> Expr:
        return Sum((1, self))

    @_or_each
    def __mul__(self, other: Expr | int) -> Expr:
        factor = as_expr(other)
        if isinstance(factor, Const):
            return Sum((factor.value, self))
        return Arithmetic("*", self, factor)

    def __rmul__(self, other: int) -> Expr:
        return self * other

    @_or_each
    def __floordiv__(self, other: Expr | int) -> Expr:
        return Arithmetic("//", self, as_expr(other))

    @_or_each
    def __rfloordiv__(self, other: int) -> Expr:
        return Arithmetic("//", as_expr(other), self)

    @_or_each
    def __mod__(self, other: Expr | int) -> Expr:
        return Arithmetic("%", self, as_expr(other))

    @_or_each
    def __rmod__(self, other: int) -> Expr:
        return Arithmetic("%", as_expr(other), self)

    def __abs__(self) -> Expr:
        return Abs(self)

    @_or_each
    def __eq__(self, other: Expr | int) -> Condition:  # type: ignore[override]
        return Compare("==", self, as_expr(other))

    @_or_each
    def __ne__(self, other: Expr | int) -> Condition:  # type: ignore[override]
        return Compare("!=", self, as_expr(other))

    @_or_each
    def __lt__(self, other: Expr | int) -> Condition:
        return Compare("<", self, as_expr(other))

    @_or_each
    def __le__(self, other: Expr | int) -> Condition:
        return Compare("<=", self, as_expr(other))

    @_or_each
    def __gt__(self, other: Expr | int) -> Condition:
        return Compare(">", self, as_expr(other))

    @_or_each
    def __ge__(self, other: Expr | int) -> Condition:
        return Compare(">=", self, as_expr(other))

    @_or_each
    def __and__(self, other: Condition | bool) -> Condition:
        return And(as_condition(self, "&"), as_condition(other, "&"))

    def __rand__(self, other: bool) -> Condition:
        return self & other

    @_or_each
    def __or__(self, other: Condition | bool) -> Condition:
        return Or(as_condition(self, "|"), as_condition(other, "|"))

    def __ror__(self, other: bool) -> Condition:
        return self | other

    def __invert__(self) -> Condition:
        return Not(as_condition(self, "~"))

    @_or_each
    def implies(self, other: Condition | bool) -> Condition:
        """If this condition holds, so does the other."""
        return Or(Not(as_condition(self, "implies")), as_condition(other, "implies"))

    def among(self, values: Iterable[Expr | int]) -> Condition:
        """This equals one of `values`."""
        if isinstance(values, range) and values.step == 1:
            return (self >= values.start) & (self < values.stop)
        options = list(flattened(self == value for value in flattened([values])))
        return reduce(Or, options) if options else self != self

    def __bool__(self) -> NoReturn:
        raise mistakes.used_as_truth_value()

    def __hash__(self) -> NoReturn:
        raise mistakes.used_in_set()

    def __index__(self) -> NoReturn:
        raise mistakes.used_as_number()

    def __truediv__(self, other: object) -> NoReturn:
        raise mistakes.true_division()

    def __pow__(self, other: object) -> NoReturn:
        raise mistakes.unsupported_operator()

    __rtruediv__ = __truediv__
    __rpow__ = __xor__ = __rxor__ = __pow__

    def __repr__(self) -> str:
        from .writing.mathematics import Notation  # only now, since it builds on this file

        return Notation().of(self)


class Const(Expr):
    __match_args__ = ("value",)

    def __init__(self, value: int) -> None:
        self.value = value

    def __repr__(self) -> str:
        return str(self.value)


class Var(Expr):
    """A variable. Its `index` is its place in `model.variables` and in every solution."""

    __match_args__ = ("index",)

    names: Mapping[int, str] | None = None  # if its values stand for names, the name of each

    def __init__(self, index: int, name: str, domain: Sequence[int], owner: object) -> None:
        self.index, self.name, self.domain, self.owner = index, name, domain, owner
        self.scope = (index,)

    def __repr__(self) -> str:
        return self.name


class Sum(Expr):
    """`constant` plus each `coefficient * term` of `terms`. No term is a Sum or a Const."""

    __match_args__ = ("terms", "constant")

    def __init__(self, *parts: tuple[int, Expr]) -> None:
        self._parts = parts
        self._adopt(*[part for _, part in parts])

    def _absorbs(self, child: Expr) -> bool:
        return type(child) is Sum

    @property
    def terms(self) -> tuple[tuple[int, Expr], ...]:
        return self._flattened[0]

    @property
    def constant(self) -> int:
        return self._flattened[1]

    @property
    def children(self) -> Sequence[Expr]:
        return [term for _, term in self.terms]

    @cached_property
    def _flattened(self) -> tuple[tuple[tuple[int, Expr], ...], int]:
        # sum() adds one term at a time. Flattening once, on demand, keeps that linear.
        terms, constant = [], 0
        pending = list(reversed(self._parts))
        while pending:
            coefficient, part = pending.pop()
            if isinstance(part, Sum):
                pending += [(coefficient * k, inner) for k, inner in reversed(part._parts)]
            elif isinstance(part, Const):
                constant += coefficient * part.value
            else:
                terms.append((coefficient, part))
        return tuple(terms), constant

    def __getstate__(self) -> dict[str, Any]:
        """Pickle recurses, so it gets the flat form."""
        parts = (*self.terms, (1, Const(self.constant)))
        return vars(self) | {"_parts": parts, "_children": ()}


class Arithmetic(Expr):
    """`left op right`, where `op` is `*`, `//` or `%`."""

    __match_args__ = ("op", "left", "right")

    def __init__(self, op: str, left: Expr, right: Expr) -> None:
        self.op, self.left, self.right = op, left, right
        self._adopt(left, right)


class Abs(Expr):
    __match_args__ = ("operand",)

    def __init__(self, operand: Expr) -> None:
        self.operand = operand
        self._adopt(operand)


class Condition(Expr):
    """An expression that is true (1) or false (0). A rule's constraints are conditions."""


class Compare(Condition):
    """`left op right`, where `op` is one of `== != < <= > >=`."""

    __match_args__ = ("op", "left", "right")

    def __init__(self, op: str, left: Expr, right: Expr) -> None:
        self.op, self.left, self.right = op, left, right
        self._adopt(left, right)


class _Junction(Condition):
    """A chain of & or of |, flattened on demand as sums are."""

    __match_args__ = ("parts",)

    def __init__(self, left: Condition, right: Condition) -> None:
        self._adopt(left, right)

    def _absorbs(self, child: Expr) -> bool:
        return type(child) is type(self)

    @cached_property
    def parts(self) -> tuple[Condition, ...]:
        parts: list[Condition] = []
        pending: list[Any] = [self]
        while pending:
            part = pending.pop()
            if self._absorbs(part):
                pending += reversed(part._children)
            else:
                parts.append(part)
        return tuple(parts)

    @property
    def children(self) -> Sequence[Expr]:
        return self.parts

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_children": self.parts}


class And(_Junction):
    """All of `parts` hold."""


class Or(_Junction):
    """At least one of `parts` holds."""


class Not(Condition):
    __match_args__ = ("operand",)

    def __init__(self, operand: Condition) -> None:
        self.operand = operand
        self._adopt(operand)


class AllDifferent(Condition):
    """No two of `items` are equal."""

    __match_args__ = ("items",)

    def __init__(self, items: Sequence[Expr], sample: Iterable[Expr]) -> None:
        # A Vector makes its items on demand, so one `sample` item stands for them all.
        self._adopt(*sample)
        self.items = self._children = items


class Predicate(Condition):
    """`function(*arguments)` is true, where `function` is plain Python on integers."""

    __match_args__ = ("function", "arguments")

    def __init__(self, function: Callable[..., bool], arguments: Sequence[Expr]) -> None:
        self.function, self.arguments = function, arguments
        self._adopt(*arguments)


def as_expr(value: Any) -> Expr:
    return value if isinstance(value, Expr) else Const(as_integer(value))


def as_integer(value: Any) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        if is_bool(value):
            return int(value)
        raise mistakes.not_an_integer(value) from None


def is_bool(value: object) -> bool:
    """Python's True or False, or NumPy's."""
    kind = getattr(getattr(value, "dtype", None), "kind", None)
    return isinstance(value, bool) or (kind == "b" and not is_array(value))


def is_array(value: object) -> bool:
    """One of a model's arrays, or of NumPy's."""
    return bool(getattr(value, "ndim", 0))


def flattened(items: Iterable[Any]) -> Iterator[Any]:
    """The items, with each list, array or generator among them opened out."""
    size = 0
    for item in _opened(items):
        size += item.size if isinstance(item, Expr) else 1
        if size > MAX_SIZE:
            raise too_large()
        yield item


def _opened(items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        if isinstance(item, Expr | int | str) or not isinstance(item, Iterable):
            yield item
        elif isinstance(item, Mapping):
            raise mistakes.dictionary_keys()
        else:
            yield from _opened(item)


def as_condition(value: object, symbol: str) -> Condition:
    if isinstance(value, Condition):
        return value
    if is_bool(value):
        return Const(as_integer(value)) == 1
    if isinstance(value, int) and value in (-1, -2):
        raise mistakes.inverted_bool()
    if symbol.isidentifier():
        raise mistakes.not_a_condition(symbol)
    raise mistakes.missing_brackets(symbol)


class TooLarge(InputError):
    """An expression or a model past its limit."""


def too_large() -> InputError:
    return TooLarge(f"the model is too large: the limit is {MAX_SIZE:,} terms in its rules")
