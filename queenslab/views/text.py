"""Draws a board in plain text, with its coordinates."""

import os
from collections.abc import Collection, Mapping
from itertools import product
from typing import TextIO

from ..language.board import Board
from ..language.pieces import BLOCKED_SIGN, EMPTY_SIGN
from ..language.squares import Square, column_name
from .regions import region_colour, region_numbers

MAX_DRAWN_SIDE = 64


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def draw_text(
    board: Board,
    pieces: Mapping[Square, str],
    marked: Collection[Square] = (),
    colour: bool = False,
) -> str:
    """`pieces` maps squares to one character each. Those `marked` are put in brackets.

    Regions are shown by colour, or else as a second grid of labels, right of a `|`.
    """
    width = len(column_name(board.cols - 1))
    margin = len(str(board.rows))
    blocked, marked, regions = set(board.blocked), set(marked), region_numbers(board)
    is_painted = colour and bool(regions)
    gap = " " if marked or is_painted else ""  # room for a bracket, or for colour on both sides

    def cell(square: Square) -> str:
        symbol = pieces.get(square, BLOCKED_SIGN if square in blocked else EMPTY_SIGN).rjust(width)
        symbol = f"[{symbol}]" if square in marked else f" {symbol}{gap}"
        if is_painted:
            red, green, blue = region_colour(regions[square[-2]][square[-1]])
            return f"\x1b[1;38;5;16;48;2;{red};{green};{blue}m{symbol}\x1b[0m"
        return symbol

    footer = "".join(f" {column_name(col):>{width}}{gap}" for col in range(board.cols))
    lines = []
    for layer in product(*map(range, board.shape[:-2])):  # a flat board has one, which is ()
        if layer:
            lines.append(f"layer {layer[0] + 1}")
        for row in range(board.rows):
            line = f"{board.rows - row:>{margin}} "
            line += "".join(cell((*layer, row, col)) for col in range(board.cols))
            if regions and not colour:
                line += "  |  " + " ".join(column_name(k).upper() for k in regions[row])
            lines.append(line.rstrip())
        lines.append(f"{' ' * margin} {footer}".rstrip())
    return "\n".join(lines)


def one_line(text: str) -> str:
    """With a space for each line break or other control character."""
    return "".join(character if character.isprintable() else " " for character in text)
