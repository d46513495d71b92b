"""Reads back the boards and variables in the text that `solve` writes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .assignments import assignment_in, cells_in
from .cells import DIVIDER, Row
from .contents import Contents, Hints, LineError, Mark, Placement, shown
from .coordinates import by_rank, is_lettered
from .drawings import drawn_board
from .solve_json import adopt_regions, name_model
from .text import Line, has_words

_HEADING = re.compile(r"(.{1,2000}), solution [0-9]+(?:, objective (-?[0-9]{1,100}))?")
_NONE = re.compile(r"([^:]{1,2000}): no solution(?:, as .*)?")
_ARTICLE = re.compile(r"第 ?[0-9]+ ?个情况[:\uff1a]?")
_COLUMNS = "columns from 0:"
_NUMBER = re.compile(r".{1,2000} = -?[0-9]{1,100}")
_RANK = re.compile(r"([0-9]{1,4})[\s|\u2502]+([^\s|\u2502].*)")
_ONLY_OURS = re.compile(r"layer 1|[0-9]+ [^|]+  \|  [A-Z ]+|(?!(?:[nNk]|size|stars) ).+ =(?: .+)?")
# What `solve` says on standard error, which may have been saved with the rest.
_REMARK = re.compile(r"(warning|timeout|interrupted)[:,] .*|[0-9,]+ solutions?\b.*")


@dataclass
class _Section:
    """The lines of one solution."""

    board: Placement
    is_article: bool = False
    layers: list[list[Row]] = field(default_factory=lambda: [[]])
    regions: list[Row] = field(default_factory=list)
    ranks: dict[int, int] = field(default_factory=dict)  # by line
    rows: list[list[str]] | None = None  # of the array that is being read

    def assign(self, name: str, cells: list[Any]) -> None:
        self.board.variables[name] = cells
        self.rows = None if cells else cells  # `x =` alone: its rows follow, and fill this list


def is_solve_text(lines: Sequence[Line], hints: Hints) -> bool:
    if hints.answers and len(lines) > 1 and all(_NUMBER.fullmatch(text) for _, text in lines):
        return True
    if any(_is_heading(text) or text.startswith(_COLUMNS) for _, text in lines[:4]):
        return True
    is_drawn = any(_is_footer(text) for _, text in lines[:220])
    return is_drawn and any(_ONLY_OURS.fullmatch(text) for _, text in lines[:220])


def read_solve_text(lines: Sequence[Line], found: Contents) -> None:
    sections: list[_Section] = []
    headed = ended = False
    for line, text in lines:
        text = text.strip()
        if _is_heading(text):
            sections += _opened(line, text, found)
            headed = True
        elif _REMARK.fullmatch(text):
            continue
        elif sections and sections[-1].rows is not None and not assignment_in(text):
            if cells := cells_in(text):
                sections[-1].rows.append(cells)
        elif DIVIDER.fullmatch(text):
            continue
        elif assignment := assignment_in(text):
            if not sections or assignment[0] in sections[-1].board.variables:
                sections.append(_Section(Placement(line)))
            sections[-1].assign(*assignment)
        elif _is_footer(text):
            if not text.lower().startswith("a"):
                raise LineError(line, "the columns must run from a, on the left")
            ended = bool(sections and sections[-1].layers[-1]) and not headed
        else:
            continues = text.startswith("layer ") and text != "layer 1"
            is_open = sections and (continues or not ended)
            section = sections[-1] if is_open else _Section(Placement(line))
            if not _add_line(section, line, text):
                if headed and not (has_words(text) and line == lines[-1].number):
                    raise LineError(line, f"{shown(text)} is not part of a board")
                continue  # a title, or a closing remark
            if not is_open:
                sections.append(section)
            ended = text.startswith(_COLUMNS) and not headed
    found.boards += [_finished(section, found) for section in sections]


def _is_heading(text: str) -> bool:
    text = text.strip()
    return bool(_ARTICLE.fullmatch(text) or _HEADING.fullmatch(text) or _NONE.fullmatch(text))


def _is_footer(text: str) -> bool:
    return is_lettered(text[:1000].split())


def _opened(line: int, text: str, found: Contents) -> list[_Section]:
    """The section that a heading opens, if any. It also notes the model that the heading names."""
    if _ARTICLE.fullmatch(text):
        return [_Section(Placement(line), is_article=True)]
    solution = _HEADING.fullmatch(text)
    heading = solution or _NONE.fullmatch(text)
    assert heading
    name, *settings = re.split(r" (\w+)=", heading[1])
    name_model(name, dict(zip(settings[::2], settings[1::2], strict=True)), line, found)
    if not solution:
        return []
    return [_Section(Placement(line, objective=int(solution[2]) if solution[2] else None))]


def _add_line(section: _Section, line: int, text: str) -> bool:
    if text.startswith(_COLUMNS):
        numbers = text.removeprefix(_COLUMNS)
        if section.board.columns or not re.fullmatch(r"(?:\s++[0-9]{1,18}+)++", numbers):
            raise LineError(line, f"a board has one `{_COLUMNS}`, and then whole numbers")
        section.board.columns = list(map(int, numbers.split()))
    elif re.fullmatch("layer [0-9]+", text):
        section.layers.append([])
    elif section.is_article and re.fullmatch(r"[0-9\s]+", text):
        section.layers[-1].append(Row(line, text.split()))
    else:
        row, regions = _ranked(line, text)
        if not row.cells or section.is_article:
            return False
        section.layers[-1].append(row)
        section.ranks[line] = int(re.split(r"\D", text)[0])
        if regions.cells:
            section.regions.append(regions)
    return True


def _ranked(line: int, text: str) -> tuple[Row, Row]:
    """The squares of a row that starts with its rank, and the labels of their regions."""
    match = _RANK.fullmatch(text.strip())
    squares, labels = match[2] if match else "", ""
    squares = re.sub(r"[|\u2502]\s*[0-9]*$", "", squares)
    if squares.count("|") == 1:
        squares, _, labels = squares.partition("|")
    return Row(line, re.findall(r"[^\s\[\]|\u2502]+", squares)), Row(line, labels.split())


def _finished(section: _Section, found: Contents) -> Placement:
    board = section.board

    def upright(rows: list[Row]) -> list[Row]:
        ranks = [section.ranks[row.line] for row in rows if not section.is_article]
        return by_rank(rows, ranks, found.notes) if ranks else rows

    filler = "0" if section.is_article else None
    layers = [drawn_board(upright(rows), Hints(), filler) for rows in section.layers if rows]
    if not (layers or board.columns or board.variables):
        raise LineError(board.line, "no board follows this heading")
    for z, layer in enumerate(layers):
        assert layer.shape
        if layer.shape != layers[0].shape or board.columns:
            raise LineError(layer.line, "this is not the same shape as the layer above")
        board.shape, marks = layer.shape, layer.marks
        if len(section.layers) > 1:
            board.shape = (len(layers), *layer.shape)
            marks = [Mark((z, *map(int, m.square)), m.symbol, m.line) for m in marks]
        board.marks += marks
    if section.regions and board.shape:
        if len(section.regions) != board.shape[-2] * len(layers):
            raise LineError(section.regions[0].line, "only some rows have their regions")
        adopt_regions(upright(section.regions[: board.shape[-2]]), found)
    return board
