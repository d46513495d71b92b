"""More programs whose truth is known, marked as those of known.py are."""

# ruff: noqa: E501  (some of the strings are whole lines of a program)

from tests.replay.tracing.known import APPENDS, FIRST_BY_COLUMN, FROM_ONE, GRID, ZEROS, but, known
from tests.replay.tracing.samples import CLEAR, FITS, FREE

RIGHT = {
    "a matrix by column, first only": known("""
    def isSafe(board, row, col, N):
        for i in range(col):
            if board[row][i] == 1:
                return False
        for i, j in zip(range(row, -1, -1), range(col, -1, -1)):
            if board[i][j] == 1:
                return False
        for i, j in zip(range(row, N, 1), range(col, -1, -1)):
            if board[i][j] == 1:
                return False
        return True
    def util(board, col, N):
        if col >= N:
            return True
        for i in range(N):
            if isSafe(board, i, col, N):
                board[i][col] = 1  #: i, col, col + 1
                if util(board, col + 1, N):
                    return True
                board[i][col] = 0
        return False
    def solve(n):
        board = [[0] * n for _ in range(n)]
        if not util(board, 0, n):
            print("Solution does not exist")
            return
        for line in board:
            print(*line)
    """),
    "sets beside a board of letters": known("""
    def solve(n):
        cols, pos, neg, res = set(), set(), set(), []
        board = [["."] * n for _ in range(n)]
        def back(r):
            if r == n:
                res.append(["".join(x) for x in board])
                return
            for c in range(n):
                if c in cols or r + c in pos or r - c in neg:
                    continue
                cols.add(c); pos.add(r + c); neg.add(r - c)
                board[r][c] = "Q"  #: r, c
                back(r + 1)
                cols.remove(c); pos.remove(r + c); neg.remove(r - c)
                board[r][c] = "."
        back(0)
        return res
    """),
    "flags beside positions": known("""
    def solve(n):
        a, b, c, x = [1] * n, [1] * (2 * n), [1] * (2 * n), [0] * n
        out = []
        def attempt(i):
            for j in range(n):
                if a[j] and b[i + j] and c[i - j]:
                    x[i] = j  #: i, j
                    a[j] = b[i + j] = c[i - j] = 0
                    if i < n - 1:
                        attempt(i + 1)
                    else:
                        out.append(tuple(x))
                    a[j] = b[i + j] = c[i - j] = 1
        attempt(0)
        return out
    """),
    "bits beside a list": known("""
    def solve(n):
        full, cols = (1 << n) - 1, []
        def go(a, b, c):
            if a == full:
                yield list(cols)
            open_ = full & ~(a | b | c)
            while open_:
                bit = open_ & -open_
                open_ ^= bit
                cols.append(bit.bit_length() - 1)  #: len(cols), bit.bit_length() - 1
                yield from go(a | bit, (b | bit) << 1, (c | bit) >> 1)
                cols.pop()
        return go(0, 0, 0)
    """),
    "a list of bits": known(
        """
    def solve(n):
        full, rows = (1 << n) - 1, []
        def go(a, b, c):
            total, open_ = int(a == full), full & ~(a | b | c)
            while open_:
                bit = open_ & -open_
                open_ ^= bit
                rows.append(bit)  #: len(rows), bit.bit_length() - 1
                total += go(a | bit, (b | bit) << 1, (c | bit) >> 1)
                rows.pop()
            return total
        return go(0, 0, 0)
    """,
        n=3,
        is_drawn=False,
    ),
    "the newest first": known(
        """
    def solve(n, qs=()):
        if len(qs) == n:
            return 1
        total = 0
        for c in range(n):
            if all(c != q and abs(c - q) != d for d, q in enumerate(qs, 1)):
                total += solve(n, (c, *qs))  #: len(qs), c
        return total
    """,
        is_drawn=False,
    ),
    "middle columns first, by index": known(
        """
    def solve(n):
        order = sorted(range(n), key=lambda c: abs(2 * c - n))
        picks = []
        def go():
            row, total = len(picks), int(len(picks) == n)
            for k in range(n if row < n else 0):
                if fits([order[p] for p in picks], row, order[k]):
                    picks.append(k)  #: row, order[k]
                    total += go()
                    picks.pop()
            return total
        return go()
    """,
        FITS,
        n=5,
        is_drawn=False,
    ),
    "right to left": but(ZEROS, "in range(n):", "in range(n - 1, -1, -1):"),
    "domains": known(
        """
    def search(assignment, domains, n):
        if len(assignment) == n:
            return dict(assignment)
        var = min((v for v in domains if v not in assignment), key=lambda v: len(domains[v]))
        for value in domains[var]:
            assignment[var] = value  #: var, value, len(assignment) + 1
            left = {v: [x for x in d if v in assignment or (x != value and abs(x - value) != abs(v - var))] for v, d in domains.items()}
            if all(left.values()):
                result = search(assignment, left, n)
                if result:
                    return result
            del assignment[var]
    def solve(n):
        found = search({}, {v: list(range(n)) for v in range(n)}, n)
        return [found[v] for v in range(n)]
    """,
        n=8,
    ),
    "a flag ends it": known(
        """
    def solve(n):
        q, done = [-1] * n, []
        def go(r):
            if done:
                return
            if r == n:
                done.extend(q)
                return
            for c in range(n):
                if fits(q, r, c):
                    q[r] = c  #: r, c
                    go(r + 1)
        go(0)
        return done
    """,
        FITS,
    ),
    "debugging prints": but(
        APPENDS,
        "                dive()\n",
        "                print('trying', path)\n                dive()\n",
    ),
    "attack counts and a marker": known("""
    def solve(n):
        b = [[0] * n for _ in range(n)]
        def mark(r, c, d):
            for i in range(r + 1, n):
                for j in (c - i + r, c, c + i - r):
                    if 0 <= j < n:
                        b[i][j] += d
        def go(r):
            total = int(r == n)
            for c in range(n if r < n else 0):
                if b[r][c] == 0:
                    b[r][c] = -1  #: r, c
                    mark(r, c, 1)
                    total += go(r + 1)
                    mark(r, c, -1)
                    b[r][c] = 0
            return total
        return go(0)
    """),
    "numbered queens": but(
        GRID, "grid[row][col] = 1", "grid[row][col] = row + 1", "== mark", "!= 0"
    ),
    "a flat board": known(
        """
    def solve(n):
        cells = [0] * (n * n)
        def go(r):
            total = int(r == n)
            for c in range(n if r < n else 0):
                if free([divmod(k, n) for k, v in enumerate(cells) if v], r, c):
                    cells[r * n + c] = 1  #: r, c
                    total += go(r + 1)
                    cells[r * n + c] = 0
            return total
        return go(0)
    """,
        FREE,
        n=4,
        is_drawn=False,
    ),
    "each column's row, by row": known(
        """
    def solve(n):
        owner = [None] * n
        def go(row):
            total = int(row == n)
            for col in range(n):
                if owner[col] is None and free([(r, c) for c, r in enumerate(owner) if r is not None], row, col):
                    owner[col] = row  #: row, col
                    total += go(row + 1)
                    owner[col] = None
            return total
        return go(0)
    """,
        FREE,
    ),
    "a stack with the next column": known(
        """
    def solve(n):
        board, row, col, found = [0] * n, 0, 0, []
        while row >= 0:
            while col < n and not fits(board, row, col):
                col += 1
            if col < n:
                board[row] = col  #: row, col
                if row == n - 1:
                    found.append(board[:])
                    col += 1
                else:
                    row, col = row + 1, 0
            else:
                row -= 1
                col = board[row] + 1
        return found
    """,
        FITS,
    ),
    "the first row in the caller": but(
        ZEROS,
        "    return walk([0] * n, 0, n)",
        "    start, total = [0] * n, 0\n    for c in range(n):\n        start[0] = c  #: 0, c\n        total += walk(start, 1, n)\n    return total",
    ),
    "mirrored answers": but(
        APPENDS,
        "in range(n):",
        "in range(n if path else n // 2):",
        "return out",
        "return out + [[n - 1 - c for c in b] for b in out]",
    ),
    "sorted afterwards": but(APPENDS, "return out", "return sorted(out, reverse=True)"),
    "only those unlike by symmetry": but(
        APPENDS,
        "out.append(path[:])",
        "if path[::-1] not in out:\n                out.append(path[:])",
    ),
    "it searches twice": but(
        ZEROS,
        "    return walk([0] * n, 0, n)",
        "    walk([0] * n, 0, n)\n    return walk([0] * n, 0, n)",
    ),
    "a small board first": but(
        ZEROS,
        "    return walk([0] * n, 0, n)",
        "    assert walk([0] * 4, 0, 4) == 2\n    return walk([0] * n, 0, n)",
        is_drawn=False,
    ),
    "rows counted down": known("""
    def solve(n):
        at = {}
        def go(k):
            if k == 0:
                return 1
            total = 0
            for c in range(1, n + 1):
                if all(at[j] != c and abs(at[j] - c) != j - k for j in range(k + 1, n + 1)):
                    at[k] = c  #: k - 1, c - 1, n - k + 1
                    total += go(k - 1)
            return total
        return go(n)
    """),
    "take it or leave it": known(
        """
    def solve(n):
        placed = []
        def go(k):
            if len(placed) == n:
                return 1
            if k == n * n:
                return 0
            total = 0
            r, c = divmod(k, n)
            if all(a != r for a, _ in placed) and free(placed, r, c):
                placed.append((r, c))  #: r, c, len(placed) + 1
                total += go(k + 1)
                placed.pop()
            return total + go(k + 1)
        return go(0)
    """,
        FREE,
        n=4,
    ),
    "a dataclass": known(
        """
    from dataclasses import dataclass, field
    @dataclass
    class Board:
        size: int
        queens: list = field(default_factory=list)
        def extended(self, column):
            return Board(self.size, self.queens + [column])
    def count(board):
        if len(board.queens) == board.size:
            return 1
        total = 0
        for column in range(board.size):
            if fits(board.queens, len(board.queens), column):
                child = board.extended(column)  #: len(board.queens), column
                total += count(child)
        return total
    def solve(n):
        return count(Board(n))
    """,
        FITS,
    ),
    "a bordered grid": known(
        """
    def solve(n):
        g = [["#"] * (n + 2)] + [["#"] + ["."] * n + ["#"] for _ in range(n)] + [["#"] * (n + 2)]
        def go(r):
            total = int(r > n)
            for c in range(1, n + 1 if r <= n else 0):
                if clear(g, r, c, "Q"):
                    g[r][c] = "Q"  #: r - 1, c - 1
                    total += go(r + 1)
                    g[r][c] = "."
            return total
        return go(1)
    """,
        CLEAR,
    ),
    "it keeps a log of visits": but(
        ZEROS,
        "    ways = 0\n",
        "    ways = 0\n    log.append((row, at[0]))\n",
        "def walk",
        "log = []\ndef walk",
    ),
    "the safe columns listed first": but(
        ZEROS,
        "for col in range(n):\n        if fits(at, row, col):",
        "for col in [c for c in range(n) if fits(at, row, c)]:\n        if True:",
    ),
    "two tests in a row": but(
        APPENDS,
        "            if fits(",
        "            if col in path:\n                continue\n            if fits(",
    ),
    "shuffled, first only": but(
        FIRST_BY_COLUMN,
        "for y in range(n):\n            if fits",
        "for y in [3, 7, 1, 5, 0, 4, 2, 6]:\n            if fits",
        n=8,
    ),
}
WRONG = {
    "the test is inverted": but(
        ZEROS,
        "if fits(at",
        "if row == 0 or not fits(at",
        "  #!",
        "",
        "#: row, col",
        "#: row, col #!",
        n=4,
        slip="first breaks a rule at line LINE: a4 and a3 break “columns”",
    ),
    "it returns True inside the loop": but(
        ZEROS,
        "    return True",
        "        return True\n    return True",
        "  #!",
        "",
        "#: row, col",
        "#: row, col #!",
        n=5,
        slip="first breaks a rule at line LINE",
    ),
    "it looks at old entries": but(
        ZEROS,
        "if fits(at",
        "if col not in at and fits(at",
        "[0] * n",
        "[-1] * n",
        slip="which no rule forbids",
    ),
    "it pops outside the loop": but(
        APPENDS, "                path.pop()\n", "        if path:\n            path.pop()\n"
    ),
    "it pops from the front": but(APPENDS, "path.pop()", "path.pop(0)"),
    "it pops outside the if": but(
        APPENDS, "                path.pop()", "            path.pop()", is_drawn=False
    ),
    "a skipped row": but(
        ZEROS,
        "row + 1, n)",
        "row + 2, n)",
        "#: row, col",
        "#: row, col, row // 2 + 1",
        slip="that has an empty row",
    ),
    "the same row again": but(
        APPENDS,
        "fits(path, len(path), col)",
        "fits(path, max(len(path) - 1, 0), col)",
        "  #!",
        "",
        "#: len(path), col",
        "#: len(path), col #!",
        n=4,
        slip="first breaks a rule at line LINE",
    ),
    "a break for a continue": but(
        ZEROS,
        "        if fits(at, row, col):",
        "        if not fits(at, row, col):\n            break\n        else:",
        slip="skips a solution",
    ),
    "equals for assign": but(
        GRID,
        "grid[row][col] = 0",
        "grid[row][col] == 0",
        slip="returns from line LINE and leaves its piece on d2",
    ),
    "it clears the wrong square": but(
        GRID,
        "grid[row][col] = 0",
        "grid[col][row] = 0",
        slip="returns from line LINE and leaves its piece on d2",
    ),
    "from 1, a column short": but(
        FROM_ONE, "range(1, n + 1):", "range(1, n):", slip="skips a solution"
    ),
    "counted twice": but(ZEROS, "return 1", "return 2"),
    "by column, one diagonal": but(
        FIRST_BY_COLUMN,
        "abs(queens[r] - col)",
        "col - queens[r]",
        "x + 1\n",
        "x + 1 #!\n",
        n=8,
        slip="first breaks a rule at line LINE: b6 and c7 break “rising diagonals”",
    ),
    "no result passed up": but(
        FIRST_BY_COLUMN, "if go(x + 1):\n                    return True", "go(x + 1)"
    ),
    "it goes a row too far": but(
        APPENDS,
        "len(path) == n",
        "len(path) > n",
        slip="reaches a solution, and does not report it",
    ),
}
