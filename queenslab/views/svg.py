"""Draws solutions as SVG: one board, or a contact sheet of many."""

import math
from collections.abc import Iterable, Iterator, Sequence

from ..checking.checker import objective_of
from ..language.board import Board, pieces_of
from ..language.grids import Grid
from ..language.model import Model
from ..language.parts import parts_of
from ..language.squares import Square, column_name
from ..language.variables import name_or_number
from ..pictures.choosing import Drawing, drawing_of
from ..pictures.panels import Occasion, width_of
from .regions import region_colour, region_numbers
from .svg_arrays import CELL, LETTER, ArrayPicture, Panel, borders, clean, pictures_of, text
from .svg_marks import panel_as_svg

MARGIN, LINE = 24, 20

# Outlines on a 32 by 32 square, so that the pictures depend on no chess font.
_BASE = "M8 24h16v3H8z"
OUTLINES = {
    "Q": "M9 23L5 10l6 7 1-10 4 9 4-9 1 10 6-7-4 13z" + _BASE,
    "K": "M10 23c-7-9 1-14 5-8v-4h-3V9h3V5h2v4h3v2h-3v4c4-6 12-1 5 8z" + _BASE,
    "R": "M11 23V13l-2-2V6h3v2h2.5V6h3v2H20V6h3v5l-2 2v10z" + _BASE,
    "B": "M12 23l1-3c-5-3-2-9 3-12a2 2 0 1 1 .1 0c5 3 8 9 3 12l1 3z" + _BASE,
    "N": "M11 23c0-4 4-5 4-9l-6 3-2-3 6-6V5l3 2c7 1 8 8 7 16z" + _BASE,
    "P": "M11 23l3-8a4 4 0 1 1 4 0l3 8z" + _BASE,
    "*": "M16 5l3 8 8 .5-6 5 2 8.5-7-4.5L9 27l2-8.5-6-5 8-.5z",
}


def contact_sheet(
    model: Model, solutions: Sequence[Sequence[int]], total: int = 0, *, is_proved: bool = True
) -> str:
    """All the solutions in a grid, numbered. `total` says how many there are, if more.

    `is_proved` says whether their objective, if they have one, is known to be the best.
    """
    pictures = pictures_of(model, solutions)
    drawing = drawing_of(model, Occasion(False, _seen(solutions))) if solutions else Drawing([])
    layers = math.prod(model.board.shape[:-2]) if model.has_board else 0
    layer_width = model.board.cols * CELL + MARGIN if model.has_board else 0
    board_height = model.board.rows * CELL + MARGIN if model.has_board else 0
    top = LINE + 6 + board_height
    below = [list(_panels(model, drawing, pictures, values, top)) for values in solutions]
    widest = max((panel.width for panels in below for panel in panels), default=0)
    width = max(layers * layer_width, widest + MARGIN, 140) + MARGIN // 2
    height = top + sum(panel.height for panels in below[:1] for panel in panels) + 8
    across = math.ceil(math.sqrt(len(solutions) * height / width * 1.5))  # so the sheet is 3 by 2
    across = max(1, min(across, len(solutions)))
    down = math.ceil(len(solutions) / across)

    title = str(model) if solutions else f"{model}: no solution to show"
    if solutions and model.objective and not is_proved:
        title += ": the objective is not proved best"
    if total > len(solutions):
        title += f": the first {len(solutions)} of {total:,} solutions"
    parts = []
    empty_board = "".join(_squares(model.board)) if model.has_board else ""
    for place, values in enumerate(solutions):
        x, y = place % across * width, place // across * height + 26
        caption = [f"{place + 1}"] if len(solutions) > 1 else []
        if (objective := objective_of(model, values)) is not None:
            caption.append(f"objective {objective}")
        parts += [f'<g transform="translate({x} {y})">', text(MARGIN, LINE - 4, ": ".join(caption))]
        pieces = pieces_of(model.board, values) if model.has_board else {}
        for layer in range(layers):
            parts += [f'<g transform="translate({MARGIN + layer * layer_width} {LINE + 2})">']
            parts += [empty_board, *_pieces(model.board, pieces, layer), "</g>"]
        parts += [panel.svg for panel in below[place]]
        parts.append("</g>")
    return document(title, across * width, down * height + 30, parts, drawing.note)


def document(title: str, width: int, height: int, parts: Iterable[str], note: str = "") -> str:
    """A whole SVG file. The title takes its top 26 pixels, and a note goes below `height`."""
    width = max(width, 9 * len(title) + 2 * MARGIN, round(width_of(note, 12)) + 2 * MARGIN)
    foot = [text(MARGIN, height + 8, note)] if note else []
    height += LINE * len(foot)
    head = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" '
        f'font-size="12" fill="#333"><title>{clean(title)}</title>',
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(MARGIN, 20, title, 'font-size="14" font-weight="bold"'),
    ]
    return "\n".join([*head, *parts, *foot, "</svg>\n"])


def _seen(solutions: Sequence[Sequence[int]]) -> dict[int, set[int]]:
    return dict(enumerate(map(set, zip(*solutions, strict=True))))


def _panels(
    model: Model,
    drawing: Drawing,
    pictures: dict[str, ArrayPicture],
    values: Sequence[int],
    top: int,
) -> Iterator[Panel]:
    """What goes below the board, from `top` down: the drawing, then all that it does not show."""
    for panel in drawing.panels:
        svg = panel_as_svg(panel, dict(enumerate(values)))
        height = math.ceil(panel.height) + 6
        moved = f'<g transform="translate({MARGIN} {top})">{svg}</g>'
        yield Panel(math.ceil(panel.width), height, moved)
        top += height
    drawn = drawing.variables
    for part in parts_of(model):
        if drawn and drawn.issuperset(part.indices if isinstance(part, Grid) else [part.index]):
            continue
        if isinstance(part, Grid):
            for width, height, svg in pictures[part.name].panels(values):
                yield Panel(width, height, f'<g transform="translate({MARGIN} {top})">{svg}</g>')
                top += height
        else:
            value = name_or_number(part, values[part.index])
            letters = len(part.name) + (len(value) if isinstance(value, str) else 0)
            line = text(MARGIN, top + 14, f"{part.name} = {value}", 'font-size="14"')
            yield Panel(LETTER * letters + 80 - MARGIN, LINE, line)
            top += LINE


def _squares(board: Board) -> Iterator[str]:
    regions = region_numbers(board)
    fills: dict[str, str] = {}
    for row in range(board.rows):
        for col in range(board.cols):
            x, y = col * CELL, row * CELL
            fill = "#b9c7d6" if (row + col) % 2 else "#eef2f6"
            if regions:
                fill = "#{:02x}{:02x}{:02x}".format(*region_colour(regions[row][col]))
            fills[fill] = fills.get(fill, "") + f"M{x} {y}h{CELL}v{CELL}h-{CELL}z"
    grid = ' stroke="#0003" stroke-width=".5"' if regions else ""
    yield from (f'<path d="{path}" fill="{fill}"{grid}/>' for fill, path in fills.items())
    outline = borders(regions or [[0] * board.cols] * board.rows)
    yield f'<path d="{outline}" fill="none" stroke="#333" stroke-width="2"/>'
    for row, col in board.blocked:
        cross = f"M{col * CELL + 9} {row * CELL + 9}l14 14m0-14l-14 14"
        yield f'<path d="{cross}" stroke="#a33" stroke-width="2"/>'
    for row in range(board.rows):
        yield text(-5, row * CELL + 20, str(board.rows - row), 'text-anchor="end"')
    below = board.rows * CELL + 14
    for col in range(board.cols):
        yield text(col * CELL + 16, below, column_name(col), 'text-anchor="middle"')


def _pieces(board: Board, pieces: dict[Square, str], layer: int) -> Iterator[str]:
    two_colours = not (board.pieces.isupper() or board.pieces.islower()) and len(board.pieces) > 1
    if len(board.shape) == 3:
        yield text(
            board.cols * CELL, board.rows * CELL + 28, f"layer {layer + 1}", 'text-anchor="end"'
        )
    for square, piece in pieces.items():
        *depth, row, col = square
        if depth and depth[0] != layer:
            continue
        fill = "#fff" if two_colours and piece.isupper() else "#1d2733"
        if square in board.given:
            fill = "#1560bd"
        yield (
            f'<path transform="translate({col * CELL} {row * CELL})" d="{OUTLINES[piece.upper()]}" '
            f'fill="{fill}" stroke="#1d2733" stroke-linejoin="round"/>'
        )
