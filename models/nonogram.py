from typing import Any

from queenslab import Model, pictures, regular

from . import _instances, _nonograms

read_parameters = _nonograms.read  # for --file


def build(rows: object = None, columns: object = None) -> Model:
    """Paint the cells so that each row and column shows its runs, in order, with gaps between."""
    rows, columns = _instances.nonogram(rows, columns)
    model = Model()
    x = model.array("x", (len(rows), len(columns)), [".", "#"])
    model.require("rows", map(shows, x, rows))
    model.require("columns", map(shows, x.T, columns))
    model.draw(pictures.grid(x, painted="#", rows=rows, columns=columns))
    model.task({"rows": rows, "columns": columns}, x, "An answer is the grid of '#' and '.'.")
    return model


def shows(line: Any, runs: list[int]) -> Any:
    """The line shows these runs, as an automaton checks.

    Runs of 2 and 1 give the pattern `.##.#.`, and a state is a place in that pattern. Each cell
    moves on to the next place. At a `.` it may also stay, since a gap can have any length.
    """
    pattern = "." + "".join("#" * run + "." for run in runs)
    onward = {(at, cell): at + 1 for at, cell in enumerate(pattern[1:])}
    staying = {(at, "."): at for at, cell in enumerate(pattern) if cell == "."}
    accepting = range(len(pattern))[-2:]  # at the end of the last run, or in the gap after it
    return regular(line, onward | staying, 0, accepting)
