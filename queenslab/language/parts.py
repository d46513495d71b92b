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
    """The value of each part, with an array as nested lists."""

    def value(index: int) -> int | str:
        return name_or_number(model.variables[index], values[index])

    found: dict[str, Any] = {}
    for part in parts_of(model):
        if isinstance(part, Grid):
            found[part.name] = nested([value(index) for index in part.indices], part.shape)
        else:
            found[part.name] = value(part.index)
    return found
