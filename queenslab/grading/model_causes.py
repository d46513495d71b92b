"""Says what is wrong with a student's model: it allows too much, or too little.

The right model knows which rule a wrong solution breaks. Only the student's own model knows which
of its rules forbids a missing one, so that is asked in the child process.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from ..catalog.recipes import Recipe
from ..checking.checker import domain_violation
from ..checking.conflicts import Conflicts
from ..language.variables import numbers_by_name, shown
from ..programs.calls import Attempt, Call, Ready
from ..words import listed
from .marking import NOT_BEST, MarkedAnswer, faults
from .stated import built

_SAMPLE = 200  # wrong solutions looked at
_MAX_RULES = 4
TOO_STRICT = "One of its rules is too strict, or its objective is another."


def why_too_loose(failure: MarkedAnswer) -> str:
    task, wrong = failure.task, failure.wrong[:_SAMPLE]
    for layout in wrong:
        values = task.values_of(layout) or ()
        if len(values) == len(task.model.variables) and domain_violation(task.model, values):
            return "A variable has a value that it should not have."
    broken = [fault.rule for layout in wrong for fault in islice(faults(task, layout), _SAMPLE)]
    if rules := [repr(rule) for rule in dict.fromkeys(broken) if rule != NOT_BEST]:
        return f"The check for {listed(rules[:_MAX_RULES])} is forgotten, or has a slip in it."
    return "Its objective is missing, or is not the right one." if broken else ""


@dataclass(frozen=True)
class WhyMissing:
    """A way into a student's model, which answers with a sentence on why it lacks a solution."""

    solution: Mapping[str, int | str]  # each variable's value, by name
    is_script = False

    @classmethod
    def of(cls, failure: MarkedAnswer) -> "WhyMissing":
        solution = failure.task.solutions[failure.missing[0]]
        return cls({x.name: shown(x, solution.values[x.index]) for x in solution.model.variables})

    def load(self, file: str) -> Callable[[Call], Ready]:
        return lambda call: Ready(partial(self._sentence, Recipe(Path(file)), call))

    def _sentence(self, recipe: Recipe, call: Call) -> Attempt:
        model, values = built(recipe, call), {}
        for x in model.variables:
            if x.name in self.solution:
                wanted = self.solution[x.name]
                value = numbers_by_name(x).get(wanted) if isinstance(wanted, str) else wanted
                if value is None or value not in x.domain:
                    return Attempt(
                        value=f"Its {x.name} cannot be {wanted}, which a solution needs."
                    )
                values[x.index] = value
        for rule, _ in Conflicts(model).find(values):
            return Attempt(value=f"Its rule {rule!r} forbids a right solution.")
        return Attempt(value=TOO_STRICT)
