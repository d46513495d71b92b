"""Compares a solver's answer at one size with the right one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...checking.checker import Violation, objective_of, violations
from ...checking.faults import row_faults
from ...language.board import values_of
from ...language.model import Model, named_variables
from .boards import Layout, Unreadable, read
from .child import Attempt
from .exam import Task

NOT_BEST = "objective"
_NUMBER_AND_LIST = (["int", "list"], ["float", "list"])  # as in `return count, boards`


@dataclass(eq=False)
class MarkedAnswer:
    task: Task
    attempt: Attempt
    one_board: bool  # the solver returns a single board, not a list of them
    items: list[Any] = field(default_factory=list)  # the boards as it wrote them
    count: int | None = None  # if it gave only a count
    problem: str = ""  # why there is no answer to compare
    boards: dict[Layout, None] = field(default_factory=dict)
    unreadable: list[tuple[Any, Unreadable]] = field(default_factory=list)
    repeated: list[Layout | None] = field(default_factory=list)  # None if it is unreadable

    @property
    def total(self) -> int:
        return len(self.items) if self.count is None else self.count

    @property
    def wrong(self) -> list[Layout]:
        return [board for board in self.boards if board not in self.task.solutions]

    @property
    def missing(self) -> list[Layout]:
        return [board for board in self.task.solutions if board not in self.boards]

    @property
    def wrong_count(self) -> int:
        if self.count is None:
            return len(self.wrong) + len(self.unreadable)
        return max(0, self.count - len(self.task.solutions))

    @property
    def missing_count(self) -> int:
        if self.count is None:
            return len(self.missing)
        return max(0, len(self.task.solutions) - self.count)

    @property
    def passed(self) -> bool:
        return not (self.problem or self.wrong_count or self.missing_count or self.repeated)


def mark(task: Task, attempt: Attempt, one_board: bool) -> MarkedAnswer:
    """`wrong` counts each different board once; every further copy is `repeated`."""
    found, value = MarkedAnswer(task, attempt, one_board), attempt.value
    if attempt.error:
        found.problem = ("while loading the file, " if attempt.loading else "") + attempt.error
    elif sorted(type(item).__name__ for item in attempt.items or ()) in _NUMBER_AND_LIST:
        found.problem = "it returned a number and a list together"
    elif attempt.items is not None:
        found.items = [attempt.items] if one_board and attempt.items else attempt.items
    elif type(value) in (int, float) and value >= 0 and value % 1 == 0:
        found.count = int(value)
    elif value is not None and value is not False:
        found.problem = f"it returned {shown(value)}, which is neither boards nor a count"

    unreadable: set[str] = set()
    for item in found.items:
        try:
            board = read(task.model.board, item)
        except Unreadable as reason:
            if repr(item) in unreadable:
                found.repeated.append(None)
            else:
                unreadable.add(repr(item))
                found.unreadable.append((item, reason))
            continue
        if board in found.boards:
            found.repeated.append(board)
        found.boards[board] = None
    return found


def faults(model: Model, board: Layout) -> Iterator[Violation]:
    """Why a board is not among the model's solutions, as far as the board alone can show."""
    pieces = dict(sorted(board))
    values = values_of(model.board, pieces)
    if values is None:
        yield from row_faults(model, pieces)
    elif not named_variables(model):
        broken = list(violations(model, values))
        yield from broken
        if model.objective and not broken:
            yield Violation(NOT_BEST, (), f"{objective_of(model, values)} is not the best value")


def shown(item: Any) -> str:
    """Something that a solver gave, briefly and with no control characters."""
    if isinstance(item, dict) and list(item) == ["type"]:
        return f"an object of type {str(item['type'])[:40]!r}"
    text = repr(item)
    return text if len(text) <= 80 else text[:77] + "..."
