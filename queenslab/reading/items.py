"""Says what each line is, taken alone: a row, a board, a figure, a divider or prose."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from ..language.pieces import EMPTY_SIGN, PIECE_LETTERS
from .axes import AXES, is_axes_header
from .boards import Written, in_value, is_flat
from .brackets import leaves, parse_values
from .cells import (
    BITS,
    DIVIDER,
    QUEENS,
    Row,
    are_numbers,
    cells_of,
    characters,
    joined_rows,
    joiners_in,
    row_of,
)
from .contents import Hints, LineError
from .coordinates import is_lettered
from .drawings import CROSSES
from .notation import is_square_name
from .text import Line, has_words, is_field

# A line such as `[1, 3, 0, 2]`. It is so common that it is read without the parser.
NUMBER_LIST = re.compile(r"\[((?:(?:0|[1-9][0-9]{0,17})(?:, ?| |(?=\]))){2,}+)\]")

_NUMBERED = re.compile(r"#?([0-9]{1,9})(?:[.):]|\s*->|\s*=>)\s+(?=\S)")  # `3. ` or `3 -> `
_LABEL = re.compile(r"(?:.*[^\W\d_].*|#[0-9]+\s*)[:?=>\uff1a]\s*")  # `Total: ` or `Size? `
_FIGURE = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?=[,;\s]*$)")  # `92` or `14,200`
_CAPTION = re.compile(  # short lines that are not rows
    r"#[0-9]+|[0-9]+[.)]|.*:"  # `#3`, `3)` or `Board:`
    r"|[0-9]+\.[0-9]+(?:e-[0-9]+)?"  # a time
    r"|[0-9]+ ?[x\u00d7] ?[0-9]+|[^\W\dQq] ?[=:] ?[0-9].*"  # `8 x 8` or `n=8`
    r"|\[\]|\{\}|\(\)"
)
_NUMBERS = re.compile(  # three numbers at the start of a line, or four anywhere in it
    r"^-?[0-9]+(?:[ ,;\t]+-?[0-9]+){2,}+|(?<![\w.-])[0-9]+(?:[ ,;\t]+[0-9]+){3,}+"
)
_SAID = re.compile(  # `row 1, column 3`
    r"(?i)\b(row|col)(?:umn)?\W{0,4}([0-9]+)\b.{0,20}?\b(row|col)(?:umn)?\W{0,4}([0-9]+)"
)
_WORD = re.compile(r"(?!.(.)\1\1+$)[A-PR-Z][a-z]*")  # as in `By: Ann`, but not the row `Xooo`
_BRACKET = re.compile(r"[\[\](){}]")
_TRUTH = {"True": "1", "False": "0", "true": "1", "false": "0"}


class Figure(NamedTuple):
    """A number that stands alone: a size, a total, or a row such as `0100`."""

    line: int
    digits: str
    label: str


class Divider(NamedTuple):
    """A line of one sign: a frame, a separator, or an empty row such as `----`."""

    line: int
    text: str


Item: TypeAlias = Row | Written | Figure | Divider | Line


def items_of(lines: Sequence[Line], hints: Hints) -> Iterator[Item]:
    joiners = joiners_in(text for _, text in lines)
    labels = {label for row in hints.regions or () for label in row}
    known: dict[str, Row | Divider] = {}  # the lines of drawings repeat, so each is read once
    for line, text in _whole_lists(lines):
        if item := known.get(text):
            yield Row(line, item.cells) if isinstance(item, Row) else Divider(line, text)
            continue
        items = _items(text, line, hints, joiners, labels)
        if len(items) == 1 and isinstance(items[0], Row | Divider):
            known[text] = items[0]
        yield from items


def _items(text: str, line: int, hints: Hints, joiners: list[str], labels: set[str]) -> list[Item]:
    if numbers := NUMBER_LIST.fullmatch(text):
        return [Row(line, numbers[1].replace(",", " ").split())]
    if lists := _lists(text, line, hints):
        return lists
    if is_axes_header(text) or is_field(text):
        return [Line(line, text)]
    if _is_divider(text):
        return [Divider(line, text)]
    if figure := _FIGURE.fullmatch(text.rstrip(",; \t")):
        return [Figure(line, figure[0].replace(",", ""), "")]
    if all(rows := [_cells(part, labels) for part in joined_rows(text, joiners)]):
        return [Row(line, cells) for cells in rows]
    return [_in_prose(text, line, labels)]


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
            text = re.sub(r"\[([^\[\]])\]", lambda box: f" {box[1].strip() or EMPTY_SIGN} ", text)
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


def _lists(text: str, line: int, hints: Hints) -> list[Item]:
    """What the line has in brackets, if that is boards or a row of one, with the words before."""
    spans = [
        (start, end) for start, end in _bracketed(text) if text[end : end + 1] not in (":", "?")
    ]
    values = [value for start, end in spans if (value := _data(text[start:end], line))]
    if not values:
        return []
    words = [Line(line, text[: spans[0][0]])] if AXES.search(text[: spans[0][0]]) else []
    if len(values) == 1 and is_flat(values[0]):
        row = row_of(values[0], line)
        are_cells = all(len(characters(c.strip())) <= 1 or are_numbers([c]) for c in row.cells)
        are_rows = isinstance(values[0][0], str) and len(row.cells[0]) == len(row.cells) > 1
        if are_cells and not are_rows:
            return [*words, row]
    return [*words, *in_value(values[0] if len(values) == 1 else values, line, hints)]


def _bracketed(text: str) -> Iterator[tuple[int, int]]:
    """Where each outermost pair of brackets starts and ends."""
    depth = start = 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "[({":
            if depth == 0:
                start = bracket.start()
            depth += 1
        elif depth > 0:
            depth -= 1
            if depth == 0:
                yield start, bracket.end()


def _data(text: str, line: int) -> Any:
    """The value in these brackets; None if they hold a remark."""
    try:
        [value] = parse_values(text, line) or [None]
    except LineError:
        return None
    held = list(leaves(value))
    if text[0] == "(" and len(held) < 2 and "," not in text:
        return None
    words = [leaf for leaf in held if not _is_data(leaf)]
    return None if len(words) * 8 > len(held) else value  # a matrix may have a slip in it


@lru_cache(maxsize=1000, typed=True)  # the rows of drawings repeat
def _is_data(leaf: Any) -> bool:
    if isinstance(leaf, str):
        return (
            len(leaf) < 2 or leaf.isdecimal() or is_square_name(leaf) or bool(_cells(leaf, set()))
        )
    return not isinstance(leaf, float)


def _is_divider(text: str) -> bool:
    signs = set(text) - set(" \t,;|")
    is_plain = len(signs) < 2 and not any(sign.isalnum() or sign in QUEENS for sign in signs)
    return is_plain or bool(DIVIDER.fullmatch(text))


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
    if _CAPTION.fullmatch(text):
        return []
    cells = [_TRUTH.get(cell, cell) for cell in cells_of(text)]
    squares = cells
    if 1 < len(cells) < 4 and cells[0].isdecimal() and not are_numbers(cells[1:2]):
        squares, text = cells_of(cells[1]), cells[1]  # as in `4 .Q..`
    is_row = (
        are_numbers(cells)
        or (is_lettered(cells) and (len(cells) == 1 or len(cells) < len(text)))  # not `abcd`
        or _is_drawn(squares, text)
        or (len(squares) > 2 and sum(cell in labels for cell in squares) > len(squares) / 2)
        or (len(cells) > 3 and _has_one_slip(cells))
    )
    return cells if is_row else []


def _is_drawn(cells: list[str], text: str) -> bool:
    """Is this a row such as `xQxx`, and not a short word such as `Done`?"""
    signs = set(cells)
    if any(len(characters(sign)) > 1 and not sign.isdecimal() for sign in signs):
        return False
    if len(cells) > 2 and len(characters(text)) >= 2 * len(cells) - 1:
        return True  # it is spaced out
    strange = {sign for sign in signs if sign.isalnum()} - PIECE_LETTERS - CROSSES - BITS
    if len(strange) > 1 or len(signs) > 4 or any(sign.isdigit() for sign in strange):
        return False
    return len(signs) < len(cells) or not re.search(r"[^\W\d_Qq]{2}|/", text)


def _has_one_slip(cells: list[str]) -> bool:
    """Is this a row of numbers with one stray cell inside it, as `0 0 NaN 1` is?"""
    return are_numbers([cells[0], cells[-1]]) and sum(not are_numbers([c]) for c in cells) == 1


def _in_prose(text: str, line: int, labels: set[str]) -> Item:
    """The row or the figure in a line such as `Solution 1: 1 3 0 2`; or else the line itself."""
    label = match[0] if (match := _LABEL.match(text[:300])) else ""
    rest = text[len(label) :]
    if said := _SAID.search(text[:300]):
        at = {said[1].lower(): said[2], said[3].lower(): said[4]}
        if len(at) == 2:
            return Row(line, [at["row"], at["col"]])
    if label and (figure := _FIGURE.fullmatch(rest.rstrip().removesuffix("."))):
        return Figure(line, figure[0].replace(",", ""), label)
    cells = _cells(rest, labels) if label and rest and not _WORD.fullmatch(rest) else []
    if (_is_divider(rest) and set(rest) - {EMPTY_SIGN, " "}) or re.search(
        "(?i)time|elapsed", label
    ):
        cells = []
    if not cells and (run := _NUMBERS.search(text)) and not _FIGURE.fullmatch(run[0]):
        label, cells = text[: run.start()], cells_of(run[0])
    if cells and re.fullmatch(r"(?i)\W*(?:row|rank|y)s?\W*", label) and are_numbers(cells):
        raise LineError(line, "these are rows; write the column of each row's piece, or pairs")
    if cells and has_words(label) and (number := re.search(r"(?i)\brow ([0-9]+)\W*$", label)):
        cells = [number[1], *cells]
    return Row(line, cells) if cells else Line(line, text)
