"""Makes a solver of a user's own `propagate(state, x)`, and of any heuristics beside it."""

from collections.abc import Mapping
from typing import Any

from ..errors import InputError
from ..results import Status
from .guards import room_to_recurse
from .heuristics import Function, require_fit
from .job import Stop
from .solver import Solver

_RECURSION = 4_000  # room as for this many variables: a recursive AC-3 may go deeper for each arc


def with_propagation(
    engine: type[Solver], name: str, parts: Mapping[str, Function]
) -> type[Solver]:
    """A subclass of a pruning solver, in which `parts["propagate"]` does all the pruning."""
    for role, function in parts.items():
        require_fit(function, role, name)

    def search(self: Solver) -> Status:
        try:
            with room_to_recurse(_RECURSION):
                return engine.search(self)
        except InputError as error:  # it ends this run, and not a whole comparison
            raise Stop(Status.ERROR, str(error)) from error

    attributes: dict[str, Any] = {**parts, "search": search, "_rests_on": f"the pruning in {name}"}
    attributes["own_propagate"] = attributes.pop("propagate")
    return type(name, (engine,), attributes)
