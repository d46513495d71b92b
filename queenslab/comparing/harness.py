"""`compare`: run each solver on a model, timed alike, and see whether they agree."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..catalog.models import ModelName
from ..errors import InputError
from ..language.model import Model
from ..running.finding import SolverName
from ..running.job import Job, goal_for, validated
from ..running.loading import model_in_time
from ..running.runner import Interrupted
from .comparison import Comparison
from .race import Race

DEFAULT_TIME_LIMIT = 30.0


def compare(
    models: ModelName | Iterable[ModelName] = "queens",
    solvers: SolverName | Iterable[SolverName] | None = None,
    *,
    first: bool = False,
    unique: bool = False,
    repeat: int = 1,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = False,
    vary: Mapping[str, Any] | None = None,
    over: Mapping[str, Any] | None = None,
) -> Comparison:
    """Find every solution of each model with each solver, and check that the sets are the same.

    `solvers="all"` is every built-in one that can. With `first`, each finds one solution only.
    `vary` and `over` map the models' parameters to their values. Each combination in `vary` gets
    its own rows, which give the median and the range across the combinations in `over`.
    """
    limit = 1 if first else None
    job = validated(Job(goal_for(limit), seed, threads, unique, limit=limit, time_limit=time_limit))
    given = [models] if isinstance(models, str) or not isinstance(models, Iterable) else [*models]
    if not given:
        raise InputError("compare needs at least one model and one solver")
    race = Race(solvers, job, repeat, progress)
    if len(given) == 1 and not (vary or over):
        return compare_one(model_in_time(given[0], time_limit), race)

    from .sweeps.instances import Axes, instances_along, instances_of  # only now, as most need none
    from .sweeps.sweep import sweep

    if vary or over:
        axes = Axes({}, vary or {}, over or {})
        return sweep(instances_along(axes, given, time_limit, progress), race)
    return sweep(instances_of(given, time_limit), race)


def compare_one(model: Model, race: Race) -> Comparison:
    """On Ctrl-C, the Interrupted carries a comparison of the runs that had finished."""
    try:
        return Comparison([race.run(model)])
    except Interrupted as interrupt:
        raise Interrupted(Comparison([interrupt.partial])) from None
