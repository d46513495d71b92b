"""What a search knows at its current node: the values placed, and those pruned on the way."""

from collections import defaultdict
from typing import NamedTuple

from ..language.model import Model

_MOST_LISTED = 4  # of the values that a variable has left


class Cause(NamedTuple):
    """A variable that shares the blame for a verdict, as it stood at the time.

    One value that is not `placed` is forced. There are no `values` if it had too many to list.
    """

    variable: int
    values: tuple[int, ...]
    placed: bool = False


class Assignment:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.placed: dict[int, int] = {}  # in the order of assignment
        self._pruned: defaultdict[int, set[int]] = defaultdict(set)
        self._trail: list[list[tuple[int, int]]] = [[]]  # what was pruned at each depth
        self._left: dict[int, tuple[int, ...]] = {}  # remembered until the variable changes

    def place(self, variable: int, value: int) -> None:
        self.placed[variable] = value
        self._trail.append([])

    def prune(self, variable: int, value: int) -> None:
        if value not in self._pruned[variable]:
            self._pruned[variable].add(value)
            self._trail[-1].append((variable, value))
            self._left.pop(variable, None)

    def undo(self) -> tuple[int, int]:
        """Take back the latest assignment and its pruning, and return that assignment."""
        for variable, value in self._trail.pop():
            self._pruned[variable].remove(value)
            self._left.pop(variable, None)
        return self.placed.popitem()

    def is_narrowed(self, variable: int) -> bool:
        return variable in self.placed or bool(self._pruned[variable])

    def cause(self, variable: int) -> Cause:
        if variable in self.placed:
            return Cause(variable, (self.placed[variable],), placed=True)
        domain, pruned = self._model.variables[variable].domain, self._pruned[variable]
        if len(domain) - len(pruned) > _MOST_LISTED:
            return Cause(variable, ())
        if variable not in self._left:
            self._left[variable] = tuple(value for value in domain if value not in pruned)
        return Cause(variable, self._left[variable])
