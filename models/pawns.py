from itertools import combinations

from queenslab import Model

from . import _checks

QUEEN, PAWN = 1, 2


def build(n: int = 6, k: int = 1) -> Model:
    """n + k queens and k pawns, with a pawn between any two queens on one line."""
    _checks.number("k", k)
    model = Model()
    x = model.per_square(n, pieces="QP")
    board = model.board

    # Two queens with no pawn between them make a stretch with two more queens than pawns.
    surplus = {square: (x[square] == QUEEN) - (x[square] == PAWN) for square in board}
    stretches = (
        line[a : b + 1] for line in board.lines() for a, b in combinations(range(len(line)), 2)
    )
    model.require("no attacks", (sum(surplus[s] for s in part) <= 1 for part in stretches))
    model.require("number of queens", sum(s == QUEEN for s in x.values()) == n + k)
    model.require("number of pawns", sum(s == PAWN for s in x.values()) == k)

    # This follows from the rules above, but saying it lets a search see dead ends early.
    rows_and_columns = board.lines((0, 1), (1, 0))
    model.require(
        "one more queen than pawns in each row and column",
        (sum(surplus[s] for s in line) == 1 for line in rows_and_columns),
    )
    return model
