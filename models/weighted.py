from collections.abc import Sequence

from queenslab import InputError, Model, load


def build(n: int | None = None, weights: Sequence[Sequence[int]] | None = None) -> Model:
    """The queens solution whose squares have the greatest total weight."""
    if weights is not None and not is_grid(weights, n):
        raise InputError("weights must be n rows of n whole numbers, such as [[1,2],[3,4]]")
    n = len(weights) if weights else n or 8
    model = load("queens", n=n)
    q = model.columns

    def weight(row: int, col: int) -> int:
        return weights[row][col] if weights else (3 * row * row + 7 * col + 5 * row * col) % 19 + 1

    model.maximize(sum(weight(r, c) * (q[r] == c) for r in range(n) for c in range(n)))
    return model


def is_grid(weights: Sequence[Sequence[int]], n: int | None) -> bool:
    try:
        side = n or len(weights)
        whole = all(hasattr(weight, "__index__") for row in weights for weight in row)
        return whole and side > 0 and [len(row) for row in weights] == [side] * side
    except TypeError:
        return False
