"""Arithmetic on all of a board's columns at once, as in `q + range(n)`.

A vector records the operation and makes an item only when asked, so a model with a million
rows is a handful of objects. Item `r` always depends on variable `r` alone.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple, NoReturn, TypeAlias, cast, overload

from ..errors import mistake
from .expressions import Expr
from .guards import mistakes
from .guards.refusals import LacksSomeOperators
from .kinds.element import Element
from .operands import as_integer, is_array, power

Operand: TypeAlias = "Vector | Sequence[int] | int"

_NOT_ARITHMETIC = (
    "a slice of the columns is a list, so + and * would lengthen it: "
    "write `q[r] + r for r in range(k)`, or to join lists `[*q[:k], x]`"
)


class Affine(NamedTuple):
    """Says that item `r` of a vector is `scale * q[r] + step * r + start`.

    So `q - range(n)` is Affine(1, -1, 0). Solvers know the diagonals of queens by this.
    """

    scale: int
    step: int
    start: int


class _Slice(list[Expr]):
    """`q[:3]`. On a list, `+ [1, 2, 3]` and `* 2` would not be arithmetic, so this refuses them."""

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, Sequence) or not all(isinstance(x, Expr) for x in other):
            raise mistake(_NOT_ARITHMETIC)
        return [*self, *other]

    def __mul__(self, other: Any) -> NoReturn:
        raise mistake(_NOT_ARITHMETIC)

    __rmul__ = __mul__


class Vector(Sequence[Expr], LacksSomeOperators):
    """One expression per row: `operation` applied to `operands`, item by item.

    `model.columns` itself has no operation, and its one operand is the variables.
    """

    __array_ufunc__ = None

    def __init__(
        self, length: int, operation: Callable[..., Any] | None, operands: tuple[Any, ...]
    ) -> None:
        self._length, self.operation, self.operands = length, operation, operands
        self.affine: Affine | None = _affine(operation, operands)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Expr]:
        return map(self._item, range(self._length))

    @overload
    def __getitem__(self, row: int | Expr) -> Expr: ...
    @overload
    def __getitem__(self, row: slice) -> list[Expr]: ...
    def __getitem__(self, row: int | Expr | slice) -> Expr | list[Expr]:
        if isinstance(row, slice):
            return _Slice(map(self._item, range(self._length)[row]))
        if isinstance(row, Expr):
            return Element(list(self), row)
        row = as_integer(row)
        if not -self._length <= row < self._length:
            raise mistake(f"there is no row {row}: the rows are 0 to {self._length - 1}")
        return self._item(row % self._length)

    def _item(self, row: int) -> Expr:
        items: list[Any] = [part if isinstance(part, int) else part[row] for part in self.operands]
        item: Expr = self.operation(*items) if self.operation else items[0]
        return item

    def _apply(self, operation: Callable[..., Any], *operands: Operand) -> Vector:
        if any(is_array(part) and not hasattr(part, "dtype") for part in operands):
            return cast(Vector, NotImplemented)  # a model's array does the work
        return Vector(self._length, operation, tuple(map(self._checked, operands)))

    def _checked(self, operand: Any) -> Operand:
        if isinstance(operand, Expr):
            raise mistake("whole columns combine with numbers only: write `x - y for x in q`")
        if not hasattr(operand, "__len__"):
            return as_integer(operand)
        if isinstance(operand, Mapping):
            raise mistakes.dictionary_keys()
        if isinstance(operand, Set):
            raise mistakes.unordered()
        if len(operand) != self._length:
            raise mistake(
                f"arithmetic on whole columns needs {self._length} numbers, one per row, "
                f"not {len(operand)}; to join lists write `[*q, x]`"
            )
        return operand if isinstance(operand, Vector | range) else tuple(map(as_integer, operand))

    def __add__(self, other: Operand) -> Vector:
        return self._apply(operator.add, self, other)

    def __sub__(self, other: Operand) -> Vector:
        return self._apply(operator.sub, self, other)

    def __rsub__(self, other: Operand) -> Vector:
        return self._apply(operator.sub, other, self)

    def __mul__(self, other: Operand) -> Vector:
        return self._apply(operator.mul, self, other)

    def __floordiv__(self, other: Operand) -> Vector:
        return self._apply(operator.floordiv, self, other)

    def __rfloordiv__(self, other: Operand) -> Vector:
        return self._apply(operator.floordiv, other, self)

    def __mod__(self, other: Operand) -> Vector:
        return self._apply(operator.mod, self, other)

    def __rmod__(self, other: Operand) -> Vector:
        return self._apply(operator.mod, other, self)

    def __pow__(self, other: int) -> Vector:
        return power(self, other)

    def __neg__(self) -> Vector:
        return self * -1

    def __abs__(self) -> Vector:
        return self._apply(abs, self)

    def __eq__(self, other: object) -> NoReturn:
        raise mistake("compare columns one at a time, as in `q[r] != r for r in range(n)`")

    __radd__ = __add__
    __rmul__ = __mul__
    __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __eq__

    def __repr__(self) -> str:
        return f"[{', '.join(map(repr, self[:8]))}{', ...' if self._length > 8 else ''}]"


def _affine(operation: Callable[..., Any] | None, operands: tuple[Any, ...]) -> Affine | None:
    if operation is None:
        return Affine(1, 0, 0)
    if operation not in (operator.add, operator.sub, operator.mul):
        return None
    left, right = map(_affine_operand, operands)
    if left is None or right is None:
        return None
    if operation is not operator.mul:
        return Affine(*map(operation, left, right))
    if right.scale == right.step == 0:
        return Affine(*(part * right.start for part in left))
    return None


def _affine_operand(operand: Operand) -> Affine | None:
    if isinstance(operand, int):
        return Affine(0, 0, operand)
    if isinstance(operand, range):
        return Affine(0, operand.step, operand.start)
    return operand.affine if isinstance(operand, Vector) else None
