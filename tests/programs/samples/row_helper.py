"""`solve` takes a row, not the size. Columns are printed from 1, and --- parts them."""

import sys

N = int(sys.argv[1]) if len(sys.argv) > 1 else 8
at = {}


def solve(k):
    for col in range(1, N + 1):
        if all(abs(col - at[r]) not in (0, k - r) for r in range(1, k)):
            at[k] = col
            if k == N:
                print(" ".join(str(at[r]) for r in range(1, N + 1)))
                print("---")
            else:
                solve(k + 1)


solve(1)
