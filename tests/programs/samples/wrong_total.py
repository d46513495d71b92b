"""Its boards are right, but its counter starts at 1."""

from itertools import permutations

n, total = int(input()), 1
for q in permutations(range(n)):
    if all(abs(q[a] - q[b]) != a - b for a in range(n) for b in range(a)):
        total += 1
        print("\n".join("." * col + "Q" + "." * (n - col - 1) for col in q), end="\n\n")
print("Total solutions:", total)
