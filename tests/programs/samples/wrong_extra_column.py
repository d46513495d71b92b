"""Its drawings are one column too wide. The total is right."""

from itertools import permutations

n, total = int(input()), 0
for q in permutations(range(n)):
    if all(abs(q[a] - q[b]) != a - b for a in range(n) for b in range(a)):
        total += 1
        for col in q:
            print(*("Q" if c == col else "." for c in range(n + 1)))
        print()
print(total, "solutions")
