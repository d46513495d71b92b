"""Reads a board as students write one: columns, squares, a 0/1 matrix or rows of text."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from ..language.board import Board
from ..language.squares import Square

Layout: TypeAlias = frozenset[tuple[Square, str]]

_PIECE_SIGNS = "1Qq♛♕"
_EMPTY_SIGNS = "._-0·□⬜"


class Unreadable(Exception):
    """It is no board of this size. The message says why."""


class OffBoard(Unreadable):
    def __init__(self, board: Board, width: int) -> None:
        super().__init__(f"goes off the board, whose columns are 0 to {board.cols - 1}")
        self.width = width  # the columns that it would need


def layout(pieces: Mapping[Square, str]) -> Layout:
    return frozenset(pieces.items())


def read(board: Board, item: Any, first: int = 0) -> Layout:
    """`first` is the number of the first row and column."""
    if isinstance(item, dict) and all(key.isdecimal() for key in item):  # {row: column}
        item = [item[key] for key in sorted(item, key=int)]
    if isinstance(item, str):
        is_columns = re.fullmatch(r"[0-9]{1,20}|[0-9]{1,2}([ ,]+[0-9]{1,2})+", item.strip())
        numbers = re.findall("[0-9]" if item.strip().isdigit() else "[0-9]+", item)
        item = list(map(int, numbers)) if is_columns else item.strip("\r\n").splitlines()
    if not isinstance(item, list):
        raise Unreadable("is not a board")

    if item and all(map(_is_whole, item)):
        if len(item) != board.rows:
            raise Unreadable(f"has length {len(item)}, not {board.rows}")
        return _squares(board, [[row + first, col] for row, col in enumerate(item)], first)
    if not all(isinstance(row, str | list) for row in item):
        raise Unreadable("is not a board")
    rows = [_cells(row, board.cols) if isinstance(row, str) else row for row in item]
    if [len(row) for row in rows] == [board.cols] * board.rows:
        cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
        signs = _signs(board, list(cells.values()))
        return layout(
            {at: piece for at, cell in cells.items() if (piece := _piece(board, cell, signs))}
        )
    if all(len(row) == 2 and all(map(_is_whole, row)) for row in rows):
        return _squares(board, rows, first)
    raise Unreadable(f"is not a board of {board.rows}x{board.cols}")


def _cells(text: str, width: int) -> list[str]:
    """One character each, unless there are spaces between them."""
    if len(text) == width:
        return list(text)
    return text.split() if len(text.split()) > 1 else list(text.strip())


def _squares(board: Board, pairs: list[Any], first: int) -> Layout:
    squares = [(int(row) - first, int(col) - first) for row, col in pairs]
    if not all(square in board for square in squares):
        raise OffBoard(board, 1 + max(col for _, col in squares))
    return layout(dict.fromkeys(squares, board.pieces[0]))


def _signs(board: Board, cells: list[Any]) -> dict[str, str]:
    """The piece that each sign in a drawing stands for. Any other sign is an empty square."""
    known = dict.fromkeys(_PIECE_SIGNS, board.pieces[0]) | {piece: piece for piece in board.pieces}
    used = {cell.strip() or "." for cell in cells if isinstance(cell, str)}
    strange = sorted(sign for sign in used if len(sign) == 1 and sign not in _EMPTY_SIGNS)
    is_blank = len(cells) > 1 and all(cell == cells[0] for cell in cells)
    if is_blank or not strange or used & known.keys():
        return known
    if len(strange) == len(board.pieces) == 1:  # as X among dots
        return {strange[0]: board.pieces[0]}
    raise Unreadable(
        f"has {' and '.join(map(repr, strange[:3]))} on its squares: "
        f"draw a piece as {board.pieces[0]!r} and an empty square as '.'"
    )


def _piece(board: Board, cell: Any, signs: Mapping[str, str]) -> str:
    if isinstance(cell, str) and len(cell.strip()) <= 1:
        return signs.get(cell.strip(), "")
    if cell is None or cell in range(len(board.pieces) + 1):
        return board.pieces[int(cell) - 1] if cell else ""
    raise Unreadable(f"has {cell!r} on a square")


def _is_whole(value: Any) -> bool:
    return isinstance(value, int) or (isinstance(value, float) and value.is_integer())
