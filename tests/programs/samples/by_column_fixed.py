"""Fills a 0/1 matrix of a fixed size column by column, and stops at the first board."""

N = 7


def free(board, row, col):
    return not any(
        board[r][c] for r in range(N) for c in range(col) if abs(r - row) in (0, col - c)
    )


def solve(board, col=0):
    if col == N:
        return True
    for row in range(N):
        if free(board, row, col):
            board[row][col] = 1
            if solve(board, col + 1):
                return True
            board[row][col] = 0
    return False


if __name__ == "__main__":
    grid = [[0] * N for _ in range(N)]
    if solve(grid):
        for line in grid:
            print(*line)
