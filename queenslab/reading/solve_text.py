"""Reads back the text that `solve` writes: a heading, a board, and a line for each variable."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..language.model import Model, named_variables
from ..language.pieces import EMPTY_SIGN
from .contents import Contents, LineError, Mark, Written
from .coordinates import by_rank, is_lettered
from .rows import FRAME, Row, common_width
from .solve_json import adopt_regions, name_model
from .text import Line

_HEADING = re.compile(
    r"(.{1,2000})(?:, (solution) [0-9]+(?:, objective (-?[0-9]{1,100}))?|: no solution(?:, as .*)?)"
)
_SETTING = re.compile(r" (\w+)=")
_ARTICLE = re.compile(r"第 ?[0-9]+ ?个情况[:\uff1a]?")
_COLUMNS = "columns from 0:"
_RANKED = re.compile(
    r"([0-9]{1,4})[\s|\u2502]+([^\s|\u2502].*?)(?:  \|  ([A-Z ]+)|[|\u2502 ]+\1?)?"
)
_STRING = r'"(?:[^"\\]|\\.)*+"'
_CELL = re.compile(_STRING + r"|[^\s|\[\],;*\u2502\u2503\u2551]+")
_ASSIGNMENT = re.compile(rf'(?!")(.{{1,2000}}?) *= *((?:{_STRING}|[^="])*+)')
# What `solve` says on standard error, which may have been saved with the rest.
_REMARK = re.compile(r"(?:warning|timeout|interrupted)[:,] .*|[0-9,]+ solutions?\b.*")


@dataclass
class _Section:
    """The lines of one solution."""

    answer: Written
    is_article: bool = False
    layers: list[list[Row]] = field(default_factory=lambda: [[]])
    regions: list[Row] = field(default_factory=list)
    array: list[list[str]] | None = None  # the rows so far of the array that is being read


def is_solve_text(lines: Sequence[Line], model: Model | None) -> bool:
    """It has a heading. A solution printed alone has none, but may have what only we write."""
    texts = [text.strip() for _, text in lines[:220]]
    if any(_is_heading(text) or text.startswith(_COLUMNS) for text in texts[:4]):
        return True
    if model and named_variables(model) and any(map(_assignment, texts)):
        return True
    has_crosses = model and model.has_board and model.board.blocked and "x" in "".join(texts)
    is_ours = has_crosses or any(text == "layer 1" or "  |  A" in text for text in texts)
    return bool(is_ours) and any(map(_is_footer, texts))


def read_solve_text(lines: Sequence[Line], found: Contents) -> list[Line]:
    """Add the answers to `found`, and give back the lines that are no part of one."""
    sections: list[_Section] = []
    rest: list[Line] = []
    is_headed = has_ended = False
    for line, text in lines:
        text = text.strip()
        last = sections[-1] if sections else None
        if _is_heading(text):
            sections += _opened(line, text, found)
            is_headed = True
        elif assignment := _assignment(text):
            if not last or assignment[0] in last.answer.variables:
                sections.append(last := _Section(Written("values", line)))
            last.answer.variables[assignment[0]] = cells = cells_in(assignment[1])
            last.array = None if cells else cells  # `x =` alone: its rows follow, and fill this
        elif _REMARK.fullmatch(text):
            continue
        elif (
            last
            and last.array is not None
            and not (
                text[0].isdigit()
                and has_ended
                and not is_headed
                and _RANKED.fullmatch(text)
                and EMPTY_SIGN in text
            )
        ):
            last.array += filter(None, [cells_in(text)])
        elif FRAME.fullmatch(text):
            continue
        elif (
            _is_footer(text)
            and last
            and last.layers[-1]
            and len(text.split()) == len(last.layers[-1][0].cells)
        ):
            if not text.lower().startswith("a"):
                raise LineError(line, "the columns must run from a, on the left")
            has_ended = True
        else:
            goes_on = (
                is_headed or not has_ended or (text.startswith("layer ") and text != "layer 1")
            )
            section = last if last and goes_on else _Section(Written("values", line))
            if not _add_to_board(section, line, text):
                rest += (
                    [] if _is_footer(text) and text.lower().startswith("a") else [Line(line, text)]
                )
                continue
            sections += [] if section is last else [section]
            has_ended = text.startswith(_COLUMNS)
        if sections:
            sections[-1].answer.last_line = line
    found.answers += [_finished(section, found) for section in sections]
    return rest


def cells_in(text: str) -> list[Any]:
    """`1* [2] | 3` as 1, 2 and 3, without the marks that `solve` and `check` add."""
    if FRAME.fullmatch(text) and "_" not in text:
        return []
    return [_unquoted(cell) for cell in _CELL.findall(text)]


def _is_heading(text: str) -> bool:
    return bool(_ARTICLE.fullmatch(text) or ("solution" in text and _HEADING.fullmatch(text)))


def _is_footer(text: str) -> bool:
    return is_lettered(text[:5000].split())


def _assignment(text: str) -> tuple[str, str] | None:
    match = "=" in text and not FRAME.fullmatch(text) and _ASSIGNMENT.fullmatch(text)
    return (match[1], match[2]) if match else None


def _opened(line: int, text: str, found: Contents) -> list[_Section]:
    """The section that a heading opens, if any. It also notes the model that the heading names."""
    if not (heading := _HEADING.fullmatch(text)):
        return [_Section(Written("drawing", line), is_article=True)]
    name, *settings = _SETTING.split(heading[1])
    name_model(name, dict(zip(settings[::2], settings[1::2], strict=True)), line, found)
    objective = int(heading[3]) if heading[3] else None
    return [_Section(Written("values", line, objective=objective))] if heading[2] else []


def _add_to_board(section: _Section, line: int, text: str) -> bool:
    words = text.removeprefix(_COLUMNS).split()
    are_numbers = all(word.isdecimal() and len(word) < 19 for word in words)
    if text.startswith(_COLUMNS):
        if section.answer.columns or not (words and are_numbers):
            raise LineError(line, f"a board has one `{_COLUMNS}`, and then whole numbers")
        section.answer.columns = list(map(int, words))
    elif section.is_article:
        section.layers[-1] += [Row(line, text, "numbers", words)] if are_numbers else []
        return are_numbers
    elif len(words) == 2 and words[0] == "layer" and words[1].isdecimal():
        section.layers.append([])
    elif (ranked := _RANKED.fullmatch(text)) and all(len(c) == 1 for c in _squares(ranked[2])):
        section.layers[-1].append(Row(line, text, "signs", _squares(ranked[2]), ranked[1]))
        if ranked[3]:
            section.regions.append(Row(line, text, "text", ranked[3].split(), ranked[1]))
    else:
        return False
    return True


def _squares(text: str) -> list[str]:
    return text.translate(str.maketrans("[]|\u2502", "    ")).split()


def _finished(section: _Section, found: Contents) -> Written:
    answer, empty = section.answer, "0" if section.is_article else EMPTY_SIGN

    def upright(rows: list[Row]) -> list[Row]:
        ranks = [int(row.label) for row in rows if row.label]
        return by_rank(rows, ranks, found.notes) if ranks else rows

    layers = [upright(rows) for rows in section.layers if rows]
    if not (layers or answer.columns or answer.variables or found.model):
        raise LineError(answer.line, "no board follows this heading")
    for depth, rows in enumerate(layers):
        shape, layer = (len(rows), common_width(rows)), (depth,) * (len(section.layers) > 1)
        if answer.columns or (answer.shape or shape)[-2:] != shape:
            raise LineError(rows[0].line, "this is not the same shape as the layer above")
        answer.shape = (len(layers),) * len(layer) + shape
        answer.marks += [
            Mark((*layer, r, c), cell, row.line)
            for r, row in enumerate(rows)
            for c, cell in enumerate(row.cells)
            if cell != empty
        ]
    if section.regions:
        if len(section.regions) != sum(map(len, layers)):
            raise LineError(section.regions[0].line, "only some rows have their regions")
        adopt_regions(upright(section.regions[: len(layers[0])]), found)
    return answer


def _unquoted(cell: str) -> str:
    try:
        return str(json.loads(cell)) if cell.startswith('"') else cell
    except ValueError:
        return cell
