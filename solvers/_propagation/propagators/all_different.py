"""All-different by matching (Régin, 1994). Full strength, if no variable is in two items.

A matching gives each item a value of its own. If there is none, the constraint cannot hold.

A Hall set is k items that have only k values between them. They need them all, so no other item
may take one. Every value that is in no solution is lost in this way, and one matching shows all
the Hall sets that matter.

The `!=` for each two items works beside this. It removes values that divide by zero.
"""

from collections.abc import Iterable, Iterator, Sequence

from queenslab.solver_api import AllDifferent, Var

from . import Reason
from .terms import Narrowed, Options, Term, TermPropagator

Matching = dict[int, int]  # from a value to the item that has it


class AllDifferentPropagator(TermPropagator):
    def __init__(self, rule: str, constraint: AllDifferent, terms: Sequence[Term]) -> None:
        super().__init__(rule, constraint, terms)
        self._items = list(constraint.items)

    def narrow(self, options: Options) -> Iterator[Narrowed]:
        owner: Matching = {}
        for item in range(len(options)):
            tried: set[int] = set()
            if not find_a_value(item, options, owner, tried):
                crowd = {item} | {owner[value] for value in tried}
                raise self.failure(self._reason(crowd, tried, set()))

        # The smallest Hall set comes first, since it is the easiest reason to follow.
        for hall_set, outsiders in sorted(hall_sets(options, owner), key=lambda s: len(s[0])):
            needed = {value for item in hall_set for value in options[item]}
            for item in sorted(outsiders):
                yield item, options[item] - needed, self._reason(hall_set, needed, {item})

    def _reason(self, items: set[int], values: set[int], losers: set[int]) -> Reason:
        """For a replay: `items` have only `values` between them, so `losers` can have none."""
        causes = {x for item in items for x in self._items[item].scope}
        are_variables = all(isinstance(self._items[item], Var) for item in items | losers)
        return Reason(tuple(sorted(causes)), "AllDifferent", tuple(sorted(values)), are_variables)


def find_a_value(item: int, options: Options, owner: Matching, tried: set[int]) -> bool:
    """Give `item` a free value, or else one whose owner can find another: an augmenting path."""
    for value in options[item]:
        if value not in owner:
            owner[value] = item
            return True
    for value in options[item]:
        if value not in tried:
            tried.add(value)
            if find_a_value(owner[value], options, owner, tried):
                owner[value] = item
                return True
    return False


def hall_sets(options: Options, owner: Matching) -> Iterator[tuple[set[int], set[int]]]:
    """Each Hall set that prunes, with the items outside it that want one of its values.

    If an item loses its value, it must take another, whose owner must then do the same. Follow
    that as far as it goes. If it never comes to a free value, the items met are a Hall set.
    """
    # takes_from[a] has b, and loses_to[b] has a, if item a could take the value that b owns.
    takes_from = [{owner[value] for value in values if value in owner} for values in options]
    loses_to: list[set[int]] = [set() for _ in options]
    for item, owners in enumerate(takes_from):
        for other in owners:
            loses_to[other].add(item)

    with_free_value = [item for item, values in enumerate(options) if not values <= owner.keys()]
    settled = reached(with_free_value, loses_to)  # these are in no Hall set
    for item in range(len(options)):
        if item not in settled:
            hall_set = reached([item], takes_from)
            # Those that lead back to it, its strongly connected component, give the same set.
            settled |= hall_set & reached([item], loses_to)
            rivals = {other for member in hall_set for other in loses_to[member]}
            if outsiders := rivals - hall_set:
                yield hall_set, outsiders


def reached(start: Iterable[int], edges: Sequence[set[int]]) -> set[int]:
    """The items that `edges` lead to from `start`, in any number of steps."""
    pending = list(start)
    found = set(pending)
    while pending:
        new = edges[pending.pop()] - found
        found |= new
        pending += new
    return found
