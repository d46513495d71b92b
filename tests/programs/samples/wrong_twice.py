"""Adds mirror images to a search that already finds them."""

import sys
from itertools import permutations

n = int(sys.argv[1])
if n < 4:
    print("N must be at least 4")
    sys.exit(1)
for q in permutations(range(n)):
    if all(abs(q[a] - q[b]) != a - b for a in range(n) for b in range(a)):
        print(list(enumerate(q)))
        print([(row, n - 1 - col) for row, col in enumerate(q)])
