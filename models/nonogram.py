from typing import Any

from queenslab import Model, regular

from ._instances import nonogram


def build(rows: object = None, columns: object = None) -> Model:
    """Paint the cells so that each row and column shows its runs, in order, with gaps between."""
    rows, columns = nonogram(rows, columns)
    model = Model()
    x = model.array("x", (len(rows), len(columns)), [".", "#"])
    model.require("rows", map(shows, x, rows))
    model.require("columns", map(shows, x.T, columns))
    return model


def shows(line: Any, runs: list[int]) -> Any:
    """Runs of 2 and 1 give the pattern `.##.#.`. A state is a place in it, and each `.` repeats."""
    pattern = "." + "".join("#" * run + "." for run in runs)
    onward = {(at, cell): at + 1 for at, cell in enumerate(pattern[1:])}
    staying = {(at, "."): at for at, cell in enumerate(pattern) if cell == "."}
    return regular(line, onward | staying, 0, range(len(pattern))[-2:])
