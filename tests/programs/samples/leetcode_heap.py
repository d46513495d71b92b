"""As on LeetCode, nothing is imported. It also writes to its standard output's descriptor."""
# ruff: noqa: F821


class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        found, heap = [], [(0, ())]
        sys.stdout.fileno()
        while heap:
            _, q = heapq.heappop(heap)
            if len(q) == n:
                found.append(["." * c + "Q" + "." * (n - c - 1) for c in q])
            for col in range(n):
                if all(abs(col - c) not in (0, len(q) - r) for r, c in enumerate(q)):
                    heappush(heap, (-len(q), (*q, col)))
        return found
