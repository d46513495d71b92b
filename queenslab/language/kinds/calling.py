"""How the library calls a kind's three methods. A reader may skip this, as with `guards/`.

A built-in kind is called directly. A user's gets names in place of the numbers that stand for
them, and its answers are checked.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any

from ...errors import InputError, Place, caller
from ..expressions import Expr, as_condition, is_true_or_false
from ..guards.functions import Guarded
from ..named import Names, taking_names
from ..no_value import NoValue

_METHODS = ("meaning", "decomposition", "prune")


def _is_built_in(thing: object) -> bool:
    return str(thing.__module__).startswith(f"{__package__}.")


class Calls:
    def __init__(self, node: Any, written: Sequence[Any], names: Sequence[Names]) -> None:
        """`written` is the arguments as the user gave them, so some may take names."""
        self.kind, self._written = type(node).__name__, written
        self.is_built_in = _is_built_in(type(node))
        self.is_tested = self.is_built_in
        self.names = names
        self.meaning: Callable[..., int] = node.meaning
        if self.is_built_in:
            self._methods: dict[str, Any] = {name: getattr(node, name, None) for name in _METHODS}
        else:
            self.place = caller(outside="__init__")
            self._scope = set(node.scope)
            self._methods = {name: self._guarded(getattr(node, name), name) for name in _METHODS}
            self.meaning = taking_names(self._methods["meaning"].yes_or_no, names)

    def _guarded(self, method: Any, name: str) -> Guarded:
        """A wrong kind of answer is reported at the method's `def`."""
        place = self.place
        if hasattr(method, "__code__") and not _is_built_in(method):
            place = Place(method.__code__.co_filename, method.__code__.co_firstlineno)
        return Guarded(method, f"{self.kind}.{name}", place)

    @cached_property
    def decomposition(self) -> Expr:
        """One step of decomposition. The result may hold other kinds."""
        method = self._methods["decomposition"]
        if self.is_built_in:
            simpler: Expr = method(*self._written)
            return simpler
        try:
            answer = method(*self._written)
        except NoValue:
            raise self.error("decomposition divides a plain number by zero") from None
        if not is_true_or_false(answer):
            raise method.wrong_type(answer, "a condition", "join several with all_of()")
        condition = as_condition(answer, "decomposition")
        if not set(condition.scope) <= self._scope:
            raise self.error("decomposition uses a variable that is not among its arguments")
        return condition

    def prune(self, domains: Sequence[Collection[int]]) -> list[set[int]]:
        if not all(domains):
            return [set() for _ in domains]
        method = self._methods["prune"]
        if self.is_built_in:
            return list(map(set, method(*map(set, domains))))
        labels = [
            {names[value] if names else value: value for value in domain}
            for names, domain in zip(self.names, domains, strict=True)
        ]
        answer = method(*map(set, labels))
        if not isinstance(answer, Iterable):
            raise method.wrong_type(answer, "the values left for each argument", "return a list")
        # A generator runs only now, so its errors need the same care as the method's.
        left = method.guard(lambda: [set(domain) for domain in answer])
        if len(left) != len(domains):
            raise self.error(f"prune returned {len(left)} domains for {len(domains)} arguments")
        return [
            {number for label, number in known.items() if label in kept}
            for known, kept in zip(labels, left, strict=True)
        ]

    def error(self, problem: str) -> InputError:
        message = f"{self.kind}.{problem}"
        return InputError(message if self.is_built_in else self.place.annotate(message))
