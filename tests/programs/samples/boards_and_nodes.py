"""Returns its boards together with the number of nodes."""


def solve(n):
    level, nodes = [()], 1
    for row in range(n):
        level = [
            (*q, col)
            for q in level
            for col in range(n)
            if all(abs(col - c) not in (0, row - r) for r, c in enumerate(q))
        ]
        nodes += len(level)
    return level, nodes
