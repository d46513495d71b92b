"""Returns columns that count from 1."""


def solve(n, q=()):
    if len(q) == n:
        yield q
    for col in range(1, n + 1):
        if all(abs(col - c) not in (0, len(q) - r) for r, c in enumerate(q)):
            yield from solve(n, (*q, col))
