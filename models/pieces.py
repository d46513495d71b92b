from itertools import pairwise

from queenslab import InputError, Model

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
    if piece not in PIECES:
        raise InputError(f"unknown piece {piece!r}; choose from {', '.join(PIECES)}")
    if k is not None and k < 0:
        raise InputError(f"k must be 0 or more, not {k}")
    letter, steps, slides = PIECES[piece]
    model = Model()
    x = model.per_square(n if rows is None else rows, n, pieces=letter)

    lines = [[x[square] for square in line] for line in model.board.lines(*steps)]
    groups = lines if slides else [list(pair) for line in lines for pair in pairwise(line)]
    model.require("no attacks", (sum(group) <= 1 for group in groups))
    if k is None:
        model.maximize(sum(x.values()))
    else:
        model.require("number of pieces", sum(x.values()) == k)

    source, counts = COUNTS.get((piece, k), COUNTS.get((piece, "n" if k == n else ""), ("", [])))
    if rows in (None, n) and n <= len(counts):
        model.cite(source, count=counts[n - 1])
    return model


COUNTS: dict[tuple[str, object], tuple[str, list[int]]] = {  # by piece and k, from n=1
    ("queen", 3): ("OEIS A047659", [0, 0, 0, 24, 204, 1024, 3628, 10320, 25096, 54400]),
    ("bishop", "n"): ("OEIS A002465", [1, 4, 26, 260, 3368, 53744, 1022320]),
    ("king", "n"): ("OEIS A201513", [1, 0, 8, 79, 1974, 62266, 2484382]),
    ("knight", "n"): ("OEIS A201540", [1, 6, 36, 412, 9386, 257318]),
}
