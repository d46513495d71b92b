from collections.abc import Sequence
from itertools import pairwise

from queenslab import InputError, Model

PUZZLE = "DDDAAAB|DDDCABB|DDDCFFF|DDDCFFF|DDEEFFF|DGEEFFF|DGGEFFF"


def build(
    regions: str | Sequence[Sequence[object]] = PUZZLE, stars: int = 1, n: int | None = None
) -> Model:
    """Queens and Star Battle puzzles: `stars` in each row, column and region, none touching."""
    grid = regions.split("|") if isinstance(regions, str) else regions
    if not isinstance(grid, Sequence) or not all(isinstance(row, Sequence) for row in grid):
        raise InputError("regions are rows of labels, such as AAB|CAB|CCB; or use --file")
    if n not in (None, len(grid)):
        raise InputError(f"this puzzle's side is {len(grid)}, not {n}; --file opens another")
    if any(len(row) != len(grid) for row in grid):
        raise InputError(f"the regions have {len(grid)} rows, so each needs {len(grid)} labels")
    if stars < 1:
        raise InputError(f"stars must be 1 or more, not {stars}")
    model = Model()
    x = model.per_square(len(grid), pieces="Q" if stars == 1 else "*")
    board = model.board
    model.mark_regions(grid)

    members: dict[str, list[tuple[int, ...]]] = {}
    for row, col in board:
        members.setdefault(str(grid[row][col]), []).append((row, col))
    model.require("rows", (sum(x[s] for s in row) == stars for row in board.lines((0, 1))))
    model.require("columns", (sum(x[s] for s in col) == stars for col in board.lines((1, 0))))
    model.require("regions", (sum(x[s] for s in region) == stars for region in members.values()))
    neighbours = (pair for line in board.lines() for pair in pairwise(line))
    model.require("no touching", (x[a] + x[b] <= 1 for a, b in neighbours))
    return model
