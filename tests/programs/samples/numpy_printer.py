"""Prints NumPy matrices of floats."""

import numpy as np

n = int(input())
partial = [[]]
for row in range(n):
    partial = [
        [*q, col]
        for q in partial
        for col in range(n)
        if all(abs(col - c) not in (0, row - r) for r, c in enumerate(q))
    ]
for q in partial:
    print(np.eye(n)[q])
