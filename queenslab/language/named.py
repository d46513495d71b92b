"""Values that are names, such as colours. Each stands for a number, which is all a solver sees.

A name has one number throughout a model, so any two named things can be compared.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NoReturn

from ..errors import mistake, unknown
from .expressions import Condition, Const, Expr, as_expr, flattened, is_array
from .guards import mistakes

Names = Mapping[int, str] | None  # the name of each number, if the numbers stand for names


class Named:
    """A variable, or an item picked by one, whose value is a name. It wraps the `number`."""

    __array_ufunc__ = None

    def __init__(self, number: Expr, names: Mapping[int, str]) -> None:
        self.number, self.names = number, names

    def __eq__(self, other: Any) -> Any:
        return self._compare(operator.eq, other)

    def __ne__(self, other: Any) -> Any:
        return self._compare(operator.ne, other)

    def _compare(self, comparison: Callable[[Any, Any], Any], other: Any) -> Any:
        if is_array(other):
            from .arrays import each  # only now, since it imports NumPy

            return each(comparison, self, other)
        return comparison(*comparable([self, other]))

    def among(self, names: Iterable[Any]) -> Condition:
        """This equals one of `names`."""
        number, *options = comparable([self, *flattened([names])])
        return number.among(options)

    def __index__(self, *_: object) -> NoReturn:
        raise mistakes.arithmetic_on_a_name()

    __add__ = __sub__ = __mul__ = __floordiv__ = __truediv__ = __mod__ = __pow__ = __index__
    __radd__ = __rsub__ = __rmul__ = __rfloordiv__ = __rtruediv__ = __rmod__ = __index__
    __neg__ = __pos__ = __abs__ = __lt__ = __le__ = __gt__ = __ge__ = __index__

    def __and__(self, other: object) -> NoReturn:
        raise mistakes.missing_brackets("&")

    def __or__(self, other: object) -> NoReturn:
        raise mistakes.missing_brackets("|")

    def __invert__(self) -> NoReturn:
        raise mistakes.missing_brackets("~")

    __rand__, __ror__ = __and__, __or__

    def __bool__(self) -> NoReturn:
        raise mistakes.used_as_truth_value()

    def __hash__(self) -> NoReturn:
        raise mistakes.used_in_set()

    def __repr__(self) -> str:
        return repr(self.number)


def numbering(expression: Expr) -> dict[str, int]:
    """The number of each name in the model that `expression` belongs to."""
    numbers: dict[str, int] = getattr(expression.owner, "_numbering", {})
    return numbers


def comparable(items: Sequence[Any]) -> list[Expr]:
    """Items that are to be compared with each other, as numbers. All are names, or none is."""
    named = next((item for item in items if isinstance(item, Named)), None)
    if named is None:
        return list(map(as_expr, items))
    return [
        item.number if isinstance(item, Named) else Const(number_for(item, named)) for item in items
    ]


def number_for(name: object, named: Named) -> int:
    """The number of a name that `named` is compared with."""
    if not isinstance(name, str):
        example = next(iter(named.names.values()))
        raise mistake(f"{named!r} takes names such as {example!r}, and {name!r} is not a name")
    numbers = numbering(named.number)
    if name not in numbers:
        raise mistake(str(unknown("value", name, named.names.values())))
    return numbers[name]


def numbered(items: Sequence[Any]) -> tuple[tuple[Expr, ...], list[Names]]:
    """The arguments of a user's function as numbers, and the names that each stands for."""
    named = next((item for item in items if isinstance(item, Named)), None)
    pairs: list[tuple[Expr, Names]] = []
    for item in items:
        if isinstance(item, Named):
            pairs.append((item.number, item.names))
        elif named is not None and isinstance(item, str):
            number = number_for(item, named)
            pairs.append((Const(number), {number: item}))
        else:
            pairs.append((as_expr(item), None))
    return tuple(number for number, _ in pairs), [names for _, names in pairs]


def taking_names(function: Callable[..., Any], names: Sequence[Names]) -> Callable[..., Any]:
    """`function` as solvers call it, on numbers, when its author expects some to be names."""
    return partial(_call_with_names, function, names) if any(names) else function


def _call_with_names(function: Callable[..., Any], names: Sequence[Names], *values: int) -> Any:
    return function(*[n[value] if n else value for n, value in zip(names, values, strict=True)])
