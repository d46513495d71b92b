from queenslab import Model, load


def build(n: int = 10) -> Model:
    """Queens that also move like knights."""
    model = load("queens", n=n)
    q = model.columns
    leaps = [(1, 2), (2, 1)]  # rows down, columns across

    def is_safe(board: list[list[int]], row: int, col: int) -> bool:
        above = [(row - up, col + side * across) for up, across in leaps for side in (-1, 1)]
        return not any(r >= 0 and 0 <= c < n and board[r][c] for r, c in above)

    model.require(
        "knight's moves",
        (abs(q[r] - q[r + down]) != across for down, across in leaps for r in range(n - down)),
        is_safe=is_safe,
    )
    return model
