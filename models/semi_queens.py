from queenslab import Model, all_different


def build(n: int = 8) -> Model:
    """Queens that attack along one diagonal direction only."""
    model = Model()
    q = model.one_per_row(n)

    def column_is_safe(board: list[list[int]], row: int, col: int) -> bool:
        return not any(board[r][col] for r in range(row))

    def diagonal_is_safe(board: list[list[int]], row: int, col: int) -> bool:
        return not any(board[row - up][col + up] for up in range(1, min(row + 1, n - col)))

    model.require("columns", all_different(q), is_safe=column_is_safe)
    model.require("rising diagonals", all_different(q + range(n)), is_safe=diagonal_is_safe)
    return model
