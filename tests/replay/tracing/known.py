"""Small programs whose truth is known, to count the false statements that a replay makes.

A line that places a queen ends in `#: row, col`, counted from 0 on the board as its author sees
it. A third number says how many queens there are then, if that is not `row + 1`.
"""

from typing import NamedTuple

from tests.replay.tracing.samples import CLEAR, FITS, FREE, changed, program


class Known(NamedTuple):
    source: str
    slip: str | None = None  # what a remark may say. LINE is the line that ends in `#!`.
    n: int = 6
    is_drawn: bool = True


def known(text, helper="", **truth):
    return Known(program(text, helper), **truth)


def but(original, *edits, **truth):
    source = original.source
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        source = changed(source, old, new)
    return Known(source, **truth)


ZEROS = known(
    """
    def walk(at, row, n):
        if row == n:
            return 1  #!
        ways = 0
        for col in range(n):
            if fits(at, row, col):
                at[row] = col  #: row, col
                ways += walk(at, row + 1, n)
        return ways

    def solve(n):
        return walk([0] * n, 0, n)
    """,
    FITS,
)
APPENDS = known(
    """
    def solve(n):
        path, out = [], []

        def dive():
            if len(path) == n:
                out.append(path[:])
                return
            for col in range(n):  #!
                if fits(path, len(path), col):
                    path.append(col)  #: len(path), col
                    dive()
                    path.pop()

        dive()
        return out
    """,
    FITS,
)
FIRST_BY_COLUMN = known(
    """
    def solve(n):
        held = {}

        def go(x):
            if x == n:
                return True
            for y in range(n):
                if fits(held, x, y):
                    held[x] = y  #: y, x, x + 1
                    if go(x + 1):
                        return True
                    del held[x]
            return False

        go(0)
        for y in range(n):
            print(*("Q" if held[x] == y else "." for x in range(n)))
    """,
    FITS,
    n=8,
)
GRID = known(
    """
    def solve(n):
        grid = [[0] * n for _ in range(n)]

        def go(row):
            if row == n:
                return 1
            total = 0
            for col in range(n):
                if clear(grid, row, col):
                    grid[row][col] = 1  #: row, col
                    total += go(row + 1)
                    grid[row][col] = 0
            return total  #!

        return go(0)
    """,
    CLEAR,
)
INDICES = known(
    """
    def solve(n):
        choices, taken = [], set()

        def go(left):
            row, total = n - len(left), int(not left)
            for k in range(len(left)):
                if free(taken, row, left[k]):
                    choices.append(k)
                    taken.add(complex(row, left[k]))
                    total += go(left[:k] + left[k + 1 :])
                    taken.remove(complex(row, left[k]))
                    choices.pop()
            return total

        return go(tuple(range(n)))

    def free(taken, row, col):
        return all(abs(z.real - row) != abs(z.imag - col) for z in taken)
    """,
    is_drawn=False,
)
WHOLE_BOARDS = known(
    """
    def valid(line):
        rising = {row + col for row, col in enumerate(line)}
        falling = {row - col for row, col in enumerate(line)}
        return len(rising) == len(falling) == len(line)

    def solve(n, line=()):
        if len(line) == n:
            if valid(line):
                return 1  #!
            return 0
        total = 0
        for col in range(n):
            if col not in line:
                total += solve(n, (*line, col))  #: len(line), col
        return total
    """,
    n=5,
)
FROM_ONE = known(
    """
    def solve(n):
        x = [0] * 30

        def put(k):
            for i in range(1, n + 1):
                if all(x[j] != i and abs(x[j] - i) != k - j for j in range(1, k)):
                    x[k] = i  #: k - 1, i - 1
                    if k == n:
                        print(*x[1 : n + 1])
                    else:
                        put(k + 1)

        put(1)
    """
)

RIGHT = {
    "zeros that are never erased": ZEROS,
    "zeros, with no solution": ZEROS._replace(n=3),
    "zeros, on one line": but(
        ZEROS,
        "col):\n            at[row] = col  #: row, col\n            ways",
        "col): at[row] = col; ways",
        "1, n)\n",
        "1, n)  #: (row, col) if fits(at, row, col) else None\n",
    ),
    "zeros, set by a helper": but(
        ZEROS,
        "at[row] = col",
        "put(at, row, col)",
        "def solve",
        "def put(b, i, j):\n    b[i] = j\ndef solve",
    ),
    "zeros, in a copy": but(
        ZEROS,
        "at[row] = col",
        "copy = at[:]\n            copy[row] = col",
        "walk(at, row + 1",
        "walk(copy, row + 1",
    ),
    "zeros, rebuilt by slices": but(
        ZEROS,
        "at[row] = col",
        "longer = at[:row] + [col] + at[row + 1 :]",
        "walk(at, row + 1",
        "walk(longer, row + 1",
        is_drawn=False,
    ),
    "zeros, appended one by one": but(
        ZEROS,
        "    return walk([0] * n,",
        "    at = []\n    for _ in range(n):\n        at.append(0)\n    return walk(at,",
    ),
    "a copy, named before the call": known(
        """
        def solve(n, board=()):
            if len(board) == n:
                return [board]
            found = []
            for col in range(n):
                if fits(board, len(board), col):
                    longer = board + (col,)  #: len(board), col
                    below = solve(n, longer)
                    found += below
            return found
        """,
        FITS,
    ),
    "the entry as the loop's variable": known(
        """
        def solve(n):
            a = [0] * n

            def go(i):
                total = int(i == n)
                for a[i] in range(n if i < n else 0):  #: i, a[i]
                    if fits(a, i, a[i]):
                        total += go(i + 1)
                return total

            return go(0)
        """,
        FITS,
    ),
    "a dictionary by column, printed": FIRST_BY_COLUMN,
    "a grid by column, printed": known(
        """
        def solve(n):
            cells = [[0] * n for _ in range(n)]

            def go(a):
                for b in range(n):
                    if clear(cells, a, b):
                        cells[a][b] = 1  #: b, a, a + 1
                        if a == n - 1:
                            for line in zip(*cells):
                                print(*line)
                            print()
                        else:
                            go(a + 1)
                        cells[a][b] = 0

            go(0)
        """,
        CLEAR,
    ),
    "a grid by column, counted": but(
        GRID,
        "grid[row][col] = 1",
        "grid[col][row] = 1",
        "grid[row][col] = 0",
        "grid[col][row] = 0",
        "if clear(grid, row, col)",
        "if clear(grid, col, row)",
    ),
    "pairs with the column first": known(
        """
        def solve(n, placed=()):
            row, total = len(placed), int(len(placed) == n)
            for col in range(n if row < n else 0):
                if free([pair[::-1] for pair in placed], row, col):
                    total += solve(n, (*placed, (col, row)))  #: row, col
            return total
        """,
        FREE,
    ),
    "printed upside down": but(
        FIRST_BY_COLUMN,
        "for y in range(n):\n        print",
        "for y in reversed(range(n)):\n        print",
        "#: y, x,",
        "#: n - 1 - y, x,",
        n=8,
        is_drawn=False,
    ),
    "indices into the free columns": INDICES,
    "indices, on a small board": INDICES._replace(n=3),
    "from 1, in a long list": FROM_ONE,
    "columns from 1, rows from 0": but(
        APPENDS,
        "in range(n):",
        "in range(1, n + 1):",
        "#: len(path), col",
        "#: len(path), col - 1",
    ),
    "a loop that counts up from 1": known(
        """
        def solve(n):
            x, k, total = [0] * (n + 1), 1, 0
            while k > 0:
                x[k] += 1  #: k - 1, x[k]
                if x[k] > n:
                    x[k] = 0
                    k -= 1
                elif all(x[j] != x[k] and abs(x[j] - x[k]) != k - j for j in range(1, k)):
                    if k == n:
                        total += 1
                    else:
                        k += 1
            return total
        """
    ),
    "whole boards, tested at the end": WHOLE_BOARDS,
    "half the board, doubled": but(
        ZEROS,
        "in range(n):",
        "in range(n if row else n // 2):",
        "return walk([0]",
        "return 2 * walk([0]",
    ),
    "the last queen is never stored": but(
        ZEROS,
        "            at[row] = col",
        "            if row == n - 1:\n                ways += 1\n                continue\n"
        "            at[row] = col",
    ),
    "only the first is given": but(APPENDS, "return out", "return out[0]"),
    "the row with fewest squares first": known(
        """
        def solve(n):
            state = {"at": {}, "count": 0}

            def go():
                at = state["at"]
                rows = {r: [c for c in range(n) if free(at.items(), r, c)] for r in range(n)}
                row = min(set(rows) - set(at), key=lambda r: (len(rows[r]), r), default=None)
                state["count"] += row is None
                for col in rows.get(row, ()):
                    state["at"][row] = col  #: row, col, len(at) + 1
                    go()
                    del state["at"][row]

            go()
            return state["count"]
        """,
        FREE,
    ),
    "it looks ahead, and refuses safe squares": but(
        APPENDS,
        "len(path), col):",
        "len(path), col) and not (len(path) < n - 1 and stuck(path + [col], n)):",
        "def solve",
        "def stuck(q, n):\n    return not any(fits(q, len(q), c) for c in range(n))\ndef solve",
    ),
    "it leaves by an exception": but(
        APPENDS,
        "out.append(path[:])",
        "raise StopIteration",
        "    dive()\n    return out",
        "    try:\n        dive()\n    except StopIteration:\n        return path",
    ),
    "diagonals in lists, and no board": known(
        """
        def solve(n, used=0, sums=(), gaps=()):
            row = len(sums)
            total = int(row == n)
            for col in range(n):
                if not (used >> col & 1 or row + col in sums or row - col + n in gaps):
                    total += solve(n, used | 1 << col, (*sums, row + col), (*gaps, row - col + n))
            return total
        """,
        n=4,
        is_drawn=False,
    ),
}

WRONG = {
    "it stops a row early": but(
        ZEROS,
        "row == n:",
        "row == n - 1:",
        slip="counts a board at line LINE that has an empty row",
    ),
    "it stops a row early, from 1": but(
        FROM_ONE,
        "k == n:",
        "k == n - 1:",
        "print(*x[1 : n + 1])",
        "x[0] += 1  #!",
        "    put(1)",
        "    put(1)\n    return x[0]",
        slip="counts a board at line LINE that has an empty row",
    ),
    "it stops a row early, with no line for it": but(
        ZEROS,
        "    if row == n:\n        return 1  #!\n    ways = 0\n    for col in range(n):",
        "    ways = int(row == n - 1)\n    for col in range(0 if ways else n):",
        slip="counts a board that has an empty row",
    ),
    "it starts a row late": but(
        ZEROS,
        "n, 0, n)",
        "n, 1, n)",
        "#: row, col",
        "#: row, col, row",
        slip="rejects a5 at line 4, which no rule forbids",
    ),
    "it starts a column late": but(
        APPENDS,
        "in range(n):",
        "in range(1, n):",
        slip="skips a solution: after b6, d5 and f4 it never places a piece on a3",
    ),
    "it ends a column early": but(
        ZEROS,
        "in range(n):",
        "in range(n - 1):",
        slip="skips a solution: after b6 and d5 it never places a piece on f4",
    ),
    "it returns at the first safe square": but(
        ZEROS, "ways += walk", "return walk", slip="skips a solution: at first it never places"
    ),
    "it never pops": but(
        APPENDS,
        "                path.pop()\n",
        "",
        slip="returns from line LINE and leaves its piece on d2",
    ),
    "it never pops, and counts its rows": but(
        ZEROS,
        "at[row] = col  #: row, col",
        "at.append(col)  #: len(at), col",
        "[0] * n",
        "[]",
        "  #!",
        "",
        "return ways",
        "return ways  #!",
        slip="returns from line LINE and leaves its piece on d2",
    ),
    "it never clears the grid": but(
        GRID,
        "                grid[row][col] = 0\n",
        "",
        slip="returns from line LINE and leaves its piece on d2",
    ),
    "it forgets to copy": but(APPENDS, "path[:]", "path"),
    "it forgets to add": but(
        ZEROS, "ways += walk", "walk", slip="reaches a solution, and does not report it"
    ),
    "one diagonal": but(
        ZEROS,
        "abs(queens[r] - col)",
        "queens[r] - col",
        "  #!",
        "",
        "#: row, col",
        "#: row, col #!",
        slip="first breaks a rule at line LINE: a6 and b5 break “falling diagonals”",
    ),
    "one diagonal, and indices": but(
        INDICES,
        "abs(z.real - row) != abs(z.imag - col)",
        "z.real - row != z.imag - col",
        is_drawn=False,
    ),
    "whole boards, with one diagonal": but(
        WHOLE_BOARDS,
        "len(rising) == ",
        "",
        slip="counts a board at line LINE: e4 and d3 break “rising diagonals”",
        n=5,
    ),
    "a crash, from 1": but(FROM_ONE, "[0] * 30", "[0] * n"),
}
