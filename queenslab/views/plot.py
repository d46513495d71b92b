"""Plots time and nodes against n, with matplotlib."""

import importlib
import io
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Any

from ..errors import InputError, describe

FORMATS = ("png", "svg", "pdf")
_PANELS = {"seconds": "seconds, build plus search", "nodes": "nodes"}


def plot_format(path: str | os.PathLike[str]) -> str:
    """The format that `path` asks for, once it is known that it can be drawn."""
    format = Path(path).suffix.lower()[1:]
    if format not in FORMATS:
        raise InputError(f"a plot's name must end in .png, .svg or .pdf, not {path}")
    try:
        _import_matplotlib()
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "matplotlib":
            problem = ": pip install matplotlib (the `plot` extra)"
        else:
            problem = f", which is installed but cannot be imported ({describe(error)})"
        raise InputError(f"a plot needs matplotlib{problem}") from None
    return format


def _import_matplotlib() -> None:
    """It refuses to load under a bad MPLBACKEND, though saving a figure uses no back end."""
    backend = None if "matplotlib" in sys.modules else os.environ.pop("MPLBACKEND", None)
    try:
        matplotlib = importlib.import_module("matplotlib")
        importlib.import_module("matplotlib.figure")
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    if backend:
        with suppress(ValueError):  # a good one still holds for the caller's own plots
            matplotlib.rcParams["backend"] = backend


def draw_plot(runs: Sequence[Mapping[str, Any]], goal: str, format: str) -> bytes:
    """`runs` are the records of a JSON report. A run that timed out is marked with a cross."""
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.ticker import MaxNLocator

    runs = [run for run in runs if run["count"] is not None and run["n"] is not None]
    if not runs:
        raise InputError("there is nothing to plot: no solver ran on a model with a size n")
    models = list(dict.fromkeys(run["model"] for run in runs))
    series: dict[str, list[Mapping[str, Any]]] = {}
    for run in sorted(runs, key=lambda run: run["n"]):
        name = run["solver"] if len(models) == 1 else f"{run['model']}, {run['solver']}"
        series.setdefault(name, []).append(run)

    figure = Figure(figsize=(11, 5), dpi=130, layout="constrained")
    figure.suptitle(f"{', '.join(models)}: {goal}", parse_math=False)
    panels = [key for key in _PANELS if any(run[key] for run in runs)] or ["seconds"]
    legend = {}
    cross: dict[str, Any] = {"marker": "x", "markersize": 11, "markeredgewidth": 2, "ls": ""}
    for place, key in enumerate(panels, 1):
        axes = figure.add_subplot(1, len(panels), place)
        axes.set(xlabel="n", ylabel=_PANELS[key], yscale="log")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.grid(alpha=0.3)
        for number, (name, marker) in enumerate(zip(series, cycle("os^Dv<>ph"))):
            points = [run for run in series[name] if run[key]]
            done = [(run["n"], run[key]) for run in points if run["status"] != "timeout"]
            cut = [(run["n"], run[key]) for run in points if run["status"] == "timeout"]
            colour = f"C{number % 10}"
            (legend[name],) = axes.plot(*_axes(done), color=colour, marker=marker, markersize=5)
            axes.plot(*_axes(cut), color=colour, **cross)
    if any(run["status"] == "timeout" for run in runs):
        legend["timed out (true value is higher)"] = Line2D([], [], color="black", **cross)
    box = figure.legend(legend.values(), legend, loc="outside lower center", ncols=4, frameon=False)
    for label in box.get_texts():
        label.set_parse_math(False)
    picture = io.BytesIO()
    figure.savefig(picture, format=format)
    return picture.getvalue()


def _axes(points: Sequence[tuple[int, float]]) -> tuple[list[int], list[float]]:
    return [x for x, _ in points], [y for _, y in points]
