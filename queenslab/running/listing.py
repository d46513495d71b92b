"""What is built in."""

import inspect
import sys

from ..catalog.plugins import MODELS, SOLVERS
from ..catalog.recipes import Recipe
from ..errors import InputError, warn
from .finding import built_in_solvers, heuristic_names


def list_models() -> dict[str, str]:
    """Each built-in model's name, with a line about it."""
    summaries = {}
    for name in MODELS.names():
        try:
            summaries[name] = Recipe(name).summary
        except InputError as error:  # one half-written file must not hide the others
            warn(f"skipping model {name}: {error}")
    return summaries


def list_solvers() -> dict[str, str]:
    """Each built-in solver's name, with a line about it."""
    return {
        name: (inspect.getdoc(sys.modules[solver.__module__]) or "").partition("\n")[0]
        for name, solver in built_in_solvers()
    }


def search_parts() -> dict[str, list[str]]:
    """The names that `+` joins into a search, by the part that they play."""
    return {
        "pruning": list(SOLVERS.package.PRUNINGS),
        "variable": heuristic_names("choose"),
        "value": heuristic_names("order"),
    }
