"""The table of timings: a row for each run."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ..results import Result, figures
from ..views.tables import FOR_PROGRAMS
from .agreement import Round, is_finished
from .columns import CSV, STAR, for_people, for_programs, plain
from .sweep import rivals


def records(rounds: Sequence[Round]) -> list[dict[str, Any]]:
    """Each run's figures, for JSON and CSV."""
    return [
        figures(run)
        | {
            "model": round.case.name,
            "style": round.contest.styles[run.solver],
            "relative": _relative(run, _fastest(round)),
            "counts_only": run.solver in round.contest.counters,
            "parameters": round.case.parameters,
        }
        for round in rounds
        for run in round.runs
    ]


def timing_table(rounds: Sequence[Round], format: str) -> str:
    cases, runs = [round.case for round in rounds for _ in round.runs], records(rounds)
    if format in FOR_PROGRAMS:
        return for_programs(cases, runs, CSV, format)
    overall = _overall(rounds)
    rows = [_cells(run, ratio) for run, ratio in zip(runs, overall, strict=True)]
    has_rivals = bool(rivals([round.case for round in rounds]))
    optional = {
        "objective": any(round.model.objective for round in rounds),
        "relative": not has_rivals,
        "overall": has_rivals,
    }
    rows = [{key: cell for key, cell in row.items() if optional.get(key, True)} for row in rows]
    return for_people(cases, rows, format)


def starts_a_process(counters: Mapping[str, int]) -> bool:
    return bool(counters.get("processes"))


def _cells(run: Mapping[str, Any], overall: float | None) -> dict[str, str]:
    finished, ran = run["relative"] is not None, run["count"] is not None
    solutions = f"{run['count']:,}" if finished else run["status"]
    if finished and run["counts_only"]:
        solutions = f"(count only) {solutions}"
    elif not finished and run["optimum_proved"]:
        solutions = f"(timeout) {run['count']:,}+"
    partial = "" if finished else "> "
    star = STAR if starts_a_process(run["counters"]) else ""
    return {
        "solver": run["solver"],
        "style": run["style"],
        "solutions": solutions,
        "objective": plain(run["objective"]) if finished or run["optimum_proved"] else "-",
        "build ms": f"{run['build_seconds'] * 1000:,.1f}" if ran else "-",
        "search ms": f"{partial}{run['search_seconds'] * 1000:,.1f}{star}" if ran else "-",
        "relative": f"{run['relative']:,.1f}x" if finished else "-",
        "overall": f"{overall:,.1f}x" if finished else "-",
        "nodes": f"{partial}{run['nodes']:,}" if ran and run["nodes"] is not None else "-",
    }


def _overall(rounds: Sequence[Round]) -> list[float | None]:
    """Each run's time over the fastest on its own model or a rival."""
    own = {round.case: _fastest(round) for round in rounds}
    fastest = dict(own)
    for group in rivals(list(own)):
        best = min(own[case] for case in group)
        fastest |= {case: min(fastest[case], best) for case in group}
    return [_relative(run, fastest[round.case]) for round in rounds for run in round.runs]


def _fastest(round: Round) -> float:
    return min((run.seconds for run in round.runs if is_finished(run)), default=math.inf)


def _relative(run: Result, fastest: float) -> float | None:
    if not is_finished(run):
        return None
    return run.seconds / fastest if fastest else 1.0
