"""What `explain` gives back, as text and as JSON."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ...checking.checker import listed
from ...errors import unknown
from ...language.model import Model, named_variables
from ...language.squares import Square
from ...running.job import Status
from ...running.results import Solution
from ...views.documents import to_json
from ...views.solutions import placement
from ...views.text import draw_text
from .wording import piece_word

FORMATS = ("text", "json")
JSON_VERSION = 1
_MAX_NAMED = 16


@dataclass(frozen=True, eq=False)
class Explanation:
    """Only if `status` is complete are `conflict` and `rules` minimal, and `forced` known."""

    model: Model
    status: Status
    solvable: bool | None = None
    conflict: tuple[Square, ...] = ()  # given and blocked squares that leave no solution
    rules: tuple[str, ...] = ()  # or else the rules that leave none on their own
    reasoning: tuple[str, ...] = ()
    solution: Solution | None = None
    objective: int | None = None  # the best, once it is proved
    forced: tuple[Square, ...] = ()  # filled in every solution, though not given
    impossible: tuple[Square, ...] = ()  # empty in every solution, though not blocked
    forced_values: Mapping[str, int] = field(default_factory=dict)  # of variables off the board

    def render(self, format: str = "text") -> str:
        """As `text` or `json`."""
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        if format == "json":
            return self._as_json()
        if self.solvable is None:
            return f"{self.model}: stopped before it was solved, so nothing is proved.\n"
        return "\n\n".join(self._why_so() if self.solvable else self._why_not()) + "\n"

    def __bool__(self) -> bool:
        """Whether it is known to be solvable."""
        return bool(self.solvable)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _why_not(self) -> Iterator[str]:
        yield f"{self.model} has no solution."
        complete = self.status is Status.COMPLETE
        if self.conflict:
            board = self.model.board
            parts = [
                f"{self._names(squares)} ({kind})"
                for kind, among in (("given", board.given), ("blocked", board.blocked))
                if (squares := sorted(set(self.conflict).intersection(among)))
            ]
            yield f"{'To blame' if complete else 'Enough to leave none'}: {'; '.join(parts)}."
            yield draw_text(board, dict.fromkeys(board.given, board.pieces[0]), self.conflict)
        elif self.rules:
            yield f"The rules alone are to blame: {listed([repr(rule) for rule in self.rules])}."
        if not complete:
            yield "It was stopped before proving which of them are needed."
            return
        if len(self.conflict or self.rules) > 1:
            yield "That set is minimal: without any one of them, the rest have a solution."
        if self.reasoning:
            yield "Why:\n" + "\n".join(map(_wrapped, self.reasoning))
        else:
            yield "No short chain of reasoning was found: it took a search to rule out every case."

    def _why_so(self) -> Iterator[str]:
        model, best = self.model, "" if self.objective is None else "best "
        if best:
            yield f"{model} has a solution. A best one, with objective {self.objective}:"
        else:
            yield f"{model} has a solution{', not proved best' if model.objective else ''}:"
        yield str(self.solution)
        if self.status is not Status.COMPLETE:
            yield "It was stopped before proving what is forced or impossible."
            return
        if model.has_board:
            piece, board = piece_word(model), model.board
            yield (
                f"Forced (a {piece} in every {best}solution): {self._names(self.forced)}.\n"
                f"Impossible (a {piece} in no {best}solution): {self._names(self.impossible)}."
            )
            if self.forced or self.impossible:
                letter = board.pieces if len(board.pieces) == 1 else "?"
                symbols = dict.fromkeys(self.impossible, "-") | dict.fromkeys(self.forced, letter)
                symbols |= dict.fromkeys(board.given, board.pieces[0])
                key = f"[{letter}] forced, - impossible, . open, {board.pieces[0]} given, x blocked"
                yield f"{draw_text(board, symbols, self.forced)}\n{key}"
        if named_variables(model):
            values = [f"{name} = {value}" for name, value in self.forced_values.items()]
            yield f"Forced values (the same in every {best}solution): {listed(values) or 'none'}."

    def _names(self, squares: Sequence[Square]) -> str:
        if len(squares) > _MAX_NAMED:
            return f"the {len(squares)} squares marked below"
        return listed([self.model.board.name(square) for square in squares]) or "none"

    def _as_json(self) -> str:
        settled = self.solvable and self.status is Status.COMPLETE
        document = {
            "version": JSON_VERSION,
            "model": self.model.name,
            "status": self.status.value,
            "solvable": self.solvable,
            "conflict": self.conflict,
            "rules": self.rules,
            "reasoning": self.reasoning,
            "solution": placement(self.model, self.solution.values) if self.solution else None,
            "objective": self.objective,
            "forced": self.forced if settled else None,
            "impossible": self.impossible if settled else None,
            "forced_values": self.forced_values if settled else None,
        }
        return to_json(document) + "\n"


def _wrapped(line: str) -> str:
    indent = " " * (len(line) - len(line.lstrip()) + 2)
    return textwrap.fill(
        line.lstrip(), 100, initial_indent=indent, subsequent_indent=indent + "    "
    )
