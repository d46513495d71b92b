"""Boards written without drawing them: FEN, names of squares, and numbers."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ..language.pieces import BLOCKED_SIGN, PIECE_LETTERS
from .contents import PIECE, Hints, LineError, Mark, Placement, shown, unquoted
from .text import MAX_TITLE_LINES, Line, has_words, is_field

_FEN_ROW = re.compile("(?:[" + "".join(PIECE_LETTERS) + r"]|[1-9][0-9]{0,3}+(?![0-9]))++")
_KEPT_EMPTY = re.compile(r"(?i)block|forbid|exclu|ban|empty|avoid|hole|\bnot?\b")
_NAMES = re.compile(r"(?:[A-Za-z ]{3,30}: *(?i:[a-z])|[a-z])[0-9]{1,2}(?:[ ,;]+\w[0-9]{1,2})*+\.?")
_SQUARE = re.compile(r"(?:[Q\u2655\u265b](?=[a-z]))?([a-zA-Z]{1,3}[0-9]{1,5})")


def read_notation(lines: Sequence[Line], hints: Hints) -> list[Placement]:
    """The boards in FEN or as names of squares; none if the lines are in another form."""
    if fen := _lines_in_form(lines, lambda text: is_fen(text, hints), "FEN"):
        return [from_fen(text, line) for line, text in fen]
    named = _lines_in_form(lines, is_squares, "a list of squares")
    groups = [list(_marks_named(line)) for line in named]
    marks = [mark for group in groups for mark in group]
    if not marks or (len(marks) > 4 and len({mark.square for mark in marks}) ** 2 == len(marks)):
        return []  # n different names, n times each on average: they label regions
    # Lines of one length are a board each, unless their ranks show one list that was wrapped.
    ranks = [{re.sub(r"\D", "", str(mark.square)) for mark in group} for group in groups]
    wrapped = sum(map(len, ranks)) == len(set().union(*ranks))
    has_blocked = any(mark.symbol == BLOCKED_SIGN for mark in marks)
    if wrapped or has_blocked or len(groups[0]) < 3 or len(set(map(len, groups))) > 1:
        groups = [marks]
    return [Placement(group[0].line, marks=group) for group in groups]


def is_square_name(value: object) -> bool:
    return isinstance(value, str) and bool(_SQUARE.fullmatch(value))


def from_pairs(
    pairs: Iterable[tuple[Any, int]], n: int | None, base: int | None, custom: int | None = None
) -> list[Mark]:
    """`[row, col]` pairs or names. `custom` is the number that this form usually counts from."""
    named, numbered = [], []
    for pair, line in pairs:
        if is_square_name(pair):
            named.append(named_mark(pair, line))
        elif isinstance(pair, list) and [type(unquoted(at)) for at in pair] == [int, int]:
            numbered.append((list(map(unquoted, pair)), line))
        else:
            raise LineError(line, f"{shown(pair)} is not a square; write [row, col] or b4")
    first = require_on_board(numbered, n, custom if base is None else base) if numbered else 0
    return named + [Mark((row - first, col - first), PIECE, line) for (row, col), line in numbered]


def counted_from(lists: Sequence[Sequence[int]], n: int | None) -> int | None:
    """Whether the numbers count from 0 or from 1: only the first has a 0, only the second an n."""
    from_zero = sum(0 in numbers for numbers in lists)
    from_one = sum(n is not None and max(numbers) >= n for numbers in lists)
    return int(from_one > from_zero) if from_zero or from_one else None


def require_on_board(
    lists: Sequence[tuple[Sequence[int], int]], n: int | None, base: int | None
) -> int:
    """The number that the lists count from, if that is clear and they all fit."""
    if base is None and (base := counted_from([numbers for numbers, _ in lists], n)) is None:
        raise LineError(
            lists[0][1],
            "it is unclear whether these numbers count from 0 or from 1; "
            "say which with --set base=0 or --set base=1",
        )
    for numbers, line in lists:
        for value in (min(numbers), max(numbers)):
            if value < base or (n is not None and value >= n + base):
                problem = f"{shown(value)} is off the board"
                if n:
                    problem += f", whose squares run from {base} to {n + base - 1}"
                if value == (0 if base else n):
                    problem += f"; to count from {1 - base}, use --set base={1 - base}"
                raise LineError(line, problem)
    return base


def _lines_in_form(lines: Sequence[Line], test: Callable[[str], bool], form: str) -> list[Line]:
    """The lines that pass `test`, provided that the others are titles."""
    if not any(test(line.text) for line in lines[: MAX_TITLE_LINES + 1]):
        return []
    found, others = list[Line](), list[Line]()
    for line in lines:
        (found if test(line.text) else others).append(line)
    if found[-1] != lines[-1] and len(others) > len(found) + 1:
        return []  # it was a title that happened to pass
    for line in others:
        if line.number > found[0].number and ("/" in line.text or not has_words(line.text)):
            raise LineError(line.number, f"{shown(line.text)} is not {form}, as the rest is")
    return found


def _placement_field(text: str) -> str:
    return re.split(r"[\s,;\"']", text.strip().removeprefix("[FEN").lstrip(" \"'"), maxsplit=1)[0]


def is_fen(text: str, hints: Hints) -> bool:
    rows = _placement_field(text).split("/")
    if not all(map(_FEN_ROW.fullmatch, rows)):
        return False
    if len(rows) == 1:
        return hints.rows == 1 and rows[0] == text
    if all(row.isdigit() for row in rows):  # an empty board, but not a date or rows of labels
        return len(set(rows)) == 1 and len(rows[0]) < 3
    return True


def from_fen(fen: str, line: int) -> Placement:
    marks, widths = [], []
    for row, text in enumerate(_placement_field(fen).split("/")):
        col = 0
        for run in re.findall(r"[0-9]+|.", text):
            if not run.isdigit():
                marks.append(Mark((row, col), run, line))
            col += int(run) if run.isdigit() else 1
        widths.append(col)
        if col != widths[0]:
            problem = f"row {row + 1} of this FEN has {col} squares, and row 1 has {widths[0]}"
            raise LineError(line, problem)
    return Placement(line, (len(widths), widths[0]), marks)


def _marks_named(line: Line) -> Iterator[Mark]:
    """`Queens: b4; blocked: c2` is a piece and a blocked square."""
    symbol = PIECE
    for label, names in re.findall(r"([^:]*:)?(.*?)(?=[;,.]\s*[A-Za-z ]{3,30}:|$)", line.text):
        if label:
            symbol = BLOCKED_SIGN if _KEPT_EMPTY.search(label) else PIECE
        yield from (named_mark(name, line.number)._replace(symbol=symbol) for name in _names(names))


def _names(text: str) -> list[str]:
    """The words of a list, after any label such as `Queens:`."""
    return re.findall(r"[^\s,;'\"\[\]{}()]+", text.rpartition(":")[2].rstrip("."))


def is_squares(text: str) -> bool:
    """Is this a list such as `b4 d3`? One slip is allowed, so that it can be pointed out."""
    fits = [is_square_name(name) for name in _names(text[:1000])]
    if not any(fits):
        return False
    return all(fits) or (fits.count(False) == 1 and (fits[0] or len(fits) > 3))


def is_surely_squares(text: str) -> bool:
    """`b4 d3` and `Queens: B4` are squares, where `CS101 HW3` may well be a title."""
    return bool(_NAMES.fullmatch(text)) and not is_field(text)


def named_mark(name: str, line: int) -> Mark:
    if not (match := _SQUARE.fullmatch(name)):
        raise LineError(line, f"{shown(name)} is not a square; write a column and a row, as in b4")
    return Mark(match[1].lower(), PIECE, line)
