"""Finds the boards in text, among prompts, captions, frames, totals and times."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any, NamedTuple, TypeAlias

from .boards import Written, in_rows, in_value, is_flat
from .brackets import parse_values
from .cells import (
    BITS,
    QUEENS,
    RULE,
    Row,
    are_numbers,
    cells_of,
    characters,
    joined_rows,
    joiners_in,
    row_of,
    symbols_of,
)
from .contents import EMPTY, Hints, LineError, shown
from .coordinates import is_lettered, without_coordinates
from .drawings import CROSSES, LETTERS
from .notation import is_square_name
from .text import Line, has_words

# A line such as `[1, 3, 0, 2]`. It is so common that it is read without the parser.
NUMBER_LIST = re.compile(r"\[((?:(?:0|[1-9][0-9]{0,17})(?:, ?| |(?=\]))){2,}+)\]")

_NUMBERED = re.compile(r"#?([0-9]{1,9})(?:[.):]|\s*->|\s*=>)\s+(?=\S)")
_LABEL = re.compile(r"(?:.*[^\W\d_].*|#[0-9]+\s*)[:?=>\uff1a]\s*")
_FIGURE = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?=[,;\s]*$)")
_CAPTION = re.compile(
    r"#[0-9]+|[0-9]+[.)]|[0-9]+\.[0-9]+(?:e-[0-9]+)?|[0-9]+ ?[x\u00d7] ?[0-9]+|.*:"
)
_NUMBERS = re.compile(
    r"^-?[0-9]+(?:[ ,;\t]+-?[0-9]+){2,}+|(?<![\w.-])[0-9]+(?:[ ,;\t]+[0-9]+){3,}+"
)
_SAID = re.compile(
    r"(?i)\b(row|col)(?:umn)?\W{0,4}([0-9]+)\b.{0,20}?\b(row|col)(?:umn)?\W{0,4}([0-9]+)"
)
_AXES = re.compile(
    r"(?i)\b(rows?|col(?:umn)?s?|x|y|file|rank)\W{1,4}(rows?|col(?:umn)?s?|x|y|file|rank)\b"
)
_TWO_NAMES = re.compile(  # the header of two columns, whatever it calls them
    r'(?!True|False)"?([^\W\d]\w+|[rcij])"?(?:[,;\t]|(?<!\w\w),? (?=\w$))"?([^\W\d]\w+|[rcij])"?'
)
_AXIS_NAMES = {
    "row": {"r", "i", "row", "rows"},
    "col": {"c", "j", "col", "cols", "column", "columns"},
}
_MEASURE = re.compile(r"(?i)total|count|solutions|found|time|elapsed|nodes|steps|calls|tries")
_BRACKET = re.compile(r"[\[\](){}]")
_TRUTH = {"True": "1", "False": "0", "true": "1", "false": "0"}


class Figure(NamedTuple):
    """A number that stands alone: a size, a total, or a row such as `0100`."""

    line: int
    digits: str
    label: str


class _Rule(NamedTuple):
    """A line of one sign: a frame, a separator, or an empty row such as `----`."""

    line: int
    text: str


_Item: TypeAlias = Row | Written | Figure | _Rule | Line


@dataclass
class Printed:
    boards: list[Written] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    remarks: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def scan(lines: Sequence[Line], hints: Hints) -> Printed:
    items = list(_items(lines, hints))
    items = _settle_rules(_settle_figures(items, hints), hints)
    found = Printed()
    for are_rows, group in groupby(_with_gaps(items), key=lambda item: isinstance(item, Row)):
        run: list[Any] = list(group)
        if are_rows:
            for rows in _in_one_form(without_coordinates(run, found.notes)):
                found.boards += in_rows(rows, hints)
            continue
        found.boards += [item for item in run if isinstance(item, Written)]
        found.figures += [item for item in run if isinstance(item, Figure)]
        found.remarks += [item for item in run if isinstance(item, Line)]
    return found


def in_order_stated(boards: list[Written], remarks: Sequence[Line], strict: bool) -> list[Written]:
    """Pairs are `row, col`, unless a header says otherwise. If `strict`, it must be clear."""
    pairs = [board for board in boards if board.form == "pairs"]
    for line, text in remarks if pairs else ():
        if line > pairs[0].line:
            break
        if axes := _AXES.search(text) or _TWO_NAMES.fullmatch(text):
            order = _axis(axes[1]), _axis(axes[2])
            if order == ("col", "row"):
                return [_swapped(board) if board.form == "pairs" else board for board in boards]
            if order != ("row", "col") and strict:
                problem = f"it is unclear which way {shown(axes[0])} run"
                raise LineError(line, f"{problem}; head them row,col or col,row, top row first")
    return boards


def names_axes(text: str) -> bool:
    """Is this a header such as `col,row`?"""
    return (
        len(text) < 200 and bool(_AXES.search(text)) and not re.search(r'[\[{"]\W*[0-9]|":', text)
    )


def _axis(name: str) -> str | None:
    """`row` or `col`, if the name is one that is used for it."""
    words = set(name.lower().split("_"))
    return next((axis for axis, names in _AXIS_NAMES.items() if words & names), None)


def _swapped(board: Written) -> Written:
    return Written("pairs", [Row(row.line, row.cells[::-1]) for row in board.rows])


def _items(lines: Sequence[Line], hints: Hints) -> Iterator[_Item]:
    joiners = joiners_in(text for _, text in lines)
    labels = {label for row in hints.regions or () for label in row}
    known: dict[str, list[str]] = {}  # the rows of drawings repeat
    for line, text in _whole_lists(lines):
        if text in known:
            yield Row(line, known[text])
        elif numbers := NUMBER_LIST.fullmatch(text):
            yield Row(line, numbers[1].replace(",", " ").split())
        elif lists := _lists(text, line, hints):
            yield from lists
        elif _AXES.fullmatch(text) or _TWO_NAMES.fullmatch(text):
            yield Line(line, text)
        elif _is_rule(text):
            yield _Rule(line, text)
        elif figure := _FIGURE.fullmatch(text.rstrip(",; \t")):
            yield Figure(line, figure[0].replace(",", ""), "")
        elif all(rows := [_cells(part, labels) for part in joined_rows(text, joiners)]):
            if len(rows) == 1:
                known[text] = rows[0]
            yield from (Row(line, cells) for cells in rows)
        else:
            yield from _in_prose(text, line, labels)


def _whole_lists(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines, with a list that runs over several of them joined into one."""
    held: list[Line] = []
    depth = 0
    for line in lines:
        if not held and (not _BRACKET.search(line.text) or NUMBER_LIST.fullmatch(line.text)):
            yield line
            continue
        text = re.sub(r"np\.u?(?:int|float)[0-9]+\(([^()]*)\)", r"\1", line.text)
        if "," not in text and "[[" not in text and not held:  # `[Q][ ]` has boxes, not lists
            text = re.sub(r"\[([^\[\]])\]", lambda box: f" {box[1].strip() or EMPTY} ", text)
        depth += text.count("[") + text.count("{") - text.count("]") - text.count("}")
        held.append(Line(line.number, text.strip(" ")))
        if depth <= 0 or not re.search(r"[\[{]\s*(?:[-0-9.\"'\[({TF]|$)", held[0].text):
            yield Line(held[0].number, _joined(held))
            held, depth = [], 0
    if held:
        raise LineError(held[0].number, "the list that starts here is not closed")


def _joined(lines: Sequence[Line]) -> str:
    breaks = [after.number - before.number for before, after in pairwise(lines)]
    return "".join("\n" * gap + line.text for gap, line in zip([0, *breaks], lines, strict=True))


def _lists(text: str, line: int, hints: Hints) -> list[_Item]:
    """What the line has in brackets, if that is boards or a row of one, with the words before."""
    spans = [
        (start, end) for start, end in _bracketed(text) if text[end : end + 1] not in (":", "?")
    ]
    values = [value for start, end in spans if (value := _data(text[start:end], line))]
    if not values:
        return []
    words = [Line(line, text[: spans[0][0]])] if _AXES.search(text[: spans[0][0]]) else []
    if len(values) == 1 and is_flat(values[0]):
        row = row_of(values[0], line)
        are_cells = all(len(characters(c.strip())) <= 1 or are_numbers([c]) for c in row.cells)
        are_rows = isinstance(values[0][0], str) and len(row.cells[0]) == len(row.cells) > 1
        if are_cells and not are_rows:
            return [*words, row]
    return [*words, *in_value(values[0] if len(values) == 1 else values, line, hints)]


def _bracketed(text: str) -> Iterator[tuple[int, int]]:
    depth = start = 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "[({":
            start, depth = start if depth else bracket.start(), depth + 1
        elif depth and not (depth := depth - 1):
            yield start, bracket.end()


def _data(text: str, line: int) -> Any:
    """The value in these brackets; None if they hold a remark."""
    try:
        [value] = parse_values(text, line) or [None]
    except LineError:
        return None
    leaves = list(_leaves(value))
    if text[0] == "(" and len(leaves) < 2 and "," not in text:
        return None
    words = [leaf for leaf in leaves if not _is_data(leaf)]
    return None if len(words) * 8 > len(leaves) else value  # a matrix may have a slip in it


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


def _is_data(leaf: Any) -> bool:
    if isinstance(leaf, str):
        return (
            len(leaf) < 2 or leaf.isdecimal() or is_square_name(leaf) or bool(_cells(leaf, set()))
        )
    return not isinstance(leaf, float)


def _is_rule(text: str) -> bool:
    signs = set(text) - set(" \t,;|")
    is_plain = len(signs) < 2 and not any(sign.isalnum() or sign in QUEENS for sign in signs)
    return is_plain or bool(RULE.fullmatch(text))


def _cells(text: str, labels: set[str]) -> list[str]:
    """The cells of a row of a board, with any number at its left; none if this is not one."""
    if framed := re.fullmatch(r"([0-9]+) *(\|.*\|)", text):  # as `4 | |Q| | |`
        cells = _cells(framed[2], labels)
        return cells and [framed[1], *cells]
    if (numbered := _NUMBERED.match(text)) and not re.fullmatch(r"[01.\s]+", text):
        rest = text[numbered.end() :]
        cells = [rest] if rest.isdecimal() and len(rest) < 4 else _cells(rest, labels)
        is_list = len(cells) > 1 and are_numbers(cells) and not set(cells) <= BITS
        return cells if is_list or not cells else [numbered[1], *cells]
    if (
        _CAPTION.fullmatch(text)
        or text in ("[]", "{}", "()")
        or re.match(r"[^\W\dQq] ?[=:] ?[0-9]", text)
    ):
        return []
    cells = [_TRUTH.get(cell, cell) for cell in cells_of(text)]
    squares = cells
    if 1 < len(cells) < 4 and cells[0].isdecimal() and not are_numbers(cells[1:2]):
        squares, text = cells_of(cells[1]), cells[1]  # as in `4 .Q..`
    is_row = (
        are_numbers(cells)
        or (is_lettered(cells) and len(cells) < len(text) + (len(cells) == 1))
        or _is_drawn(squares, text)
        or sum(cell in labels for cell in squares) > len(squares) / 2 > 1
        or (len(cells) > 3 and _has_one_slip(cells))
    )
    return cells if is_row else []


def _is_drawn(cells: list[str], text: str) -> bool:
    """As against a short word, whose letters are cells too."""
    signs = set(cells)
    if any(len(characters(sign)) > 1 and not sign.isdecimal() for sign in signs):
        return False
    if len(cells) > 2 and len(characters(text)) >= 2 * len(cells) - 1:
        return True  # it is spaced out
    strange = {sign for sign in signs if sign.isalnum()} - LETTERS - CROSSES - BITS
    if len(strange) > 1 or len(signs) > 4 or any(sign.isdigit() for sign in strange):
        return False
    return len(signs) < len(cells) or not re.search(r"[^\W\d_Qq]{2}|/", text)


def _has_one_slip(cells: list[str]) -> bool:
    return are_numbers([cells[0], cells[-1]]) and sum(not are_numbers([c]) for c in cells) == 1


def _in_prose(text: str, line: int, labels: set[str]) -> Iterator[_Item]:
    """A row may follow a prompt or a caption on its line."""
    label = match[0] if (match := _LABEL.match(text[:300])) else ""
    rest = text[len(label) :]
    if said := _SAID.search(text[:300]):
        at = {said[1].lower(): said[2], said[3].lower(): said[4]}
        if len(at) == 2:
            yield Row(line, [at["row"], at["col"]])
            return
    if label and (figure := _FIGURE.fullmatch(rest.rstrip().removesuffix("."))):
        yield Figure(line, figure[0].replace(",", ""), label)
        return
    cells = _cells(rest, labels) if label and rest else []
    if (_is_rule(rest) and set(rest) - {EMPTY, " "}) or re.search("(?i)time|elapsed", label):
        cells = []
    if not cells and (run := _NUMBERS.search(text)) and not _FIGURE.fullmatch(run[0]):
        label, cells = text[: run.start()], cells_of(run[0])
    if cells and re.fullmatch(r"(?i)\W*(?:row|rank|y)s?\W*", label) and are_numbers(cells):
        raise LineError(line, "these are rows; write the column of each row's piece, or pairs")
    if cells and has_words(label) and (number := re.search(r"(?i)\brow ([0-9]+)\W*$", label)):
        cells = [number[1], *cells]
    yield Row(line, cells) if cells else Line(line, text)


def _settle_figures(items: list[_Item], hints: Hints) -> list[_Item]:
    """A figure is a row if it has a digit for each column."""
    figures = [item for item in items if isinstance(item, Figure)]
    if not figures:
        return items
    widths = Counter(len(item.cells) for item in items if isinstance(item, Row))
    if not widths and not any(isinstance(item, Written) for item in items):
        widths = Counter(len(figure.digits) for figure in figures[::-1] if not figure.label)
    fitting = {hints.n, hints.n**2} if hints.n else {width for width, _ in widths.most_common(1)}
    if len(figures) < sum(not isinstance(item, Line | _Rule) for item in items):
        fitting -= {1, 2}  # beside other rows, so short a figure is a total

    def settled(item: _Item) -> _Item:
        if not isinstance(item, Figure) or _MEASURE.search(item.label):
            return item
        is_bits = len(item.digits) > 3 and set(item.digits) <= BITS and not item.label
        fits = len(item.digits) in fitting and int(max(item.digits)) <= len(item.digits)
        is_row = fits or (is_bits and item.digits != str(hints.n or max(widths, default=0)))
        return Row(item.line, list(item.digits)) if is_row else item

    return list(map(settled, items))


def _settle_rules(items: list[_Item], hints: Hints) -> list[_Item]:
    """`----` is an empty row of a board drawn as `-Q--`, unless the boards are whole without it."""
    rows = [item.cells for item in items if isinstance(item, Row)]
    rules = {item for item in items if isinstance(item, _Rule)}
    if not rules:
        return items
    if not rows:
        return [_dots(item, rules) for item in items]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    signs = {cell for cells in rows[:2000] for cell in cells}
    heights = [len(list(run)) for kind, run in groupby(items, key=type) if kind is Row]
    are_whole = all(height % (hints.rows or width) == 0 for height in heights)

    def settled(item: _Item) -> _Item:
        if not isinstance(item, _Rule):
            return item
        if not item.text.strip(" \t,;|"):  # a row of empty cells, as a spreadsheet saves it
            parts = max(item.text.count(sign) for sign in "\t,;") or item.text.count("|") - 2
            is_row = EMPTY in signs and parts + 1 == width and not are_whole
            return Row(item.line, [EMPTY] * width) if is_row else item
        cells = cells_of(item.text)
        if cells == [EMPTY] and width == 1:
            return Row(item.line, cells)
        if not set(cells) <= signs or (are_whole and set(cells) != {EMPTY}):
            return item
        is_row = len(cells) == width or (len(cells) > 1 and not RULE.fullmatch(item.text))
        return Row(item.line, cells) if is_row else item

    return list(map(settled, items))


def _dots(item: _Item, rules: set[_Rule]) -> _Item:
    """With no piece anywhere, only dots and the like make a board; or dashes, three lines deep."""
    if isinstance(item, _Rule) and len(set(cells_of(item.text))) == 1:
        for top in range(item.line - 2, item.line + 1):
            if all(_Rule(top + down, item.text) in rules for down in range(3)):
                return Row(item.line, cells_of(item.text))
    is_row = isinstance(item, _Rule) and item.text.strip(" \t,;") and not RULE.fullmatch(item.text)
    return Row(item.line, cells_of(item.text)) if is_row and isinstance(item, _Rule) else item


def _with_gaps(items: Sequence[_Item]) -> Iterator[_Item]:
    """Rules go, as blank lines have gone. Each leaves its trace on the row below it."""
    last = 0
    for item in items:
        if isinstance(item, Row):
            yield Row(item.line, item.cells, after_gap=True) if item.line > last + 1 else item
            last = item.line
        elif not isinstance(item, _Rule):
            yield item


def _in_one_form(rows: list[Row]) -> Iterator[list[Row]]:
    """A program may print each board twice: as a list, and then drawn."""
    symbols = symbols_of(rows)
    has_signs = EMPTY in symbols or not QUEENS.isdisjoint(symbols)
    is_drawn_in_zeros = has_signs and any({"0"} < set(r.cells) <= QUEENS | {"0"} for r in rows)

    def is_numeric(row: Row) -> bool:
        return not has_signs or (not is_drawn_in_zeros and are_numbers(row.cells))

    for are_numeric, group in groupby(rows, key=is_numeric):
        run = list(group)
        width = len(run[0].cells)
        parts = [list(part) for _, part in groupby(run, key=lambda row: set(row.cells) <= BITS)]
        matrices = [part for part in parts if set(part[0].cells) <= BITS]
        if are_numeric and width > 3 and all(len(part) % width == 0 for part in matrices):
            yield from parts
        else:
            yield run
