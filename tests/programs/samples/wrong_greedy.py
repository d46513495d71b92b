"""Meant to find one solution, but it never goes back, and so says that there is none."""

n, q = int(input("Size: ")), []
for row in range(n):
    q += [k for k in range(n) if all(abs(k - c) not in (0, row - r) for r, c in enumerate(q))][:1]
print(q if len(q) == n else "No solution found")
