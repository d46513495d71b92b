"""Prints the count for one size, which nothing in its output names."""

from itertools import permutations

rows = range(7)
print(
    sum(
        len({q[r] + r for r in rows}) == len({q[r] - r for r in rows}) == len(rows)
        for q in permutations(rows)
    )
)
