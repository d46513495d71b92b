"""What may be passed over: comments, and lines with nothing in them that the model could read."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import groupby, pairwise

from .notation import is_fen, may_be_square
from .signs import QUEENS, are_signs
from .tokens import SEPARATORS, cells_of, characters, is_character, tokens_of

_STRING = r'("(?:[^"\\\n]|\\.)*+")'
_COMMENT = re.compile(
    _STRING
    + r"""| (?<!\S)/\*(?s:.*?)(?:\*/|\Z) | ^language\ .*
          | (?:(?<!\S)(?:\#+|//)\ |^//|(?<![^\s;])[%$]+) (?=.{0,20}?[^\W\d_]{2}) .*  # not `# Q #`
    """,
    re.MULTILINE | re.VERBOSE,
)
_DATA_COMMENT = re.compile(_STRING + r"|[%$].*")  # in MiniZinc and Essence, it needs no words
_FIELD = re.compile(
    r"(?i)(?:(?:name|author|by|student|id|group|team|class|course|room|date|grade|score) ?){1,2}:"
)
AXES = re.compile(
    r"(?i)\b(rows?|col(?:umn)?s?|x|y|file|rank)\W{1,4}(rows?|col(?:umn)?s?|x|y|file|rank)\b"
)
BLOCKING = re.compile(r"(?i)block|forbid|exclu|\bban|empty|avoid|\bhole|\bnot?\b(?![.# ]*[0-9])")
MEASURE = re.compile(
    r"(?i)total|count|solutions|found|ways|time|elapsed|nodes|steps|calls|tries|解|种"
)
SIZE = re.compile(r"(?i)\b(?:n ?[=:]|size ?(?:[=:]|is|of)?) ?([0-9]+)|([0-9]+) ?[x\u00d7] ?[0-9]+")

# These numbers say what they are, so none is a row or a column.
_QUANTITY = re.compile(
    r"""(?<![0-9/Q]) [0-9]++
        (?: (?:\ ?[-/.:]\ ?[0-9]++){2}(?![-/.Q])        # a date, or a time of day
          | \.[0-9]+(?:e-?[0-9]+)? | (?:,[0-9]{3}\b)+   # 0.25 or 14,200
          | \ ?(?:-|to|\.\.)\ ?[0-9]+\ ?\)              # the limits in a prompt, `(4-12)`
          | [-\ ]?(?:solution|queens|star|way|node|step|call|sec|m?s\b|%|皇后) )""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBERING = re.compile(
    r"""(?: \b(?:solution|answer|board|grid|case|puzzle|problem|exercise|ex|question|q|hw|lab|task
              |sheet|part|chapter|page|week|day|level|step|number|no|version|v)\.?\ ? | \#\ ? | 第 )
        [0-9]++ (?:(?:\ of\ |/)[0-9]++)? (?!/|[\ ,]+[0-9]{1,3}\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_PLACING = re.compile(r"(?i)\b(?:row|rank|col|column|square|cell|at|block\w*|given|base)s?\b")
_MISSING = frozenset({"NaN", "nan", "NA", "n/a", "null", "None", "inf"})
_DIGITS = re.compile(r"[0-9]{1,18}")


def without_comments(text: str) -> str:
    """Each comment leaves its line breaks. One that heads pairs, as `# col row` does, stays."""

    def kept(match: re.Match[str]) -> str:
        return match[0] if match[1] or AXES.search(match[0]) else "\n" * match[0].count("\n")

    if not any(sign in text for sign in ("#", "%", "$", "//", "/*", "language ")):
        return text
    is_data = "letting " in text or ("=" in text and ";" in text)
    text = _COMMENT.sub(kept, text)
    return _DATA_COMMENT.sub(kept, text) if is_data else text


def is_field(text: str) -> bool:
    """A line such as `Name: Ann` or `ID: 1001` says whose work this is, whatever follows."""
    return bool(_FIELD.match(text))


def is_prose(text: str, side: int, labels: Collection[str] = ()) -> bool:
    """Is there no square, no row of cells and no list of numbers in it?

    `side` is the board's, and `labels` are the signs that the rest of the text draws with.
    """
    if is_field(text):
        return True
    rest = _unexplained(text)
    is_placed = bool(_PLACING.search(rest) and coordinates_in(text, side))  # `Blocked row 3`
    return not (is_placed or _holds_data(rest, side, frozenset(labels)))


def is_caption(label: str, side: int) -> bool:
    """The same for the words around a board. They may number it, as `Queen 1 at` does."""
    return not _holds_data(_unexplained(label), side, frozenset())


def coordinates_in(text: str, side: int) -> list[int]:
    """The numbers that could be rows or columns, as nothing says what else they are."""
    return [number for number in map(int, _DIGITS.findall(_unexplained(text))) if number <= side]


@lru_cache(maxsize=1)
def _unexplained(text: str) -> str:
    """The text with a word in place of each number that says what it is."""
    for explained in (SIZE, _QUANTITY, _NUMBERING):
        text = explained.sub(" some ", text)
    return text


@lru_cache(maxsize=100)  # a program may print thousands of `Solution some :`
def _holds_data(text: str, side: int, labels: frozenset[str]) -> bool:
    tokens = tokens_of(text)
    words = [token.strip("\"'") for token in tokens if token not in SEPARATORS]
    return (
        any(may_be_square(word, side) or is_fen(word) for word in words)
        or _has_numbers(text, words, side)
        or _has_cells(words)
        or _is_a_row(tokens, side, labels)
    )


def _has_numbers(text: str, words: list[str], side: int) -> bool:
    """One number is never a square. Two are, unless they are a total's: `6 has 4 in total`."""
    are_listed = any((a + b).isdecimal() and len(a + b) < 5 for a, b in pairwise(words))
    most = 2 if MEASURE.search(text) else 1
    return are_listed or sum(int(number) <= side for number in _DIGITS.findall(text)) > most


def _has_cells(words: list[str]) -> bool:
    """As in `next .Q..`, `then . Q . .` or `also AABB`."""

    def is_sign(word: str) -> bool:
        return is_character(word) and word not in "[](){}:="

    spaced = [list(run) for is_run, run in groupby(words, is_sign) if is_run]
    packed = [characters(word) for word in words if not word.isdecimal()]
    for row in spaced + [r for r in packed if "".join(r).isupper() or are_signs(r, True, "")]:
        signs = set(row)
        has_a_piece = not QUEENS.isdisjoint(signs) or signs == {".", "1"}
        if has_a_piece and len(signs) < min(len(row), 4):
            return True
        if len(signs) <= len(row) / 2 > 1.5 and any(map(str.isalnum, signs)):
            return True
    return False


def _is_a_row(tokens: list[str], side: int, labels: frozenset[str]) -> bool:
    """As `AABB`, `red red blue blue` and `0,NaN` are. Words do not repeat so much."""
    cells, is_packed = cells_of([token for token in tokens if token != "some"])
    known = [c for c in cells if c in labels | QUEENS or (c.isdecimal() and int(c[:18]) <= side)]
    is_a_table = len(cells) > 1 and not {",", ";", "\t"}.isdisjoint(tokens)
    most = 0.6 * len(cells) if is_packed else min(0.6 * len(cells), 2)
    if sum(cell in labels for cell in cells) > max(1, most):
        return True
    if known and (is_a_table or not _MISSING.isdisjoint(cells)) and not MEASURE.match(cells[0]):
        return True
    return len(set(cells)) <= len(cells) / 2 > 1 and all(map(str.isalnum, cells))
