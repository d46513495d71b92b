"""The classic eight-queens program: a board of 0s and 1s, three scans, and one recursion.

It is the baseline that everything else is measured against, so it is not optimised.
"""

from collections.abc import Callable

Matrix = list[list[int]]  # board[row][col] is 1 where a queen stands


def is_safe(board: Matrix, row: int, col: int) -> bool:
    """Rows are filled from the top, so an attacker can only be above."""
    r, c = row - 1, col - 1
    while r >= 0 and c >= 0:  # up and to the left
        if board[r][c] == 1:
            return False
        r, c = r - 1, c - 1

    r = row - 1
    while r >= 0:  # straight up
        if board[r][col] == 1:
            return False
        r = r - 1

    r, c = row - 1, col + 1
    while r >= 0 and c < len(board):  # up and to the right
        if board[r][c] == 1:
            return False
        r, c = r - 1, c + 1

    return True


def place_queens(
    board: Matrix,
    row: int,
    safe: Callable[[Matrix, int, int], bool],
    visit: Callable[[], None],
    show: Callable[[Matrix], None],
) -> None:
    """Fill the rows from `row` down in every way that `safe` allows, and `show` each."""
    visit()
    if row == len(board):
        show(board)
        return
    for col in range(len(board[row])):
        if safe(board, row, col):
            board[row][col] = 1  # place
            place_queens(board, row + 1, safe, visit, show)  # recurse
            board[row][col] = 0  # take back
