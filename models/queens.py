from queenslab import Model, all_different


def build(n: int = 8) -> Model:
    """n queens on an n by n board, no two in the same row, column or diagonal."""
    model = Model()
    q = model.one_per_row(n)  # q[row] is a column: one variable per row is the row rule
    model.require("columns", all_different(q))
    model.require("rising diagonals", all_different(q + range(n)))
    model.require("falling diagonals", all_different(q - range(n)))

    model.mark_classic()  # the backtracker has its own statement of these rules
    return model
