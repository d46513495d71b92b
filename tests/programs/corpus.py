"""Small programs in many styles, right and wrong, each with the truth about it."""
# ruff: noqa: E501

from textwrap import dedent
from typing import NamedTuple

PASSED, FAILED, UNREAD = "passed", "failed", "could not be run or read"


class Sample(NamedTuple):
    source: str
    is_right: bool  # for the task that `options` set
    outcome: str  # what grade makes of it
    options: str = ""
    cause: str = ""  # words of a likely cause that is true of it; with none, it must get none
    offer: str = ""
    only_size: int | None = None


CORPUS = {}


def right(name, source, outcome=PASSED, **truth):
    CORPUS[name] = Sample(source, True, outcome, **truth)


def wrong(name, source, outcome=FAILED, **truth):
    CORPUS[name] = Sample(source, False, outcome, **truth)


SAFE = "all(abs(col - c) not in (0, len(q) - r) for r, c in enumerate(q))"
ONE_DIAGONAL = "all(col - c not in (0, len(q) - r) for r, c in enumerate(q))"
ASK = 'n = int(input("Size: "))'


def search(found="pass", *, start=ASK, entering="pass", safe=SAFE, columns="n", end=""):
    """A script that backtracks. It runs `found` at each solution `q`, which is the k-th."""
    return f"""\
{dedent(start)}
k = nodes = 0
def draw(q):
    for col in q:
        print(*("Q" if c == col else "." for c in range(n)))
def go(q):
    global k, nodes
    nodes += 1
    {entering}
    if len(q) == n:
        k += 1
        {found}
        return
    for col in range({columns}):
        if {safe}:
            go([*q, col])
go([])
{dedent(end)}
"""


def boards(rest, safe=SAFE):
    """A file that has the generator `extend(n, ())`, and then the rest."""
    return f"""\
def extend(n, q):
    if len(q) == n:
        yield list(q)
    for col in range(n):
        if len(q) < n and {safe}:
            yield from extend(n, (*q, col))
{dedent(rest)}
"""


def in_c(found, end="", start='scanf("%d", &n);', clash="abs(q[r] - q[row]) == row - r"):
    return f"""\
#include <stdio.h>
#include <stdlib.h>
int n, k, q[20];
void go(int row) {{
    if (row == n) {{ k++; {found} return; }}
    for (q[row] = 0; q[row] < n; q[row]++) {{
        int r = 0;
        while (r < row && q[r] != q[row] && !({clash})) r++;
        if (r == row) go(row + 1);
    }}
}}
int main(int argc, char **argv) {{ {start} go(0); {end} return 0; }}
"""


def in_javascript(end, test="Math.abs(c - col) !== q.length - r"):
    return f"""\
const n = Number(process.argv[2]), all = [];
(function go(q) {{
  if (q.length === n) return all.push(q);
  for (let col = 0; col < n; col++) if (q.every((c, r) => c !== col && {test})) go([...q, col]);
}})([]);
{end}
"""


# Traces and chatter

right("trace.py", search('print("Solution:", q)', entering='print("trying", q)'), UNREAD)
right("bare_trace.py", search(entering="print(q)", end='print(k, "solutions")'), UNREAD)
right(
    "padded_trace.py",
    search('print("found", q)', entering='print("at", q + [-1] * (n - len(q)))'),
    UNREAD,
)
right("chatter.py", search("draw(q); print()", entering='print(f"depth {len(q)}, call {nodes}")'))
wrong(
    "chatter_one_diagonal.py",
    search("print(q)", entering='print("thinking...")', safe=ONE_DIAGONAL),
    cause="diagonals' is forgotten",
)
right(
    "animation.py",
    search(
        'print("Solved!"); draw(q)',
        entering='print("Step", nodes); draw(q + [-1] * (n - len(q)))',
    ),
    UNREAD,
)
right(
    "candidates.py",
    """\
from itertools import permutations
n = int(input())
for q in permutations(range(n)):
    good = all(abs(q[a] - q[b]) != a - b for a in range(n) for b in range(a))
    print(q, "accepted" if good else "rejected")
""",
    UNREAD,
)
right(
    "start_and_finish.py",
    boards("""
        n = int(input())
        print("Initial state:", list(range(n)))
        print("Final state:", next(extend(n, ()), "no solution"))
    """),
    UNREAD,
    options="--first",
)

# Odd ways of printing

right("letters.py", search('print(*("abcdefgh"[c] for c in q))'), UNREAD)
right("masks.py", search("print(*(1 << c for c in q))"), UNREAD)
right("cell_numbers.py", search("print([r * n + c for r, c in enumerate(q)])"), UNREAD)
right("numbered_lines.py", search("print(k, *q)"), UNREAD)
right("one_a_line.py", search('print(*(f"next column is {c}" for c in q), sep="\\n")'), UNREAD)
right(
    "words_and_nodes.py",
    search(
        'print(*("ant bee cat dog eel fox gnu hen".split()[c] for c in q))',
        end='print("Explored", nodes, "positions")',
    ),
    UNREAD,
)
right(
    "first_drawn_rest_short.py",
    search('draw(q) if k == 1 else print("/".join(f"{r}>{c}" for r, c in enumerate(q)))'),
    UNREAD,
    offer="--first",
)

# Totals and prompts

right(
    "total_first.py",
    boards(
        "found = list(extend(int(input()), ()))\nprint(len(found))\nfor q in found[:2]: print(*q)"
    ),
)
right("five_shown.py", search("k <= 5 and print(q)", end='print(f"There are {k} ways in all")'))
right("only_small_shown.py", search("n < 6 and print(q)", end='print("Total:", k)'))
right("bare_nodes.py", search("print(q)", end="print(nodes)"))
wrong(
    "examples_wrong_total.py",
    search("k < 3 and print(q)", end='print("Total:", k + (n > 4))'),
    cause="count is wrong",
)
wrong(
    "last_dropped.py",
    boards("for q in list(extend(int(input()), ()))[:-1]: print(q)"),
    cause="It skips solutions",
)
right(
    "press_enter.py",
    search('print(q); input("Enter for more")'),
    UNREAD,
    cause="waits for input",
    offer="--first",
)
right(
    "menu.py",
    search("print(q)", start='mode = input("1) all 2) one: ")\n' + ASK),
    UNREAD,
    cause="waits for input",
)

# Fixed sizes

right("six.py", search("draw(q); print()", start="n = 6"), only_size=6)
wrong(
    "six_short.py",
    search("print(q)", start="n = 6", columns="n - 2 * (not q)"),
    cause="It skips",
    only_size=6,
)
right(
    "big_buffer.py",
    search("for r in range(10): print(*(int(r < n and q[r] == c) for c in range(10)))"),
    UNREAD,
)
right("five_counted.py", search(start="n = 5", end="print(k)"), options="-n 5", only_size=5)
wrong(
    "crashes_on_its_argument.py",
    search("print(q)", start="import sys\nn = sys.argv[1] if sys.argv[1:] else 6"),
    UNREAD,
)

# Functions

right(
    "cell_numbers_returned.py",
    boards("def solve(n): return [[r * n + c for r, c in enumerate(q)] for q in extend(n, ())]"),
    UNREAD,
    cause="not in a known form",
)
right(
    "unused_slot.py",
    boards("def solve(n): return [[0, *(c + 1 for c in q)] for q in extend(n, ())]"),
    UNREAD,
    cause="not in a known form",
)
right(
    "returns_its_nodes.py",
    boards("""
        def queens(n):
            for q in extend(n, ()):
                print(q)
            return n * n + 7
    """),
    UNREAD,
)
right(
    "helper_of_n.py",
    boards("""
        def diagonal_board(n):
            return list(range(n))
        class Puzzle:
            def __init__(self, n):
                self.n = n
            def answers(self):
                return list(extend(self.n, ()))
    """),
    UNREAD,
    offer="helper_of_n.py:Puzzle.answers",
)
wrong(
    "empty_with_chatter.py",
    'def solve(n):\n    print("starting")\n    return []',
    cause="It finds nothing",
)
wrong(
    "two_wrong_functions.py",
    boards("def fast(n): return list(extend(n, ()))\ndef slow(n): return []", ONE_DIAGONAL),
    UNREAD,
)
wrong(
    "from_one_and_wrong.py",
    boards("def solve(n): return [[c + 1 for c in q] for q in extend(n, ())]", ONE_DIAGONAL),
    cause="counts from 1",
)

# Other languages

ROW_IN_C = 'for (int r = 0; r < n; r++) printf("%d ", q[r] + 1); puts("");'
right(
    "no_arguments.c",
    in_c(ROW_IN_C, start='if (argc > 1) return puts("usage: queens"), 2; scanf("%d", &n);'),
)
right("three_then_total.c", in_c(f"if (k <= 3) {{ {ROW_IN_C} }}", 'printf("%d\\n", k);'))
wrong(
    "count_one_diagonal.c",
    in_c(
        "",
        'printf("%d\\n", k);',
        start='printf("Enter n: "); scanf("%d", &n);',
        clash="q[r] - q[row] == row - r",
    ),
    cause="without the check",
)
right("table.js", in_javascript("console.table(all);"))
wrong(
    "first_only.js",
    in_javascript('console.log(all[0] ?? "no solution");'),
    cause="first solution",
    offer="--first",
)

# More ways to mislead

right("elapsed.py", search("draw(q); print()", end="print(k)\nprint(3)  # milliseconds"))
right(
    "only_nodes_and_picture.py",
    search(
        'print("".join("🐝" if c == q[0] else "🌼" for c in range(n)))',
        end='print("Backtracks:", nodes)',
    ),
    UNREAD,
)
right(
    "unique_and_all.py",
    search(end='print(f"{k} solutions, {(k + 7) // 8} of them unique")'),
    UNREAD,
)
right(
    "tried_count.py",
    search('print("-".join("ABCDEFGH"[c] for c in q))', end='print("Boards counted:", nodes)'),
    UNREAD,
)
right(
    "summary_again.py",
    boards("""
    found = list(extend(int(input()), ()))
    for q in found:
        print("Found", q)
    print("All of them:", found)
"""),
    UNREAD,
)
right(
    "first_again.py",
    search(
        "print(q); kept.append(q)",
        start=ASK + "\nkept = []",
        end="kept and print(kept[0], 'was the first')",
    ),
    UNREAD,
)
right(
    "to_stderr.py",
    search(
        "print(q, file=sys.stderr)",
        start="import sys\n" + ASK,
        end='print("done" if k else "no solution")',
    ),
    UNREAD,
)
right(
    "to_a_file.py",
    search("pass", end='print("The solutions are in out.txt" if k else "No solutions")'),
    UNREAD,
)
right(
    "every_size_up_to.py",
    boards("""
    for size in range(1, int(input()) + 1):
        print(size, len(list(extend(size, ()))))
"""),
    UNREAD,
)
right(
    "demo_then_answer.py",
    boards("""
    print("An example of the format:")
    print([1, 3, 0, 2])
    print("The solutions:")
    for q in extend(int(input()), ()):
        print(q)
"""),
    UNREAD,
)
right(
    "test_cases.py",
    boards("""
    import sys
    cases, *sizes = map(int, sys.stdin.read().split())
    for n in sizes:
        print(len(list(extend(n, ()))))
    print("Cases read:", len(sizes))
"""),
    UNREAD,
)
right(
    "side_by_side.py",
    boards("""
    n = int(input())
    found = list(extend(n, ()))
    for at in range(0, len(found), 2):
        for row in range(n):
            print("    ".join("." * q[row] + "Q" + "." * (n - q[row] - 1) for q in found[at : at + 2]))
        print()
"""),
    UNREAD,
)
right("all_on_a_line.py", search('print(*q, end=" | ")'), UNREAD)
right(
    "attack_marks.py",
    search(
        '[print(*("Q" if c == col else "x" if (r + c) % 2 else "o" for c in range(n))) for r, col in enumerate(q)]; print()'
    ),
    UNREAD,
)
right(
    "queen_numbers.py",
    search(
        "[print(*(r + 1 if c == col else 0 for c in range(n))) for r, col in enumerate(q)]; print()"
    ),
    UNREAD,
)
right(
    "zero_is_queen.py",
    search("[print(*(int(c != col) for c in range(n))) for col in q]; print()"),
    UNREAD,
)
right("dotted_progress.py", search("print(q)", entering='nodes % 7 or print(".", end="")'))
right(
    "bordered.py",
    search(
        'print("#" * (n + 2)); [print("#" + " " * c + "Q" + " " * (n - c - 1) + "#") for c in q]; print("#" * (n + 2))'
    ),
    UNREAD,
)
right(
    "yes_then_board.py",
    boards("""
    q = next(extend(int(input()), ()), None)
    print("YES" if q else "NO")
    if q:
        print(*(c + 1 for c in q))
"""),
    options="--first",
)
right(
    "leftover_board.py",
    boards("""
    n = int(input())
    q = next(extend(n, ()), None)
    print("Solution does not exist" if q is None else "Solution exists")
    print(q or [0] * n)
"""),
    UNREAD,
    offer="-n 4-6",
    options="--first",
)
right(
    "generations.py",
    boards("""
    n = int(input())
    for generation in range(3):
        print([(r * generation) % n for r in range(n)], "fitness", generation)
    print(next(extend(n, ()), "not found"), "fitness", 9)
"""),
    UNREAD,
    options="--first",
)
right(
    "stats_returned.py",
    boards("def solve(n):\n    found = list(extend(n, ()))\n    return len(found), 17, 0.25"),
    UNREAD,
    cause="not in a known form",
)
right(
    "first_and_count.py",
    boards(
        "def solve(n):\n    found = list(extend(n, ()))\n    return len(found), found[0] if found else None"
    ),
    UNREAD,
    cause="not in a known form",
    offer="first_and_count.py:solve.1 --first",
)
right(
    "as_integers.py",
    boards("def solve(n): return [int(''.join(str(c + 1) for c in q)) for q in extend(n, ())]"),
    UNREAD,
    cause="not in a known form",
)
right(
    "yields_steps.py",
    """\
def solve(n, q=()):
    yield list(q), len(q) == n
    for col in range(n):
        if len(q) < n and all(abs(col - c) not in (0, len(q) - r) for r, c in enumerate(q)):
            yield from solve(n, (*q, col))
""",
    UNREAD,
    cause="not in a known form",
)
right(
    "prints_returns_state.py",
    boards("""
    def queens(n):
        for q in extend(n, ()):
            print(q)
        return [-1] * n
"""),
)
right(
    "prints_returns_matrix.py",
    boards("""
    def queens(n):
        for q in extend(n, ()):
            print(q)
        return [[0] * n for _ in range(n)]
"""),
    UNREAD,
)
right(
    "timer_entry.py",
    boards("""
    def benchmark(n):
        return 3 * n
    def all_boards(n, limit):
        return list(extend(n, ()))[:limit]
"""),
    UNREAD,
)
right(
    "size_is_an_option.py",
    search(
        "print(q)",
        start='import argparse\np = argparse.ArgumentParser()\np.add_argument("--size", type=int, default=5)\nn = p.parse_args().size',
    ),
    only_size=5,
)
wrong("always_one_more.py", search("draw(q); print()", start="n = int(input()) + 1"), UNREAD)
wrong(
    "no_column_test.py",
    search(
        "print(*q)",
        safe="all(abs(col - c) != len(q) - r for r, c in enumerate(q))",
        end='print(k, "solutions in", nodes, "calls")',
    ),
    cause="'columns' is forgotten",
)
wrong(
    "half_printed.py",
    search("print(q)", columns="n if q else (n + 1) // 2", end='print("Total:", k)'),
    cause="half the board",
)
wrong(
    "two_rows_back.py",
    search(
        "print(q)",
        safe="col not in q and all(abs(col - c) != len(q) - r for r, c in list(enumerate(q))[-2:])",
    ),
    cause="nearest rows",
)
wrong(
    "random_boards.py",
    "import random\nrandom.seed(1)\ndef solve(n):\n    return [random.sample(range(n), n) for _ in range(random.randrange(1, 900))]",
    cause="changes from call to call",
)
wrong(
    "stops_a_row_early.py",
    boards("def solve(n): return [q[:-1] for q in extend(n, ())] * 3"),
    cause="all one list",
)
wrong(
    "table_of_counts.py",
    "print([1, 0, 0, 2, 10, 40, 4, 92][int(input()) - 1])",
    cause="count is wrong",
)
wrong("prints_twice.py", search("print(q); print(q)", end='print("Total:", k)'), cause="twice")
right("exit_status.c", in_c(ROW_IN_C, "exit(k);"))
right(
    "packed_trace.c",
    in_c(
        'printf("solution "); ' + ROW_IN_C,
        start='scanf("%d", &n); printf("array at 0x55d0a060, 20 ints\\n");',
    ),
    UNREAD,
    offer="-n 4-6",
)
wrong(
    "eight_for_n.c",
    in_c(ROW_IN_C, start="n = 5;", clash="0"),
    cause="diagonals' is forgotten",
    only_size=5,
)
right(
    "objects.js", in_javascript("for (const q of all) console.log({ queens: q, size: n });"), UNREAD
)
right("joined.js", in_javascript("console.log(String(all));"), UNREAD)
