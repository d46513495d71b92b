"""Which rule does one more value break, and which earlier values share the blame?"""

from collections import defaultdict, deque
from collections.abc import Mapping

from ..language.model import Model, with_rules
from .conflicts import Conflicts

_REMEMBERED = 64  # conflicts for each value

Conflict = tuple[str, dict[int, int]]  # a rule, and the other variables' values that break it


class Culprits:
    """In a search, the same few pieces reject a square thousands of times. Looking them up is
    far quicker than finding them again."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._conflicts: dict[str | None, Conflicts] = {}  # by rule; None is for all together
        self._known: dict[tuple[int, int, str | None], deque[Conflict]]
        self._known = defaultdict(lambda: deque(maxlen=_REMEMBERED))

    def against(
        self, variable: int, value: int, fixed: Mapping[int, int], rule: str | None = None
    ) -> Conflict | None:
        """A rule that `variable = value` breaks, and the least of `fixed` that it takes."""
        known = self._known[variable, value, rule]
        for found in known:
            if found[1].items() <= fixed.items():
                return found
        if rule not in self._conflicts:
            rules = [each for each in self._model.rules if rule in (None, each.name)]
            self._conflicts[rule] = Conflicts(with_rules(self._model, rules))
        for found in self._conflicts[rule].find({**fixed, variable: value}, involving=variable):
            found[1].pop(variable, None)
            known.appendleft(found)
            return found
        return None
