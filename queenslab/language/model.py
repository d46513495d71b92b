"""A model: variables, named rules over them, and perhaps a board and an objective."""

import copy
import html
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar, overload

from ..errors import InputError, caller, mistake, warn, whole_number
from .board import Board, assignment, locate, variable_count
from .expressions import MAX_SIZE, Condition, Expr, Var, as_condition, as_expr, is_bool, too_large
from .grids import Grid, cell_name, numbered_clues, shape_of
from .guards import mistakes
from .guards.functions import yes_or_no
from .named import Named
from .partial import guards
from .squares import Square
from .variables import SquareVariables, Variables
from .vectors import Vector

if TYPE_CHECKING:
    from .arrays import Array

MAX_ROWS = 10_000_000
MAX_SQUARES = 10_000
GIVEN, BLOCKED = "given squares", "blocked squares"
CLUES = "clues"  # the rule that holds an array's given values
OBJECTIVE = "objective"  # the rule that bounds the objective while it is being optimised

IsSafe: TypeAlias = Callable[[list[list[int]], int, int], bool]
Constraints: TypeAlias = "Condition | bool | Iterable[Constraints]"


@dataclass(frozen=True, eq=False)
class Rule:
    """Constraints under one name, with their imperative twin if they have one."""

    name: str
    constraints: tuple[Condition, ...]
    is_safe: IsSafe | None = None
    classic: bool = False


@dataclass(frozen=True, eq=False)
class Objective:
    expression: Expr
    maximize: bool

    @property
    def cost(self) -> Expr:
        """The expression to make small, so that solvers need only minimise."""
        return -self.expression if self.maximize else self.expression


@dataclass(frozen=True)
class Published:
    """Figures from the literature, to compare answers with. None where there is none."""

    source: str
    count: int | None
    unique: int | None
    objective: int | None


class Model:
    """A problem, stated once for every solver."""

    def __init__(self) -> None:
        self.name = "model"
        self.parameters: dict[str, Any] = {}
        self.variables = Variables()
        self.rules: tuple[Rule, ...] = ()
        self.objective: Objective | None = None
        self.published: Published | None = None
        self._board: Board | None = None
        self._squares = SquareVariables()
        self._grids: tuple[Grid, ...] = ()
        self._size = 0

    # Variables

    @overload
    def variable(self, name: str, values: Iterable[int]) -> Var: ...
    @overload
    def variable(self, name: str, values: Iterable[str]) -> Named: ...
    def variable(self, name: str, values: Iterable[int] | Iterable[str]) -> Var | Named:
        """A new variable that takes one of `values`: integers, or names such as "red"."""
        self._claim(name, variables=1)
        return _as_written(self.variables._add(name, *self.variables._domain(name, values)))

    def array(
        self, name: str, shape: int | Sequence[int], values: Iterable[Any], given: Any = None
    ) -> "Array":
        """A new array of variables, each of which takes one of `values`.

        `given` holds clues, as nested lists of the same shape. None is an open cell.
        """
        from .arrays import Array  # only now, since it imports NumPy

        sides = shape_of(shape)
        self._claim(name, variables=prod(sides))
        domain, names = self.variables._domain(name, values)
        clues = {} if given is None else numbered_clues(name, given, sides, domain, names)
        first = len(self.variables)
        cells = {
            cell: self.variables._add(cell_name(name, cell), domain, names)
            for cell in product(*map(range, sides))
        }
        if clues:
            self.require(CLUES, (cells[cell] == value for cell, value in clues.items()))
        by_index = {cells[cell].index: value for cell, value in clues.items()}
        self._grids += (Grid(name, sides, range(first, len(self.variables)), by_index),)
        return Array(list(map(_as_written, cells.values()))).reshape(sides)

    def one_per_row(self, rows: int, cols: int | None = None, *, piece: str = "Q") -> Vector:
        """Add a board with exactly one piece in each row, and return its `columns`."""
        shape = [whole_number("a board's side", side, most=MAX_ROWS) for side in _sides(rows, cols)]
        if len(piece) != 1:
            raise mistake(f"a one-per-row board has one kind of piece, not {piece!r}")
        self._set_board(Board(tuple(shape), piece, one_per_row=True))
        self.variables._add_rows(*shape)
        return self.columns

    def per_square(
        self, rows: int, cols: int | None = None, *, layers: int | None = None, pieces: str = "Q"
    ) -> dict[Square, Var]:
        """Add a board with a variable for each square, and return its `squares`.

        `pieces` has a letter for each kind, as in FEN: "Qq" is white and black queens.
        """
        sides = _sides(rows, cols) if layers is None else (layers, *_sides(rows, cols))
        shape = tuple(whole_number("a board's side", side) for side in sides)
        whole_number("the number of squares", prod(shape), most=MAX_SQUARES)
        self._set_board(Board(shape, pieces, one_per_row=False))
        for square in self.board:
            name = cell_name("x", square)
            self._squares[square] = self.variables._add(name, range(len(pieces) + 1))
        return self._squares

    @property
    def has_board(self) -> bool:
        return self._board is not None

    @property
    def board(self) -> Board:
        if self._board is None:
            raise InputError(f"{self.name} has no board")
        return self._board

    @property
    def columns(self) -> Vector:
        """`columns[row]` is the column of that row's piece, from 0."""
        if not (self._board and self._board.one_per_row):
            raise mistake(f"{self.name} has no one-per-row board, so it has no `columns`")
        return Vector(self.board.rows, None, (self.variables,))

    @property
    def squares(self) -> dict[Square, Var]:
        """`squares[row, col]` is 0 if that square is empty, else its kind of piece, from 1."""
        if not self._squares:
            raise mistake(f"{self.name} has no per-square board, so it has no `squares`")
        return self._squares

    # Rules

    def require(self, name: str, *constraints: Constraints, is_safe: IsSafe | None = None) -> None:
        """Add a rule. `is_safe(board, row, col)` may state it again for the backtracker."""
        if not isinstance(name, str) or not name.strip():
            raise mistake('a rule needs a name first, as in require("corners", q[0] != 0)')
        if is_safe is not None:
            if not callable(is_safe) or not (self._board and self._board.one_per_row):
                raise mistake("is_safe is a function (board, row, col), for one-per-row boards")
            is_safe = yes_or_no(is_safe, f"is_safe of rule {name!r}")
        rule = Rule(name, tuple(self._conditions(name, constraints)), is_safe)
        if not rule.constraints:
            warn(caller().annotate(f"rule {name!r} has no constraints, so it forbids nothing"))
        elif all(constraint.owner is None for constraint in rule.constraints):
            warn(caller().annotate(f"rule {name!r} {mistakes.NO_VARIABLES}"))
        self.rules += (rule,)
        self._grow(10)

    def give(self, *squares: str | Sequence[int]) -> None:
        """Require a piece (of the first kind) on each square: `"b4"` or `(row, col)`."""
        if new := self._locate(squares, self.board.given):
            self.require(GIVEN, (is_given(self, square) for square in new))
            self._board = replace(self.board, given=self.board.given + new)

    def block(self, *squares: str | Sequence[int]) -> None:
        """Keep each square empty."""
        if new := self._locate(squares, self.board.blocked):
            self.require(BLOCKED, (is_empty(self, square) for square in new))
            self._board = replace(self.board, blocked=self.board.blocked + new)

    def minimize(self, expression: Expr | int) -> None:
        """Count only the solutions where `expression` is least."""
        self._set_objective(as_expr(expression), maximize=False)

    def maximize(self, expression: Expr | int) -> None:
        """Count only the solutions where `expression` is greatest."""
        self._set_objective(as_expr(expression), maximize=True)

    # Annotations: none of them changes the solutions

    def mark_classic(self) -> None:
        """Say that the rules so far are the n-queens rules.

        The backtracker then uses its own three scans in their place.
        """
        if not self.board.one_per_row or self.board.rows != self.board.cols:
            raise mistake("the classic rules need a square, one-per-row board")
        self.rules = tuple(replace(rule, classic=True) for rule in self.rules)

    def mark_regions(self, labels: Sequence[Sequence[object]]) -> None:
        """Colour the board's squares by `labels[row][col]` when it is drawn."""
        regions = tuple(tuple(map(str, row)) for row in labels)
        if [len(row) for row in regions] != [self.board.cols] * self.board.rows:
            raise mistake("regions need one label for each square of the board")
        self._board = replace(self.board, regions=regions)

    def cite(
        self,
        source: str,
        *,
        count: int | None = None,
        unique: int | None = None,
        objective: int | None = None,
    ) -> None:
        """Give published figures for `compare` to check. Any later addition withdraws them."""
        self.published = Published(source, count, unique, objective)

    def render(self, format: str = "text") -> str:
        """The variables and rules: as mathematics (`text`, or `full` with nothing left out), or
        as a model for MiniZinc (`minizinc`)."""
        from .writing import render  # only now, since it builds on this file

        return render(self, format)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.render())}</pre>"

    def __str__(self) -> str:
        scalars = {k: v for k, v in self.parameters.items() if isinstance(v, int | float | str)}
        settings = [
            f"{k}={str(v).lower() if isinstance(v, bool) else v}" for k, v in scalars.items()
        ]
        return " ".join([self.name, *(text for text in settings if len(text) <= 24)])

    def __repr__(self) -> str:
        return f"<Model {self}: {len(self.variables):,} variables, {len(self.rules)} rules>"

    def __copy__(self) -> Self:
        """A model that shares the variables so far. Adding to either leaves the other alone."""
        other = _view(self)
        other.variables, other.parameters = copy.copy(self.variables), dict(self.parameters)
        other._squares = SquareVariables(self._squares)
        return other

    def _claim(self, name: str, variables: int) -> None:
        """Make sure that a variable or an array can have this name, and that there is room."""
        if not isinstance(name, str) or not name.isprintable() or not name.strip():
            raise mistake(f"a variable's name is one line of text, not {name!r}")
        if name in ("columns", "squares"):
            raise mistake(f"the name {name!r} is kept for a board's variables")
        if name in self.variables._indices or any(name == grid.name for grid in self._grids):
            raise mistake(f"there is already a variable called {name!r}")
        self._grow(10 * variables)  # a variable costs about as much to make as ten terms

    def _set_board(self, board: Board) -> None:
        if self._board or self.variables:
            raise mistake("a model has one board, and it comes before any other variable")
        letters = set(board.pieces)
        if not letters or len(letters) < len(board.pieces) or not letters <= _PIECE_LETTERS:
            raise mistake(
                f"pieces are distinct letters of KQRBNP, kqrbnp or *, not {board.pieces!r}"
            )
        self._board = board

    def _set_objective(self, expression: Expr, maximize: bool) -> None:
        if self.objective:
            raise mistake("the model already has an objective")
        self._admit(expression)
        if expression.owner is None:
            warn(caller().annotate(f"the objective {mistakes.NO_VARIABLES}"))
        if needed := list(guards(expression)):
            self.require("the objective has a value", needed)
        self.objective = Objective(expression, maximize)

    def _conditions(self, name: str, constraints: Iterable[object]) -> Iterator[Condition]:
        for item in constraints:
            if isinstance(item, Condition) or is_bool(item):
                condition = as_condition(item, "&")
                self._admit(condition)
                yield condition
            elif isinstance(item, Iterable) and not isinstance(item, str):
                yield from self._conditions(name, item)
            else:
                raise mistakes.not_a_constraint(name, item)

    def _admit(self, expression: Expr) -> None:
        if not self.variables._include(expression):
            raise mistakes.foreign_variable()
        self._grow(expression.size)

    def _grow(self, size: int) -> None:
        self.published = None
        self._size += size
        if self._size > MAX_SIZE:
            raise too_large()

    def _locate(self, squares: Iterable[object], known: Iterable[Square]) -> tuple[Square, ...]:
        if len(self.board.shape) != 2:
            raise InputError(f"given and blocked squares need a flat board; {self.name} has layers")
        found = dict.fromkeys(locate(self.board, square) for square in squares)
        for square in known:
            found.pop(square, None)
        return tuple(found)


AnyModel = TypeVar("AnyModel", bound=Model)
_PIECE_LETTERS = set("KQRBNPkqrbnp*")


def _sides(rows: int, cols: int | None) -> tuple[int, int]:
    return rows, rows if cols is None else cols


def _as_written(variable: Var) -> Var | Named:
    return Named(variable, variable.names) if variable.names else variable


def has_flat_board(model: Model) -> bool:
    return model.has_board and len(model.board.shape) == 2


def reported_size(model: Model) -> Any:
    """The `n` of a JSON report."""
    return model.board.cols if model.has_board else model.parameters.get("n")


def named_variables(model: Model) -> list[Var]:
    """The variables that are not the board's."""
    return model.variables[variable_count(model.board) if model.has_board else 0 :]


def is_given(model: Model, square: Square) -> Condition:
    variable, value = assignment(model.board, square)
    return model.variables[variable] == value


def is_empty(model: Model, square: Square) -> Condition:
    variable, value = assignment(model.board, square)
    if model.board.one_per_row:
        return model.variables[variable] != value
    return model.variables[variable] == 0


def with_rules(model: Model, rules: Iterable[Rule]) -> Model:
    """A model with the same variables and board, these rules, and no objective."""
    other = _view(model)
    other.rules, other.objective, other.published = tuple(rules), None, None
    return other


def as_it_was(model: Model, variables: int) -> Model:
    """The model as an earlier solution knows it, when it had only that many variables."""
    if (
        not (variable_count(model.board) if model.has_board else 0)
        <= variables
        < len(model.variables)
    ):
        return model
    earlier = with_rules(model, ())
    earlier.variables = model.variables._first(variables)
    earlier._grids = tuple(grid for grid in model._grids if grid.indices.stop <= variables)
    if model.objective and earlier.variables._include(model.objective.expression):
        earlier.objective = model.objective
    return earlier


def _view(model: AnyModel) -> AnyModel:
    """Another model object with the very same parts."""
    other = object.__new__(type(model))
    vars(other).update(vars(model))
    return other
