from itertools import combinations

from queenslab import Model, load


def build(n: int = 8) -> Model:
    """Queens, with no three on one straight line of any slope."""
    model = load("queens", n=n)
    q = model.columns

    def is_safe(board: list[list[int]], row: int, col: int) -> bool:
        """Seen from the new queen, no two others may lie in the same direction."""
        slopes = {(board[r].index(1) - col) / (r - row) for r in range(row)}
        return len(slopes) == row

    # The slopes from a to b and from a to c differ. Multiplied out, they need no fractions.
    triples = ((a, b, c) for c in range(n) for a, b in combinations(range(c), 2))
    model.require(
        "no three in line",
        ((q[b] - q[a]) * (c - a) != (q[c] - q[a]) * (b - a) for a, b, c in triples),
        is_safe=is_safe,
    )
    return model
