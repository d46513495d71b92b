"""The function prints its boards, in colour, and returns nothing."""


def n_queens(n, rows=()):
    if len(rows) == n:
        for col in rows:
            print(*("\033[31m♛\033[0m" if c == col else "·" for c in range(n)))
        print("=" * 20)
    for col in range(n):
        if all(abs(col - c) not in (0, len(rows) - r) for r, c in enumerate(rows)):
            n_queens(n, (*rows, col))
