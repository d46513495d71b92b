"""Python syntax that has no meaning in a model. Each method raises the error that says so."""

from typing import TYPE_CHECKING, NoReturn

from . import mistakes


class HasNoValueYet:
    """`if x:` and `{x}` need a value now, and a variable has none until a solver gives it one."""

    def __bool__(self) -> NoReturn:
        raise mistakes.used_as_truth_value()

    def __hash__(self) -> NoReturn:
        raise mistakes.used_in_set()


class LacksSomeOperators:
    """There is no `x / 2`, `2 ** x` or `a ^ b`."""

    def __truediv__(self, other: object) -> NoReturn:
        raise mistakes.true_division()

    def __rpow__(self, other: object) -> NoReturn:
        raise mistakes.variable_exponent()

    def __xor__(self, other: object) -> NoReturn:
        raise mistakes.exclusive_or()

    __rtruediv__, __rxor__ = __truediv__, __xor__


class RefusalsOfANumber(HasNoValueYet, LacksSomeOperators):
    def __index__(self) -> NoReturn:
        raise mistakes.used_as_number()


class RefusalsOfAName(HasNoValueYet):
    def __index__(self, *_: object) -> NoReturn:
        raise mistakes.arithmetic_on_a_name()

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
        raise mistakes.added_to_a_model()

    if not TYPE_CHECKING:  # or a type checker would accept any attribute

        def __getattr__(self, name: str) -> NoReturn:
            raise mistakes.no_attribute(self, name)


class RefusalsOfAnArray(HasNoValueYet, LacksSomeOperators):
    def __bool__(self) -> NoReturn:
        raise mistakes.array_as_truth_value()

    def __setitem__(self, key: object, value: object) -> NoReturn:
        raise mistakes.assigned_cell()

    if not TYPE_CHECKING:
        __getattr__ = HintsForAModel.__getattr__
