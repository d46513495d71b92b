"""Checks on what a ready picture is given. They run at once, so an error has the user's line."""

import reprlib
from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import mistake
from ..language.expressions import Expr, as_expr
from ..language.kinds._inputs import flat_list
from ..language.named import Named, number_of
from .limits import cannot_draw
from .marks import as_number

Point = tuple[float, float]


def term(item: Any) -> Expr:
    """A number, or an expression of one variable."""
    expression = as_expr(item)
    if len(expression.scope) > 1:
        raise cannot_draw(f"a picture takes one variable in each place, and {item!r} has more")
    return expression


def terms(items: Any, what: str, count: int | None = None) -> list[Expr]:
    """If their `count` is known, one may stand for them all."""
    if count is not None and not isinstance(items, Iterable):
        items = [items] * count
    return list(map(term, counted(flat_list(items, what), what, count)))


def variable(item: Any) -> Expr | Named:
    """An expression of one variable, whose values are numbers or names."""
    if not isinstance(item, Expr | Named) or not term(number_of(item)).scope:
        raise mistake(f"this picture takes variables, not {reprlib.repr(item)}")
    return item


def listed(items: Any, what: str, count: int | None = None) -> list[Any]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise mistake(f"{what} must be a list, not {reprlib.repr(items)}")
    return counted(list(items), what, count)


def counted(items: list[Any], what: str, count: int | None) -> list[Any]:
    if count not in (None, len(items)):
        raise mistake(f"{what} must be {count} in number, not {len(items)}")
    return items


def points(items: Any, count: int) -> Sequence[Point]:
    pairs = [listed(item, "a position") for item in listed(items, "the positions", count)]
    if any(len(pair) != 2 for pair in pairs):
        raise mistake("a position is a pair of numbers, (x, y)")
    return [(as_number(x), as_number(y)) for x, y in pairs]
