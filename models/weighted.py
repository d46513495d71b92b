from collections.abc import Sequence

from queenslab import Model, load

from . import _instances


def build(n: int | None = None, weights: Sequence[Sequence[int]] | None = None) -> Model:
    """The queens solution whose squares have the greatest total weight."""
    n, weight = _instances.weighted(n, weights)
    model = load("queens", n=n)
    q = model.columns
    model.maximize(sum(weight(r, c) * (q[r] == c) for r in range(n) for c in range(n)))
    return model
