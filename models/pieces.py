from itertools import pairwise

from queenslab import Model

from . import _checks

STRAIGHT, DIAGONAL = [(0, 1), (1, 0)], [(1, 1), (1, -1)]
PIECES = {  # letter, steps, and whether it slides any number of them
    "queen": ("Q", STRAIGHT + DIAGONAL, True),
    "rook": ("R", STRAIGHT, True),
    "bishop": ("B", DIAGONAL, True),
    "knight": ("N", [(1, 2), (2, 1), (1, -2), (2, -1)], False),
    "king": ("K", STRAIGHT + DIAGONAL, False),
}


def build(n: int = 5, piece: str = "queen", k: int | None = None, rows: int | None = None) -> Model:
    """k pieces of one kind, none attacking another; without k, as many as fit."""
    letter, steps, slides = _checks.choice("piece", piece, PIECES)
    model = Model()
    x = model.per_square(n if rows is None else rows, n, pieces=letter)

    lines = [[x[square] for square in line] for line in model.board.lines(*steps)]
    groups = lines if slides else [list(pair) for line in lines for pair in pairwise(line)]
    model.require("no attacks", (sum(group) <= 1 for group in groups))
    if k is None:
        model.maximize(sum(x.values()))
    else:
        model.require("number of pieces", sum(x.values()) == _checks.number("k", k))
    return model
