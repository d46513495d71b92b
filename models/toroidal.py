from queenslab import Model, all_different, load


def build(n: int = 7) -> Model:
    """Queens on a board whose edges wrap around."""
    model = load("queens", n=n)
    q = model.columns

    # Each rule is stated twice: as a constraint, and as a test for the backtracker.
    def rising_is_safe(board: list[list[int]], row: int, col: int) -> bool:
        return not any(board[row - up][(col + up) % n] for up in range(1, row + 1))

    def falling_is_safe(board: list[list[int]], row: int, col: int) -> bool:
        return not any(board[row - up][(col - up) % n] for up in range(1, row + 1))

    rising, falling = (q + range(n)) % n, (q - range(n)) % n
    model.require("wrapped rising diagonals", all_different(rising), is_safe=rising_is_safe)
    model.require("wrapped falling diagonals", all_different(falling), is_safe=falling_is_safe)
    return model
