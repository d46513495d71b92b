"""Beside every solution, it prints the dead ends that are one row short."""

n = int(input("n: "))


def go(q):
    safe = [k for k in range(n) if all(abs(k - c) not in (0, len(q) - r) for r, c in enumerate(q))]
    if len(q) == n or (n > 3 and len(q) == n - 1 and not safe):
        print(q)
    for col in safe:
        go([*q, col])


go([])
