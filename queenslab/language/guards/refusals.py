"""Python syntax that has no meaning in a model. Each method raises the error that says so."""

from typing import TYPE_CHECKING, NoReturn

from ...errors import mistake
from . import mistakes

_REQUIRE = 'write `model.require("a name", constraint)`'
_FOR_ATTRIBUTES = {
    "add": _REQUIRE,
    "solve": "write `solve(model)`, with `solve` from queenslab",
    "value": "write `solve(model).solutions[0][x]`",
    "count": "for `x.count(1)` write `(x == 1).sum()`; for solutions, `count(model)`",
}


class HasNoValueYet:
    """`if x:` and `{x}` need a value now, and a variable has none until a solver gives it one."""

    def __bool__(self) -> NoReturn:
        raise mistakes.used_as_truth_value()

    def __hash__(self) -> NoReturn:
        raise mistake(
            "an expression cannot go in a set or be a key: for `len(set(q)) == n` write "
            "`all_different(q)`; for `x not in {1, 2}` write `~x.among({1, 2})`; "
            "for `prices[x]` write `element(prices, x)`"
        )


class LacksSomeOperators:
    """There is no `x / 2`, `2 ** x` or `a ^ b`."""

    def __truediv__(self, other: object) -> NoReturn:
        raise mistake("`/` makes fractions: use //, or multiply out (`a / 2 == b` is `a == 2 * b`)")

    def __rpow__(self, other: object) -> NoReturn:
        raise mistakes.variable_exponent()

    def __xor__(self, other: object) -> NoReturn:
        raise mistake("there is no `^`: for a power write `x ** 2`, and for either-or `a != b`")

    __rtruediv__, __rxor__ = __truediv__, __xor__


class RefusalsOfANumber(HasNoValueYet, LacksSomeOperators):
    def __index__(self) -> NoReturn:
        raise mistake(
            "a variable has no value yet, so it cannot be an index or a Python number: "
            "for `prices[x]` write `element(prices, x)`; for `cost[x, y]`, `element(cost, (x, y))`"
        )


class RefusalsOfAName(HasNoValueYet):
    def __index__(self, *_: object) -> NoReturn:
        raise mistake(
            "this takes names as its values: it has `==`, `!=` and `among`, but no number; "
            "to give each name one, write `element({'day': 8, 'off': 0}, x)`"
        )

    __add__ = __sub__ = __mul__ = __floordiv__ = __truediv__ = __mod__ = __pow__ = __index__
    __radd__ = __rsub__ = __rmul__ = __rfloordiv__ = __rtruediv__ = __rmod__ = __rpow__ = __index__
    __neg__ = __pos__ = __abs__ = __lt__ = __le__ = __gt__ = __ge__ = __index__

    def __and__(self, other: object) -> NoReturn:
        raise mistakes.missing_brackets("&")

    def __or__(self, other: object) -> NoReturn:
        raise mistakes.missing_brackets("|")

    def __invert__(self) -> NoReturn:
        raise mistakes.missing_brackets("~")

    __rand__, __ror__ = __and__, __or__


class HintsForAModel:
    """`model += c`, `model.add(c)` and `model.solve()` are habits from other libraries."""

    def __iadd__(self, other: object) -> NoReturn:
        raise mistake(f"a model has no `+=`: {_REQUIRE}")

    if not TYPE_CHECKING:  # or a type checker would accept any attribute

        def __getattr__(self, name: str) -> NoReturn:
            advice = f": {_FOR_ATTRIBUTES[name]}" if name in _FOR_ATTRIBUTES else ""
            message = f"{type(self).__name__!r} object has no attribute {name!r}{advice}"
            raise AttributeError(message, name=name, obj=self)


class RefusalsOfAnArray(HasNoValueYet, LacksSomeOperators):
    def __bool__(self) -> NoReturn:
        raise mistake("an array is many conditions: write `all_of(x == y)` or `any_of(x == y)`")

    def __setitem__(self, key: object, value: object) -> NoReturn:
        raise mistake("a cell is not assigned: require `x[0] == 5`, or pass `given=` to array()")

    if not TYPE_CHECKING:
        __getattr__ = HintsForAModel.__getattr__
