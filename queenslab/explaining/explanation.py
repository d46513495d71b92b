"""What `explain` gives back, as text, as JSON and as a picture."""

import html
import re
import textwrap
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..checking.conflicts import given_twice
from ..checking.wording import equation
from ..documents import to_json
from ..errors import unknown
from ..language.grids import given_values, grids_of
from ..language.model import Model, named_variables
from ..language.squares import Square
from ..language.variables import name_or_number
from ..results import Solution, Status
from ..views.solutions import placement
from ..views.text import draw_text
from ..words import listed
from .clues import given_pieces
from .drawing import draw_cells
from .wording import piece_word

FORMATS = ("text", "json", "svg")
JSON_VERSION = 1
_MAX_NAMED = 16


@dataclass(frozen=True, eq=False)
class Explanation:
    """Why a model has no solution, or what all its solutions share.

    Unless `status` is complete, it may blame more than it must, and it says nothing is forced.
    """

    model: Model
    status: Status
    solvable: bool | None = None
    conflict: tuple[Square, ...] = ()  # given and blocked squares that leave no solution
    rules: tuple[str, ...] = ()  # the rules that leave none on their own, or with `clues`
    reasoning: tuple[str, ...] = ()
    solution: Solution | None = None
    objective: int | None = None  # the best, once it is proved
    forced: tuple[Square, ...] = ()  # filled in every solution, though not given
    impossible: tuple[Square, ...] = ()  # empty in every solution, though not blocked
    forced_values: Mapping[str, int | str] = field(default_factory=dict)  # off the board
    clues: Mapping[str, int | str] = field(default_factory=dict)  # given cells that leave none
    repairs: Mapping[str, int | str] = field(default_factory=dict)  # a value to mend each clue
    _spare_seconds: float = field(default=0.0, repr=False)  # for narrowing a picture's blame

    def render(self, format: str = "text") -> str:
        """As `text`, `json` or `svg`."""
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        if format == "json":
            return self._as_json()
        if format == "svg":
            return self._as_svg()
        if self.solvable is None:
            return f"{self.model}: stopped before it was solved, so nothing is proved.\n"
        return "\n\n".join(self._why_so() if self.solvable else self._why_not()) + "\n"

    def __bool__(self) -> bool:
        """Whether it is known to be solvable."""
        return bool(self.solvable)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        picture = b64encode(self._as_svg().encode()).decode()
        image = f'<img alt="The model, marked" src="data:image/svg+xml;base64,{picture}">'
        return f"<pre>{html.escape(str(self))}</pre>{image}"

    def _as_svg(self) -> str:
        from ..views.svg import document  # only now, since most explanations are never drawn
        from .illustration import draw_blame, draw_forced

        model, complete = self.model, self.status is Status.COMPLETE
        if self.solution:
            every = f"every {'' if self.objective is None else 'best '}solution"
            note = "Nothing is forced, beyond what is given."
            if self.forced or self.forced_values:
                note = f"Outlined in purple is what is forced: the same in {every}."
            note = note if complete else "It was stopped before proving what is forced."
            return draw_forced(model, self.solution.values, self.forced, self.forced_values, note)
        if self.solvable is None:
            return document(f"{model}: stopped before it was solved", 0, 30, [])
        culprits = self._culprits().replace("marked below", "marked") or "all the rules"
        note = f"{'To blame' if complete else 'Enough to leave none'}: {culprits}."
        return draw_blame(model, self.conflict, self.clues, self.rules, note, self._spare_seconds)

    def _why_not(self) -> Iterator[str]:
        yield f"{self.model} has no solution."
        complete = self.status is Status.COMPLETE
        if self.conflict or self.clues:
            yield f"{'To blame' if complete else 'Enough to leave none'}: {self._culprits()}."
            if self.conflict:
                yield draw_text(self.model.board, given_pieces(self.model), self.conflict)
            yield from self._drawn(self.clues)
        elif self.rules:
            yield f"The rules alone are to blame: {self._rule_names()}."
        if not complete:
            yield "It was stopped before proving which of them are needed."
            return
        if len(self.conflict) + len(self.clues) + len(self.rules) > 1:
            yield "That set is minimal: without any one of them, the rest have a solution."
        if self.clues and not given_twice(self.model):
            yield self._wrong_clue()
        if self.reasoning:
            yield "Why:\n" + "\n".join(map(_wrapped, self.reasoning))
        else:
            yield "No short chain of reasoning was found: it took a search to rule out every case."

    def _culprits(self) -> str:
        parts = []
        if self.conflict:
            board = self.model.board
            for kind, among in (("given", board.given), ("blocked", board.blocked)):
                if squares := sorted(set(self.conflict).intersection(among)):
                    parts.append(f"{self._names(squares)} ({kind})")
        if len(self.clues) > _MAX_NAMED:
            parts.append(f"the {len(self.clues)} clues marked below")
        elif self.clues:
            both = [equation(self.model, *clue) for clue in given_twice(self.model)]
            equations = both or [f"{name} = {value}" for name, value in self.clues.items()]
            parts.append(f"{listed(equations)} (given)")
        if self.rules:
            noun = "rule" if len(self.rules) == 1 else "rules"
            parts.append(f"the {noun} {self._rule_names()}")
        return "; ".join(parts)

    def _rule_names(self) -> str:
        return listed([repr(rule) for rule in self.rules])

    def _wrong_clue(self) -> str:
        changes = [f"{name} from {self.clues[name]} to {to}" for name, to in self.repairs.items()]
        if not changes:
            return "Changing one clue is not enough to give the whole puzzle a solution."
        if len(changes) == 1:
            ((name, to),) = self.repairs.items()
            return (
                f"If just one clue is wrong, it is {name} = {self.clues[name]}: "
                f"with {to} there, the whole puzzle has a solution."
            )
        opening = "If just one clue is wrong, it is among these. Each change gives a solution:"
        return "\n  ".join([opening, *changes])

    def _drawn(self, marked: Mapping[str, int | str]) -> Iterator[str]:
        """Each array that has one of these cells, which stand in brackets among its clues."""
        variables = self.model.variables
        for grid in grids_of(self.model):
            names = {x: variables[x].name for x in grid.indices}
            if ours := {x: str(marked[name]) for x, name in names.items() if name in marked}:
                clues = {
                    x: str(name_or_number(variables[x], value)) for x, value in grid.clues.items()
                }
                yield draw_cells(grid, clues | ours, ours)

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
                symbols |= given_pieces(model)
                key = f"[{letter}] forced, - impossible, . open, {board.pieces[0]} given, x blocked"
                yield f"{draw_text(board, symbols, self.forced)}\n{key}"
        if named_variables(model):
            yield from self._forced_values(best)

    def _forced_values(self, best: str) -> Iterator[str]:
        model, grids = self.model, grids_of(self.model)
        cells = {model.variables[x].name for grid in grids for x in grid.indices}
        parts = [f"{name} = {v}" for name, v in self.forced_values.items() if name not in cells]
        if drawn := list(self._drawn(self.forced_values)):
            parts.append("the cells marked below")
        yield f"Forced values (the same in every {best}solution): {listed(parts) or 'none'}."
        if drawn:
            given = "; the others are given" if any(grid.clues for grid in grids) else ""
            yield "\n\n".join(drawn) + f"\n[ ] forced, . open{given}"
        settled = len(self.forced_values) + len(given_values(model))
        if grids and settled == len(model.variables):
            yield f"So there is no other {best}solution."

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
            "clues": self.clues,
            "repairs": self.repairs if self.status is Status.COMPLETE else None,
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
    # A cell such as x[0, 2] = 5 stays on one line.
    glued = re.sub(r"\[[\d:, ]+\]( = \S)?", lambda cell: cell[0].replace(" ", "\0"), line.lstrip())
    wrapped = textwrap.fill(glued, 100, initial_indent=indent, subsequent_indent=indent + "    ")
    return wrapped.replace("\0", " ")
