"""A generator of sets of squares, which refuses small boards."""


def arrangements(n):
    if n < 4:
        raise ValueError("the board is too small")
    stack = [frozenset()]
    while stack:
        squares = stack.pop()
        row = len(squares)
        if row == n:
            yield squares
        safe = [c for c in range(n) if all(abs(c - k) not in (0, row - r) for r, k in squares)]
        stack += [squares | {(row, col)} for col in safe]
