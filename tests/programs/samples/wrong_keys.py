"""Its dictionaries' rows are 7, 107, 207 and so on."""

from itertools import permutations


def solve(n):
    return [
        {100 * row + 7: col for row, col in enumerate(q)}
        for q in permutations(range(n))
        if all(abs(q[a] - q[b]) != a - b for a in range(n) for b in range(a))
    ]
