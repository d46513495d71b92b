"""What `grade` gives back, as text, as a table and as JSON."""

import json
import textwrap
from dataclasses import asdict, dataclass
from typing import Any

from ...checking.checker import Violation
from ...errors import unknown
from ...language.model import GIVEN
from ...views import tables
from ...views.text import draw_text, one_line
from .marking import MarkedAnswer, faults, shown

FORMATS = (*tables.FORMATS, "json")
JSON_VERSION = 1
_NUMBERS = ("n", "wrong", "missing", "duplicates")
_WIDTHS = {"file": 0.18, "likely cause": 0.35}  # what the other columns leave of an article's line


@dataclass(frozen=True)
class Grade:
    """One file's result. `n` is the smallest size that failed, or else the largest tried."""

    file: str
    model: str
    passed: bool
    n: int
    sizes: tuple[int, ...]  # those passed
    wrong: int = 0
    missing: int = 0
    duplicates: int = 0
    problem: str = ""  # why it gave no answer at size n
    cause: str = ""  # a guess at the mistake
    example: str = ""  # one board at fault, drawn

    def render(self, format: str = "text") -> str:
        """As `text`, `json`, or a one-row table: `github`, `latex`, `html` or `csv`."""
        if format == "json":
            return _as_json(asdict(self))
        if format != "text":
            return Gradebook((self,)).render(format)
        if self.passed:
            return f"{self.file} passed: it agrees with {self.model} at n={_span(self.sizes)}.\n"
        verdict = one_line(self.problem) or (
            f"{self.wrong:,} wrong, {self.missing:,} missing, {self.duplicates:,} repeated"
        )
        parts = [
            f"{self.file} failed against {self.model} at n={self.n}: {verdict}"
            + (f"\nIt passed at n={_span(self.sizes)}." if self.sizes else ""),
            self.example,
            self.cause and textwrap.fill(f"Likely cause: {self.cause}", 100),
        ]
        return "\n\n".join(filter(None, parts)) + "\n"

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.render().rstrip("\n")


@dataclass(frozen=True)
class Gradebook:
    """Several files' results, in the order given."""

    grades: tuple[Grade, ...]

    @property
    def passed(self) -> bool:
        return all(grade.passed for grade in self.grades)

    def render(self, format: str = "text") -> str:
        """One table, as `text`, `github`, `latex`, `html` or `csv`; or `json`."""
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        if format == "json":
            return _as_json({"passed": self.passed, "files": list(map(asdict, self.grades))})
        rows = [
            [
                grade.file,
                "passed" if grade.passed else "failed",
                *(str(getattr(grade, key)) for key in _NUMBERS),
                one_line(grade.problem) or grade.cause.split(". ")[0].removesuffix("."),
            ]
            for grade in self.grades
        ]
        headers = ["file", "result", *_NUMBERS, "likely cause"]
        return tables.table(headers, rows, format, _NUMBERS, _WIDTHS)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.render().rstrip("\n")


def example(failure: MarkedAnswer) -> str:
    """One thing that is wrong with an answer, drawn if it can be."""
    model = failure.task.model
    if failure.problem:
        return ""
    if failure.count is not None:
        return f"It counted {failure.count:,}, and the answer is {len(failure.task.solutions):,}."
    if failure.wrong:
        board = failure.wrong[0]
        fault = next(faults(model, board), None)
        if fault and fault.rule == GIVEN:
            absent = sorted(set(model.board.given) - dict(board).keys())[:1]
            fault = Violation(GIVEN, tuple(absent), "the marked square needs a piece")
        drawing = draw_text(model.board, dict(board), fault.squares if fault else ())
        return f"It accepts this board, where {fault or 'the rules cannot be met'}:\n{drawing}"
    lines = [f"It gave {shown(item)}, which {reason}." for item, reason in failure.unreadable[:1]]
    twice = [board for board in failure.repeated if board is not None]
    if failure.missing:
        lines += ["It misses this solution:", draw_text(model.board, dict(failure.missing[0]))]
    elif twice:
        lines += ["It gives this solution more than once:", draw_text(model.board, dict(twice[0]))]
    return "\n".join(lines)


def _as_json(document: dict[str, Any]) -> str:
    return json.dumps({"version": JSON_VERSION, **document}, indent=2) + "\n"


def _span(sizes: tuple[int, ...]) -> str:
    is_range = len(sizes) > 1 and sizes[-1] - sizes[0] == len(sizes) - 1
    return f"{sizes[0]}-{sizes[-1]}" if is_range else ",".join(map(str, sizes))
