"""A model's parts: its arrays and single variables, as they are printed and read back."""

from collections.abc import Sequence
from typing import Any

from .expressions import Var
from .grids import Grid, grids_of, nested
from .model import Model, named_variables
from .variables import name_or_number


def parts_of(model: Model) -> list[Var | Grid]:
    """The arrays and single variables that are not the board's, in the order they were made."""
    grids = grids_of(model)
    in_grids = {index for grid in grids for index in grid.indices}
    singles = [variable for variable in named_variables(model) if variable.index not in in_grids]
    parts: list[Var | Grid] = [*grids, *singles]
    return sorted(parts, key=lambda p: p.indices.start if isinstance(p, Grid) else p.index)


def by_name(model: Model, values: Sequence[int]) -> dict[str, Any]:
    return {part.name: value_of_part(model, part, values) for part in parts_of(model)}


def value_of_part(model: Model, part: Var | Grid, values: Sequence[int]) -> Any:
    """An array's is nested lists."""
    if isinstance(part, Var):
        return name_or_number(part, values[part.index])
    return nested([name_or_number(model.variables[i], values[i]) for i in part.indices], part.shape)
