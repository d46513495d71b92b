from queenslab import Model, all_different


def build(n: int = 7) -> Model:
    """Costas arrays: a mark in each row and column, no two pairs the same step apart."""
    model = Model()
    q = model.one_per_row(n, piece="*")

    def column_is_safe(board: list[list[int]], row: int, col: int) -> bool:
        return not any(board[r][col] for r in range(row))

    def steps_are_safe(board: list[list[int]], row: int, col: int) -> bool:
        marks = [board[r].index(1) for r in range(row)] + [col]
        steps = [(b - a, marks[b] - marks[a]) for b in range(row + 1) for a in range(b)]
        return len(set(steps)) == len(steps)

    model.require("columns", all_different(q), is_safe=column_is_safe)
    model.require(
        "distinct steps",
        (all_different(q[r + down] - q[r] for r in range(n - down)) for down in range(1, n)),
        is_safe=steps_are_safe,
    )
    return model
