"""Why was a value rejected? A safety test says only yes or no, so the model is asked."""

from collections import defaultdict, deque
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property

from ...checking.conflicts import Conflicts
from ...language.model import OBJECTIVE, Model

_REMEMBERED = 64  # conflicts for each value


class Reasons:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.has_best = False
        # The same few pieces reject a square thousands of times, and looking them up is far
        # quicker than finding them again.
        self._known: dict[tuple[int, int], deque[tuple[str, dict[int, int]]]]
        self._known = defaultdict(lambda: deque(maxlen=_REMEMBERED))

    @cached_property
    def _conflicts(self) -> Conflicts:
        return Conflicts(self._model)

    def against(
        self, variable: int, value: int, placed: Mapping[int, int]
    ) -> tuple[str | None, tuple[int, ...]]:
        """A rule that `variable = value` breaks, and the placed variables that share the blame."""
        known = self._known[variable, value]
        for rule, culprits in known:
            if culprits.items() <= placed.items():
                return rule, tuple(culprits)
        for rule, culprits in self._conflicts.find({**placed, variable: value}, involving=variable):
            culprits.pop(variable, None)
            known.appendleft((rule, culprits))
            return rule, tuple(culprits)
        twin = self._objecting_twin(variable, value, placed)
        return twin or (OBJECTIVE if self.has_best else None), ()

    def _objecting_twin(self, row: int, col: int, placed: Mapping[int, int]) -> str | None:
        """A rule's `is_safe` may see a dead end sooner than its constraints do, or be wrong."""
        twins = [(rule.name, rule.is_safe) for rule in self._model.rules if rule.is_safe]
        if not twins or row >= self._model.board.rows or list(placed) != list(range(row)):
            return None
        rows, cols = self._model.board.shape
        board = [[int(placed.get(r) == c) for c in range(cols)] for r in range(rows)]
        for name, is_safe in twins:
            with suppress(ZeroDivisionError):
                if is_safe(board, row, col):
                    continue
            return name
        return None
