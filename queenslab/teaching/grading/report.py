"""What `grade` gives back, as text, as a table and as JSON."""

import textwrap
from dataclasses import asdict, dataclass
from typing import Any

from ...comparing.columns import FOOTNOTES, STAR
from ...errors import unknown
from ...views import tables
from ...views.documents import to_json
from ...views.text import one_line
from .autograders import as_gradescope, as_junit
from .offers import span

AUTOGRADERS = {"junit": as_junit, "gradescope": as_gradescope}
FORMATS = (*tables.FORMATS, "json", *AUTOGRADERS)
JSON_VERSION = 1
_FAULTS = ("wrong", "missing", "duplicates")
_FOR_PEOPLE = ("file", "result", "n", *_FAULTS, "time ms", "covers", "likely cause")
_FOR_PROGRAMS = ("file", "result", "n", *_FAULTS, "likely cause", "seconds", "covers", "option")
# In LaTeX: what the other columns leave of an article's line.
_WIDTHS = {"file": 0.13, "result": 0.08, "covers": 0.09, "likely cause": 0.2}


@dataclass(frozen=True)
class Grade:
    """One file's result. `n` is the smallest size that did not pass, or else the largest tried."""

    file: str
    model: str
    passed: bool
    n: int | None  # None for a model that has no size
    sizes: tuple[int, ...]  # those passed
    wrong: int = 0
    missing: int = 0
    duplicates: int = 0
    problem: str = ""  # why it could not be run or read at size n
    cause: str = ""  # a guess at the mistake
    example: str = ""  # one board at fault, drawn
    tried: bool = False  # at size n; not so if the problem is with the file as a whole
    seconds: float | None = None  # at size n
    starts_process: bool = False  # and its time includes that
    first: bool = False  # one solution was asked for
    counts_only: bool = False
    fixed_size: bool = False  # it searches only one size
    refused: tuple[int, ...] = ()  # the small sizes that it does not take
    option: str = ""  # what may settle it
    advice: str = ""  # the sentence that offers that

    @property
    def outcome(self) -> str:
        """`passed`, `failed`, or `could not be run or read`."""
        return "passed" if self.passed else "could not be run or read" if self.problem else "failed"

    def render(self, format: str = "text") -> str:
        """As `text` or `json`, or in any format of a `Gradebook`."""
        if format == "json":
            return _as_json(_record(self))
        if format != "text":
            return Gradebook((self,)).render(format)
        parts = [
            "\n".join(filter(None, [_verdict(self), *_limits(self)])),
            self.example,
            self.cause and textwrap.fill(f"Likely cause: {self.cause}", 100),
            one_line(self.advice),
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
        """As a table (`text`, `github`, `latex`, `html`, `csv` or `excel`), or for a program
        (`json`, `junit` or `gradescope`).
        """
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        if format in AUTOGRADERS:
            return AUTOGRADERS[format](self.grades)
        if format == "json":
            return _as_json({"passed": self.passed, "files": list(map(_record, self.grades))})
        headers = _FOR_PROGRAMS if format in tables.FOR_PROGRAMS else _FOR_PEOPLE
        rows = [[cells[header] for header in headers] for cells in map(_cells, self.grades)]
        table = tables.table(headers, rows, format, ("n", *_FAULTS, "time ms"), _WIDTHS)
        is_marked = any(grade.starts_process and grade.seconds for grade in self.grades)
        return table + (FOOTNOTES.get(format, "") if is_marked else "")

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.render().rstrip("\n")


def _verdict(grade: Grade) -> str:
    file, at = one_line(grade.file), f" at n={grade.n}" if grade.n else ""
    if grade.problem:
        return f"{file} {grade.outcome}{at * grade.tried}: {one_line(grade.problem)}"
    if not grade.passed:
        faults = f"{grade.wrong:,} wrong, {grade.missing:,} missing, {grade.duplicates:,} repeated"
        return f"{file} failed against {grade.model}{at}: {faults}"
    at = f" at {_sizes(grade)}" if grade.sizes else ""
    if grade.first:
        return f"{file} passed: it gives one solution of {grade.model}{at}, where there is one."
    agreement = "its counts agree" if grade.counts_only else "it agrees"
    return f"{file} passed: {agreement} with {grade.model}{at}."


def _limits(grade: Grade) -> list[str]:
    """What the verdict does not cover."""
    lines = {
        f"It passed at n={span(grade.sizes)}.": grade.sizes and not grade.passed,
        "It searches that size whatever it is asked for.": grade.fixed_size and not grade.problem,
        f"It refuses n={span(grade.refused)}, and is judged on the rest.": grade.refused,
        "Only counts were given, so its boards are not checked.": grade.counts_only,
    }
    return [line for line, applies in lines.items() if applies]


def _sizes(grade: Grade) -> str:
    return f"n={span(grade.sizes)}" + " only" * grade.fixed_size


def _cells(grade: Grade) -> dict[str, str]:
    sizes = (*grade.sizes, grade.n) if grade.n and grade.outcome == "failed" else grade.sizes
    covers = {
        f"n={span(sizes)}" + " only" * grade.fixed_size: sizes,
        f"refuses {span(grade.refused)}": grade.refused,
        "one solution": grade.first and not grade.problem,
        "counts only": grade.counts_only,
    }
    reason = one_line(grade.problem) or grade.cause.split(". ")[0].removesuffix(".")
    advice = "" if grade.passed else one_line(grade.advice)
    seconds, mark = grade.seconds, STAR * grade.starts_process
    return {
        "file": grade.file,
        "result": grade.outcome,
        "n": str(grade.n) if grade.n and grade.tried else "",
        **{key: "" if grade.problem else str(getattr(grade, key)) for key in _FAULTS},
        "time ms": "" if seconds is None else f"{seconds * 1000:,.1f}{mark}",
        "seconds": "" if seconds is None else f"{seconds:.6f}",
        "covers": "; ".join(words for words, applies in covers.items() if applies),
        "likely cause": ". ".join(filter(None, [reason, advice])),
        "option": grade.option,
    }


def _record(grade: Grade) -> dict[str, Any]:
    return asdict(grade) | {"outcome": grade.outcome}


def _as_json(document: dict[str, Any]) -> str:
    return to_json({"version": JSON_VERSION, **document}, indent=2) + "\n"
