"""Asks for the size, and draws each board in a frame, with a total and a time."""

import time


def draw(queens):
    print("+---" * size + "+")
    for col in queens:
        print("".join("| Q " if c == col else "|   " for c in range(size)) + "|")
        print("+---" * size + "+")


def extend(queens):
    if len(queens) == size:
        found.append(queens)
        print(f"Solution {len(found)}:")
        draw(queens)
    for col in range(size):
        if all(abs(col - c) not in (0, len(queens) - r) for r, c in enumerate(queens)):
            extend([*queens, col])


size, found, start = int(input("How many queens (1-12)? ")), [], time.time()
extend([])
print(f"Found {len(found)} solutions" if found else "No solution exists")
print(f"Time: {time.time() - start:.4f} s")
input("Press Enter to leave")
