"""`Constraint`, and the one node that stands for every kind of global constraint."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from ...errors import mistake
from ..expressions import Arithmetic, Condition, Expr, Predicate, as_condition, flattened
from ..guards.pickling import is_importable, packed
from ..named import numbered
from ..trees import nodes_in
from .calling import Calls

Pruner: TypeAlias = Callable[[Sequence[Collection[int]]], list[set[int]]]
"""From each argument's values to those that are left. An empty set means that none can work."""

Item = TypeVar("Item")

_TAKEN = ("arguments", "children", "depth", "ndim", "owner", "scope", "size")
_OTHER_NAMES = {"decompose": "decomposition", "propagate": "prune"}  # as in other libraries


class Global(Expr):
    """An expression that is defined by a Python function, `meaning`, of its `arguments`."""

    arguments: tuple[Expr, ...]
    _calls: Calls

    def __init__(self, *arguments: Any) -> None:
        if type(self).meaning is Global.meaning:
            raise mistake(f"{type(self).__name__} needs a method `meaning(self, *values)`")
        written = tuple(flattened(arguments))
        numbers, names = numbered(written)
        set_arguments(self, numbers)
        self._calls = Calls(self, written, names)

    def meaning(self, *values: Any) -> Any:
        """The result, given each argument's value. The checker uses only this."""
        raise NotImplementedError

    def decomposition(self, *xs: Any) -> Any:
        """The same in simpler terms, for the solvers that do not know this kind."""
        raise NotImplementedError

    @property
    def size(self) -> int:  # type: ignore[override]
        if "size" not in vars(self):
            raise mistake(
                f"{type(self).__name__}.__init__ must call `super().__init__(*variables)`"
            )
        return int(vars(self)["size"])

    def __init_subclass__(cls) -> None:
        for name in vars(cls):
            _refuse_if_taken(name)
        for theirs, ours in _OTHER_NAMES.items():
            if theirs in vars(cls) and ours not in vars(cls):
                raise mistake(f"{cls.__name__}.{theirs} would never be called: name it `{ours}`")

    def __setattr__(self, name: str, value: object) -> None:
        _refuse_if_taken(name)
        super().__setattr__(name, value)

    def __reduce_ex__(self, protocol: Any) -> Any:
        """Pickle cannot find a class in a user's file by its name."""
        if is_importable(type(self)):
            return super().__reduce_ex__(protocol)
        return _blank, (packed(type(self)),), vars(self)


def _blank(kind: bytes) -> object:
    return object.__new__(pickle.loads(kind) if kind else Constraint)


def _refuse_if_taken(name: str) -> None:
    if name in _TAKEN:
        raise mistake(f"every expression has a `{name}` of its own: call yours something else")


class Constraint(Global, Condition):
    """A kind of constraint. Subclass it, and use the subclass as in `Increasing(x, y, z)`.

    Only `meaning` is required. To keep data beside the variables, write an `__init__` that
    ends with `super().__init__(*variables)`.
    """

    def decomposition(self, *xs: Any) -> Any:
        """The same condition in simpler terms. By default, a predicate on `meaning`."""
        if not xs:
            return as_condition(bool(meaning_of(self)()), "decomposition")
        return Predicate(meaning_of(self), numbered(xs)[0])

    def prune(self, *domains: set[Any]) -> Iterable[Iterable[Any]]:
        """Given a set of values for each argument, return those that may be in a solution."""
        return domains


class Function(Global):
    """A kind whose result is a number, such as `maximum`."""

    def bounds(self, *intervals: tuple[int, int]) -> tuple[int, int]:
        """The least and greatest result, given those of each argument."""
        raise NotImplementedError


def set_arguments(node: Global, arguments: tuple[Expr, ...]) -> None:
    plain = Expr()
    plain._adopt(*arguments)
    vars(node).update(vars(plain), arguments=arguments, _has_global=True)
    vars(node).pop("scope", None)


def meaning_of(node: Global) -> Callable[..., Any]:
    """`meaning`, as a function of integers."""
    return node._calls.meaning


def decomposition_of(node: Global) -> Expr:
    """One step of decomposition. The result may hold other kinds."""
    return node._calls.decomposition


def equivalent(node: Global) -> Expr:
    """The decomposition, made to divide by zero whenever an argument does, as the node would."""
    simpler = decomposition_of(node)
    if isinstance(simpler, Condition) and isinstance(node, Constraint):
        for argument in node.arguments:
            if any(
                isinstance(part, Arithmetic | Predicate | Global) for part in nodes_in(argument)
            ):
                simpler &= argument == argument
    return simpler


def pruner(node: Global) -> Pruner | None:
    """`prune`, as a function of integers; None if this kind has none."""
    return node._calls.prune if defines(node, "prune") else None


def defines(node: Global, method: str) -> bool:
    """Has its kind a `prune` or a `decomposition` of its own?"""
    default = getattr(Constraint, method)
    return getattr(type(node), method, default) is not default


def halves(items: Sequence[Item]) -> tuple[Sequence[Item], Sequence[Item]]:
    """For a kind whose arguments are two lists of one length."""
    middle = len(items) // 2
    return items[:middle], items[middle:]
