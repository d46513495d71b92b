"""The table of timings: a row for each run."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..running.results import Result, figures
from ..views.tables import FOR_PROGRAMS, table
from .judging import Round, is_finished

_NUMERIC = ("n", "solutions", "objective", "build ms", "search ms", "relative", "nodes")
_CSV = (
    *("model", "n", "solver", "style", "status", "count", "objective"),
    *("build_seconds", "search_seconds", "seconds", "relative", "nodes"),
)


def records(rounds: Sequence[Round], styles: Mapping[str, str]) -> list[dict[str, Any]]:
    """Each run's figures, for JSON and CSV."""
    return [
        figures(run)
        | {
            "style": styles[run.solver],
            "relative": _relative(run, round),
            "counts_only": run.solver in round.contest.counters,
        }
        for round in rounds
        for run in round.runs
    ]


def timing_table(rounds: Sequence[Round], styles: Mapping[str, str], format: str) -> str:
    runs = records(rounds, styles)
    if format in FOR_PROGRAMS:  # plain numbers, and always the same columns
        return table(_CSV, [[_plain(run[key]) for key in _CSV] for run in runs], format)
    rows = [_cells(run) for run in runs]
    optional = {
        "model": len({run["model"] for run in runs}) > 1,
        "n": len(rounds) > 1,
        "objective": any(round.model.objective for round in rounds),
    }
    headers = [header for header in rows[0] if optional.get(header, True)]
    return table(headers, [[row[header] for header in headers] for row in rows], format, _NUMERIC)


def _cells(run: Mapping[str, Any]) -> dict[str, str]:
    finished, ran = run["relative"] is not None, run["count"] is not None
    solutions = f"{run['count']:,}" if finished else run["status"]
    if finished and run["counts_only"]:
        solutions = f"(count only) {solutions}"
    elif not finished and run["optimum_proved"]:
        solutions = f"(timeout) {run['count']:,}+"
    partial = "" if finished else "> "
    return {
        "model": run["model"],
        "n": _plain(run["n"]),
        "solver": run["solver"],
        "style": run["style"],
        "solutions": solutions,
        "objective": _plain(run["objective"]) if finished or run["optimum_proved"] else "-",
        "build ms": f"{run['build_seconds'] * 1000:,.1f}" if ran else "-",
        "search ms": f"{partial}{run['search_seconds'] * 1000:,.1f}" if ran else "-",
        "relative": f"{run['relative']:,.1f}x" if finished else "-",
        "nodes": f"{partial}{run['nodes']:,}" if ran and run["nodes"] is not None else "-",
    }


def _relative(run: Result, round: Round) -> float | None:
    if not is_finished(run):
        return None
    fastest = min(other.seconds for other in round.runs if is_finished(other))
    return run.seconds / fastest if fastest else 1.0


def _plain(value: object) -> str:
    return "" if value is None else f"{value:.6f}" if isinstance(value, float) else str(value)
