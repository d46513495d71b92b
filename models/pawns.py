from itertools import combinations

from queenslab import InputError, Model

QUEEN, PAWN = 1, 2


def build(n: int = 6, k: int = 1) -> Model:
    """n + k queens and k pawns, with a pawn between any two queens on one line."""
    if k < 0:
        raise InputError(f"k must be 0 or more, not {k}")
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
    model.cite("OEIS A103330", count=COUNTS.get(n) if k == 1 else None)
    return model


COUNTS = dict(enumerate([0, 0, 0, 0, 0, 16, 20, 128, 396, 2288, 11152, 65712], 1))
