"""Says what is wrong with a student's model: it allows too much, or too little.

The right model knows which rule a wrong solution breaks. Only the student's own model knows which
of its rules forbids a missing one, so that is asked in the child process.
"""

from dataclasses import dataclass
from itertools import islice

from ..checking.answers import Answer, Projection, broken_rules
from ..language.model import Model
from ..programs.calls import Attempt, Call
from ..words import listed
from .marking import NOT_BEST, MarkedAnswer, faults
from .student_model import StudentModel

_SAMPLE = 200  # wrong solutions looked at
_MAX_RULES = 4
TOO_STRICT = "One of its rules is too strict, or its objective is another."


def why_too_loose(failure: MarkedAnswer) -> str:
    task, wrong = failure.task, failure.wrong[:_SAMPLE]
    broken = [fault.rule for answer in wrong for fault in islice(faults(task, answer), _SAMPLE)]
    if "domains" in broken:
        return "A variable has a value that it should not have."
    if rules := [repr(rule) for rule in dict.fromkeys(broken) if rule != NOT_BEST]:
        return f"The check for {listed(rules[:_MAX_RULES])} is forgotten, or has a slip in it."
    return "Its objective is missing, or is not the right one." if broken else ""


@dataclass(frozen=True)
class WhyMissing(StudentModel):
    """Answers with a sentence on why the student's model lacks a right answer."""

    missing: Answer

    def ask(self, model: Model, projection: Projection, call: Call) -> Attempt:
        broken = next(broken_rules(model, projection, self.missing), None)
        if broken is None:
            return Attempt(value=TOO_STRICT)
        if broken.rule == "domains":
            return Attempt(value=f"Its {broken.detail}, which a solution needs.")
        return Attempt(value=f"Its rule {broken.rule!r} forbids a right solution.")
