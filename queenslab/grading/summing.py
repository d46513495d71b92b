"""From the marks at each size to one grade."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ..programs.sizes import MIN_CLEAR_SIZE
from .evidence import example
from .marking import MarkedAnswer
from .report import Grade
from .suite import Suite

_ENOUGH = 8  # with fewer solutions than this, different mistakes give the same answer


def is_enough(marks: Sequence[MarkedAnswer]) -> bool:
    """Marking goes a little past the first failure: at n=1, most mistakes look alike."""
    task, has_failed = marks[-1].task, not all(found.passed for found in marks)
    is_large = (task.n or 0) > 4 if task.first else len(task.solutions) >= _ENOUGH
    return has_failed and is_large


def summed_up(marks: Sequence[MarkedAnswer], blank: Grade, suite: Suite) -> Grade:
    """The grade speaks of the first size that failed, or else of the last."""
    passed = list(takewhile(lambda found: found.passed, marks))
    last = marks[min(len(passed), len(marks) - 1)]
    covered = [f for f in marks if (f.task.n or 0) >= MIN_CLEAR_SIZE and last.passed] or [last]
    with suite.deadline():
        evidence = "" if last.passed else example(last)
    return replace(
        blank,
        passed=last.passed,
        n=last.task.n,
        sizes=tuple(found.task.n for found in passed if found.task.n),
        wrong=last.wrong_count,
        missing=last.missing_count,
        repeated=len(last.repeated),
        problem=last.problem,
        example=evidence,
        _is_cut_short=last.attempt.is_cut_short,
        _tried=not last.attempt.loading,
        seconds=None if last.problem else last.attempt.seconds,
        nodes=last.attempt.nodes,
        counts_only=not last.problem and any(f.is_counted and f.total for f in covered),
    )
