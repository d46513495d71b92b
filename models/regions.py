from collections.abc import Sequence
from itertools import pairwise

from queenslab import Model

from . import _instances

PUZZLE = "DDDAAAB|DDDCABB|DDDCFFF|DDDCFFF|DDEEFFF|DGEEFFF|DGGEFFF"


def build(
    regions: str | Sequence[Sequence[object]] = PUZZLE, stars: int = 1, n: int | None = None
) -> Model:
    """Queens and Star Battle puzzles: `stars` in each row, column and region, none touching."""
    labels = _instances.regions(regions, stars, n)
    model = Model()
    x = model.per_square(len(labels), pieces="Q" if stars == 1 else "*")
    model.mark_regions(labels)
    board = model.board

    members: dict[str, list[tuple[int, ...]]] = {}
    for row, col in board:
        members.setdefault(labels[row][col], []).append((row, col))
    neighbours = (pair for line in board.lines() for pair in pairwise(line))
    model.require("rows", (sum(x[s] for s in row) == stars for row in board.lines((0, 1))))
    model.require("columns", (sum(x[s] for s in col) == stars for col in board.lines((1, 0))))
    model.require("regions", (sum(x[s] for s in region) == stars for region in members.values()))
    model.require("no touching", (x[a] + x[b] <= 1 for a, b in neighbours))
    return model
