from queenslab import Model, all_different


def build(n: int = 8) -> Model:
    """n queens on an n by n board, no two in the same row, column or diagonal."""
    model = Model()
    q = model.one_per_row(n)  # q[row] is a column: one variable per row is the row rule
    model.require("columns", all_different(q))
    model.require("rising diagonals", all_different(q + range(n)))
    model.require("falling diagonals", all_different(q - range(n)))

    model.mark_classic()  # the backtracker has its own statement of these rules
    model.cite("OEIS A000170, A002562", count=COUNTS.get(n), unique=UNIQUE.get(n))
    return model


COUNTS = dict(enumerate([1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596]))
COUNTS |= {15: 2279184, 16: 14772512, 17: 95815104, 18: 666090624, 19: 4968057848}
COUNTS |= {20: 39029188884, 21: 314666222712, 22: 2691008701644, 23: 24233937684440}
UNIQUE = dict(enumerate([1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053], 1))
