"""`check`: are these boards solutions of this model?"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from ...catalog import puzzles
from ...catalog.models import ModelName, Squares, from_files, recipes_for, with_squares
from ...errors import InputError, unknown, warn
from ...files.brackets import MAX_DEPTH, too_deep
from ...files.contents import Contents, Hints, LineError, Mark, Placement, naming
from ...files.placing import pieces_on
from ...files.reader import read_file, read_object, read_string
from ...files.text import MAX_BOARDS_BYTES
from ...language.board import values_of
from ...language.model import MAX_ROWS, Model, named_variables
from ...language.squares import Square
from ...running.results import Result, Solution
from .result import CheckedBoard, CheckResult


def check(
    model: ModelName | None,
    boards: object,
    /,
    *,
    puzzle: str | os.PathLike[str] | None = None,
    given: Squares = (),
    block: Squares = (),
    **parameters: Any,
) -> CheckResult:
    """Check boards against a model's rules. The result is true if all are solutions, none twice.

    `boards` is a file's path, a Result, or one board or a list of them: a Solution, columns
    from 0, rows as strings, a 0/1 matrix, or with no board a dictionary of values by name.
    A model given by name takes its size from them, and None lets them name it.
    `puzzle` is the file they answer. The other keywords are `load`'s.
    """
    if isinstance(boards, Result):
        model, boards = model or boards.model, boards.solutions
    elif isinstance(boards, Solution):
        boards = [boards]
    if model is None and isinstance(boards, list) and boards and isinstance(boards[0], Solution):
        model = boards[0].model

    recipes = [] if isinstance(model, Model) or not model else recipes_for(model)
    base = puzzles.take_option("base", parameters, recipes)
    hints = puzzles.hints_for(recipes, parameters, base)
    if isinstance(model, Model):
        if puzzle or given or block or parameters:
            raise InputError("this model is already built; give its puzzle and settings to load()")
        if model.has_board:
            hints = replace(hints, n=model.board.cols, rows=model.board.rows)
        answers = _read(boards, hints)
        puzzles.require_size(model, answers)
    else:
        instance = None if puzzle is None else _read_puzzle(puzzle, hints)
        if instance:
            hints = replace(hints, n=hints.n or instance.n, regions=instance.regions, pick=None)
        answers = _read(boards, hints)
        model = from_files(recipes, dict(parameters), instance, answers)
        if not hints.n and "n" in model.parameters and (n := puzzles.implied_size(answers, model)):
            warn(f"no size is given, so n={n} is taken from the number of pieces; -n sets it")
            model = from_files(recipes, parameters | {"n": n}, instance, answers)
        model = with_squares(model, given, block)
        has_regions = answers.regions or (instance and instance.regions) or "regions" in parameters
        if "regions" in model.parameters and not has_regions:
            warn(f"no regions were given, so these are {model.name}'s own; --puzzle gives others")
    with naming(answers.source):
        return CheckResult(model, _checked(model, answers.boards))


def _read_puzzle(path: str | os.PathLike[str], hints: Hints) -> Contents:
    """`base` speaks of the boards, and of the puzzle only if that cannot be read without it."""
    try:
        return read_file(path, replace(hints, base=None))
    except InputError:
        if hints.base is None:
            raise
        return read_file(path, hints)


def _read(boards: object, hints: Hints) -> Contents:
    hints = replace(hints, expect="boards", answers=True)
    if isinstance(boards, str) and "\n" in boards:
        found = read_string(boards, hints)
    elif isinstance(boards, str | os.PathLike):
        found = read_file(boards, hints, MAX_BOARDS_BYTES)
    else:
        value = _plain(boards)
        if isinstance(value, list) and all(isinstance(item, Solution) for item in value):
            found = Contents(boards=list(map(_placement, value)))
        else:
            found = read_object(value, replace(hints, base=hints.base or 0))
    if not found.boards:
        why = "it reports no solution" if found.model else "a puzzle goes with --puzzle"
        raise InputError(
            f"{found.source} has no board to check: {why}" if found.source else "no board to check"
        )
    return found


def _plain(value: Any, depth: int = 0) -> Any:
    """Tuples, generators and arrays as lists."""
    if isinstance(value, str | int | Solution):
        return value
    if depth == MAX_DEPTH:
        raise too_deep(0)
    if hasattr(value, "tolist"):
        return _plain(value.tolist(), depth + 1)
    if isinstance(value, Mapping):
        return {str(key): _plain(item, depth + 1) for key, item in value.items()}
    if not isinstance(value, Iterable):
        return int(value) if isinstance(value, float) and value.is_integer() else value
    items = list(islice(value, MAX_ROWS + 1))
    if len(items) > MAX_ROWS:
        raise InputError(f"a list is longer than the limit of {MAX_ROWS:,} items")
    return [_plain(item, depth + 1) for item in items]


def _placement(solution: Solution) -> Placement:
    model = solution.model
    placement = Placement(variables={v.name: solution[v.index] for v in named_variables(model)})
    if model.has_board:
        placement.shape = model.board.shape
        if model.board.one_per_row:
            placement.columns = solution.columns
        else:
            placement.marks = [Mark(square, piece) for square, piece in solution.squares.items()]
    return placement


def _checked(model: Model, placements: Iterable[Placement]) -> list[CheckedBoard]:
    boards: list[CheckedBoard] = []
    first_seen: dict[object, int] = {}
    for number, placement in enumerate(placements, 1):
        pieces: dict[Square, str] = {}
        values: tuple[int, ...] | None = tuple(placement.columns)
        if model.has_board and not (values and model.board.one_per_row):
            pieces = pieces_on(placement, model)
            values = values_of(model.board, pieces)
        named = _named_values(model, placement)
        if values is not None:
            values, pieces = values + named, {}
        first = first_seen.setdefault(values or (frozenset(pieces), named), number)
        repeats = None if first == number else first
        board = CheckedBoard(number, placement.line or None, repeats, model, values, pieces)
        if board.objective is not None and placement.objective not in (None, board.objective):
            warn(f"the stated objective is not that of {model}; does it need other parameters?")
        boards.append(board)
    return boards


def _named_values(model: Model, placement: Placement) -> tuple[int, ...]:
    names = [variable.name.strip() for variable in named_variables(model)]
    values = {name.strip(): value for name, value in placement.variables.items()}
    for name in sorted(values.keys() - set(names)):
        raise LineError(placement.line, str(unknown(f"{model.name} variable", name[:80], names)))
    for name in names:
        if name not in values:
            raise LineError(placement.line, f"{model.name} also needs a line `{name} = VALUE`")
    return tuple(values[name] for name in names)
