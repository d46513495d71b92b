"""Which rule does one more value break, and which earlier values share the blame?"""

from collections import defaultdict, deque
from collections.abc import Mapping

from ..language.model import Model, with_rules
from .conflicts import Conflicts

_REMEMBERED = 64  # conflicts for each value

Conflict = tuple[str, dict[int, int]]  # a rule, and the other variables' values that break it


class Culprits:
    """Asks `Conflicts`, and remembers its answers.

    In a search, the same few pieces reject a square thousands of times. Looking them up is far
    quicker than finding them again.
    """

    def __init__(self, model: Model) -> None:
        self._model = model
        self._conflicts: dict[str | None, Conflicts] = {}  # by rule; None is for all together
        self._known: dict[tuple[int, int, str | None], deque[Conflict]]
        self._known = defaultdict(lambda: deque(maxlen=_REMEMBERED))

    def against(
        self, variable: int, value: int, fixed: Mapping[int, int], rule: str | None = None
    ) -> Conflict | None:
        """A rule that `variable = value` breaks, and just those of `fixed` that it clashes with.

        Give `rule` to ask about that one alone.
        """
        known = self._known[variable, value, rule]
        for name, others in known:
            if others.items() <= fixed.items():
                return name, others
        if rule not in self._conflicts:
            rules = [each for each in self._model.rules if rule is None or each.name == rule]
            self._conflicts[rule] = Conflicts(with_rules(self._model, rules))
        partial = {**fixed, variable: value}
        for name, others in self._conflicts[rule].find(partial, involving=variable):
            others.pop(variable, None)
            known.appendleft((name, others))
            return name, others
        return None
