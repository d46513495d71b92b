"""A comparison with `items[index]` in it. Full strength, if no variable is used twice.

`items[index]` can take any value of any item that the index can still pick. An index goes when
its item has no value that the comparison allows, and an item is pruned once it is the only one.
"""

from collections.abc import Iterator, Sequence, Set

from queenslab.solver_api import OPERATORS, Compare

from . import Domains, Reason, Removal
from .terms import Narrowed, Options, Term, TermPropagator


class Picked:
    """The term for `items[index]`."""

    def __init__(self, items: Sequence[Term], index: Term) -> None:
        self._items, self._index = items, index

    def values(self, domains: Domains) -> Set[int]:
        return {value for i in self._indices(domains) for value in self._items[i].values(domains)}

    def keep(self, domains: Domains, wanted: Set[int], reason: Reason) -> Iterator[Removal]:
        fitting = {i for i in self._indices(domains) if self._items[i].values(domains) & wanted}
        yield from self._index.keep(domains, fitting, reason)
        if len(fitting) == 1:
            yield from self._items[min(fitting)].keep(domains, wanted, reason)

    def _indices(self, domains: Domains) -> list[int]:
        return [i for i in self._index.values(domains) if 0 <= i < len(self._items)]


class ElementPropagator(TermPropagator):
    """Its two terms are the sides of the comparison."""

    def __init__(self, rule: str, constraint: Compare, terms: Sequence[Term]) -> None:
        super().__init__(rule, constraint, terms)
        self._op = constraint.op
        self._reason = Reason(constraint.scope, "Element")

    def narrow(self, options: Options) -> Iterator[Narrowed]:
        left, right = options
        if self._op == "==":
            left = right = left & right
        else:  # if any value of the other side will do, its lowest or its highest will
            holds = OPERATORS[self._op]
            left_ends, right_ends = (min(left), max(left)), (min(right), max(right))
            left = {a for a in left if any(holds(a, b) for b in right_ends)}
            right = {b for b in right if any(holds(a, b) for a in left_ends)}
        if not left:
            raise self.failure(self._reason)
        # Even a side that loses no value may have an index that is out of range.
        yield 0, left, self._reason
        yield 1, right, self._reason
