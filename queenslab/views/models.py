"""Writes a model out: as mathematics, for MiniZinc, or as its constraint graph."""

from ..errors import InputError, unknown
from ..language.model import Model
from .minizinc import as_minizinc
from .outline import as_mathematics

FORMATS = ("text", "full", "minizinc", "svg")
MAX_VARIABLES = 100_000  # to write out in full


def render(model: Model, format: str) -> str:
    if format not in FORMATS:
        raise unknown("format", format, FORMATS)
    if format == "svg":
        from .constraint_graph import constraint_graph  # it imports NumPy

        return constraint_graph(model)
    if format != "text" and len(model.variables) > MAX_VARIABLES:
        raise InputError(
            f"the model has {len(model.variables):,} variables, "
            f"and the limit for writing it out is {MAX_VARIABLES:,}"
        )
    if format == "minizinc":
        return as_minizinc(model)
    return as_mathematics(model, is_shortened=format == "text")
