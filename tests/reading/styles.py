"""Ways in which programs print boards, and the chatter that they print around them."""

import json
import pprint
from functools import cache
from itertools import permutations

import numpy as np


@cache
def solutions(n):
    pairs = [(a, b) for a in range(n) for b in range(a)]
    return [q for q in permutations(range(n)) if all(abs(q[a] - q[b]) != a - b for a, b in pairs)]


def cells(q, piece="Q", empty="."):
    return [[piece if c == col else empty for c in range(len(q))] for col in q]


def drawing(piece="Q", empty=".", between=" ", line="{}", end="\n"):
    return lambda q: end.join(
        line.format(between.join(row), n=r + 1, rank=len(q) - r)
        for r, row in enumerate(cells(q, piece, empty))
    )


def framed(rule, style):
    return lambda q: "\n".join(
        [rule * len(q), *(f"{s}\n{rule * len(q)}" for s in style(q).split("\n"))]
    )


def from_one(q):
    return [col + 1 for col in q]


STYLES = {
    "spaced": drawing(),
    "packed": drawing(between=""),
    "trailing spaces": drawing(line="{} "),
    "double spaced": drawing(end="\n\n"),
    "0 and 1": drawing("1", "0"),
    "0 and 1, packed": drawing("1", "0", ""),
    "0 and 1, wide": drawing("1", "0", "   ", "   {}"),
    "Q and 0": drawing("Q", "0"),
    "1 and dots": drawing("1", "."),
    "Q and x": drawing("Q", "x", ""),
    "Q and stars": drawing("Q", "*", "\t"),
    "Q and hashes": drawing("Q", "#", ""),
    "X and dashes": drawing("X", "-"),
    "X and O": drawing("X", "O"),
    "packed dashes": drawing("Q", "-", ""),
    "stars and underscores": drawing("*", "_"),
    "blocks": drawing("■", "□", ""),
    "emoji": drawing("👑", "⬜\ufe0f", ""),
    "colour": drawing("\x1b[1;31mQ\x1b[0m"),
    "commas": drawing("1", "0", ","),
    "bars": drawing("Q", " ", " | ", "| {} |"),
    "narrow bars": drawing("Q", "_", "|", "|{}|"),
    "inner bars": drawing("Q", ".", " | "),
    "outer bars": drawing(line="| {} |"),
    "frame": framed("+---", drawing("Q", " ", " | ", "| {} |")),
    "box frame": framed("┼───", drawing("♛", " ", " │ ", "│ {} │")),
    "boxes": drawing("[Q]", "[ ]", ""),
    "ranks": lambda q: drawing(line="{rank} {}")(q) + "\n  " + " ".join("abcdefg"[: len(q)]),
    "ranks and bars": drawing("Q", " ", "|", "{rank} |{}|"),
    "labelled rows": drawing("1", "0", line="Row {n}: {}"),
    "numbered matrix": drawing("1", "0", line="{n} | {}"),
    "rows as lists": lambda q: "\n".join(map(str, cells(q, 1, 0))),
    "rows as lists of signs": lambda q: "\n".join(map(str, cells(q))),
    "booleans": lambda q: "\n".join(map(str, cells(q, True, False))),
    "matrix on a line": lambda q: str(cells(q, 1, 0)),
    "pprint": lambda q: pprint.pformat(cells(q), width=50),
    "json": lambda q: json.dumps(cells(q, 1, 0), indent=2),
    "numpy": lambda q: repr(np.array(cells(q, 1.0, 0.0))),
    "strings": lambda q: str(["".join(row) for row in cells(q)]),
    "java strings": lambda q: "[" + ", ".join("".join(row) for row in cells(q)) + "]",
    "list": lambda q: str(list(q)),
    "tuple": str,
    "list from 1": lambda q: str(from_one(q)),
    "numpy integers": lambda q: str(list(np.array(q))),
    "numbers": lambda q: " ".join(map(str, q)),
    "numbers from 1": lambda q: " ".join(map(str, from_one(q))),
    "digits": lambda q: "".join(map(str, from_one(q))),
    "dictionary": lambda q: str(dict(enumerate(q))),
    "pairs": lambda q: str(list(enumerate(q))),
    "pairs from 1": lambda q: " ".join(f"({r},{c})" for r, c in enumerate(from_one(q), 1)),
    "a pair a line": lambda q: "\n".join(f"Queen {r + 1} at ({r}, {c})" for r, c in enumerate(q)),
    "bare pairs": lambda q: "\n".join(f"{r} {c}" for r, c in enumerate(q)),
    "words": lambda q: "\n".join(f"row {r + 1}, column {c + 1}" for r, c in enumerate(q)),
    "chess": lambda q: " ".join(f"{'abcdefg'[c]}{len(q) - r}" for r, c in enumerate(q)),
    "list and drawing": lambda q: f"{list(q)}\n{drawing()(q)}",
}
# Before the boards, around each, after them, and in their place.
CHATTER = {
    "none": ("", "{board}\n", "", ""),
    "blank lines": ("Enter N: ", "{board}\n\n", "", "No solution exists\n"),
    "rules": ("How many queens? ", "{board}\n---\n", "Time: 0.0012 s\n", "None\n"),
    "headings": (
        "=== {n}-Queens ===\nSolving for n = {n}...\n",
        "Solution {k}:\n{board}\n",
        "Total solutions: {total}\nElapsed: 3 ms\n",
        "",
    ),
    "inline": (
        "Enter the size (1-20):",
        "Solution #{k}: {board}\n",
        "Found {total} solutions.\n",
        "",
    ),
    "stars": ("*" * 30 + "\n", "*** Board {k} ***\n{board}\n", "{total}\n", ""),
    "chinese": ("请输入皇后个数\uff1a", "第{k}个情况:\n{board}\n", "共{total}种\n", ""),
}


def printed(boards, n, style, chatter):
    before, each, after, none = CHATTER[chatter]
    body = "".join(each.format(board=STYLES[style](q), k=k) for k, q in enumerate(boards, 1))
    return before.format(n=n) + (body or none) + after.format(total=len(boards))
