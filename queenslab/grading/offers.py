"""The one option that may settle a program that did not pass."""

from collections.abc import Sequence
from typing import NamedTuple

from ..programs.output import SMALLEST_TELLING
from .causes import counts_from_one
from .marking import MarkedAnswer
from .suite import Suite


class Offer(NamedTuple):
    option: str = ""
    advice: str = ""  # the sentence that offers it


def entry_offer(name: str) -> Offer:
    return Offer(name, f"To say what to run, grade {name}") if name else Offer()


def size_offer(sizes: str) -> Offer:
    return Offer(f"-n {sizes}", f"If it is meant only for n={sizes}, add -n {sizes}")


def offer_for(marks: Sequence[MarkedAnswer], suite: Suite) -> Offer:
    failures = [found for found in marks if not found.passed]
    if all(_is_one_right_board(found) for found in failures):
        return Offer("--first", "If one solution is all that was asked for, add --first")
    if not any(found.problem for found in failures) and counts_from_one(failures):
        return Offer("--set base=1", "If rows and columns may count from 1, add --set base=1")
    larger = tuple(task.n for task in suite.tasks if task.n and task.n >= SMALLEST_TELLING)
    is_only_small = all((f.task.n or 0) < SMALLEST_TELLING for f in failures)
    is_unsure = all(f.problem or not f.items for f in failures) and not marks[0].attempt.loading
    hangs_at_once = marks[0].attempt.error_kind == "timeout" and not suite.terms.first
    if larger and is_only_small and is_unsure and not hangs_at_once:
        return size_offer(span(larger))
    return Offer()


def span(sizes: Sequence[int]) -> str:
    """As `-n` takes them: `1,4-8`."""
    runs: list[list[int]] = []
    for size in sizes:
        if runs and runs[-1][-1] == size - 1:
            runs[-1].append(size)
        else:
            runs.append([size])
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _is_one_right_board(found: MarkedAnswer) -> bool:
    return len(found.items) == 1 and not (found.wrong_count or found.task.first or found.count)
