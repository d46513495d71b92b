"""Reads answers to a model that has no board. The model says what to look for."""

from typing import Any

from ..language.grids import Grid
from ..language.model import Model
from ..language.parts import parts_of
from .assignments import assignment_in, depth_of, typed_grids
from .brackets import located
from .contents import Contents, Hints, LineError, Placement, naming
from .reader import bracketed_values
from .solve_json import is_solve_json, read_solve_json
from .solve_text import is_solve_text, read_solve_text
from .text import cleaned, lines_of


def read_assignments(answer: Any, model: Model, source: str = "") -> Contents:
    """`answer` is text, or a value made of lists and dictionaries."""
    found = Contents(source)
    with naming(source):
        if isinstance(answer, str):
            _read_assignments(cleaned(answer), model, found)
        else:
            _read_assigned(answer, 0, model, found)
    return found


def _read_assignments(text: str, model: Model, found: Contents) -> None:
    lines = lines_of(text)
    if values := bracketed_values(text):
        one = values[0] if len(values) == 1 else values
        _read_assigned(one, lines[0].number, model, found)
    elif is_solve_text(lines, Hints()) or any(assignment_in(text) for _, text in lines):
        read_solve_text(lines, found)
    else:
        found.boards += typed_grids(
            lines, _only_array(model, lines[0].number if lines else 0), model
        )


def _read_assigned(value: Any, line: int, model: Model, found: Contents) -> None:
    if isinstance(value, dict) and is_solve_json(value):
        read_solve_json(value, line, found)
    elif isinstance(value, dict):
        found.boards.append(Placement(line, variables=dict(value)))
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for item, at in located(value, line):
            _read_assigned(item, at, model, found)
    else:
        grid = _only_array(model, line)
        are_many = depth_of(value) > len(grid.shape)
        for item, at in located(value, line) if are_many else [(value, line)]:
            found.boards.append(Placement(at, variables={grid.name: item}))


def _only_array(model: Model, line: int) -> Grid:
    """The array that values with no name are for."""
    parts = parts_of(model)
    first = parts[0] if parts else None
    if len(parts) != 1 or not isinstance(first, Grid):
        example = f", as in `{first.name} = VALUE`" if first else ""
        raise LineError(line, f"{model.name} has no board; give its values by name{example}")
    return first
