"""From a solver's name, or a path, to its class."""

import os
from typing import TypeAlias

from ..catalog.plugins import SOLVERS
from ..errors import InputError, warn
from .solver import Solver

SolverName: TypeAlias = str | os.PathLike[str] | type[Solver]


def find_solver(solver: SolverName) -> tuple[str, type[Solver]]:
    """The name and class of a built-in solver, of the one in a user's file, or of a class."""
    if isinstance(solver, type) and issubclass(solver, Solver):
        name, classes = solver.__name__, [solver]
    else:
        name, module = SOLVERS.find(solver)
        classes = [
            value
            for value in vars(module).values()
            if isinstance(value, type)
            and issubclass(value, Solver)
            and value.__module__.startswith(module.__name__)
        ]
    classes = [found for found in dict.fromkeys(classes) if not found.__abstractmethods__]
    if len(classes) != 1:
        raise InputError(
            f"{solver} must define one subclass of queenslab.solver_api.Solver "
            f"with a search() method, not {len(classes)}"
        )
    return name, classes[0]


def built_in_solvers() -> list[tuple[str, type[Solver]]]:
    """Every solver in the solvers folder, the default ones of `compare` first."""
    found = []
    for name in dict.fromkeys([*SOLVERS.package.COMPARED, *SOLVERS.names()]):
        try:
            found.append(find_solver(name))
        except InputError as error:  # one half-written file must not stop the others
            warn(f"skipping solver {name}: {error}")
    return found
