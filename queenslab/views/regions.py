"""The colours of a board's regions, the same in every view."""

import colorsys

from ..language.board import Board


def region_numbers(board: Board) -> list[list[int]]:
    """Each square's region, numbered from 0 in reading order; empty if there are none."""
    numbers: dict[str, int] = {}
    return [
        [numbers.setdefault(label, len(numbers)) for label in row] for row in board.regions or ()
    ]


def region_colour(number: int) -> tuple[int, int, int]:
    """A pale colour. Turning the hue by the golden angle keeps successive ones far apart."""
    hue = (0.58 + number * 0.381966) % 1
    red, green, blue = colorsys.hls_to_rgb(hue, (0.80, 0.68, 0.87)[number % 3], 0.65)
    return round(red * 255), round(green * 255), round(blue * 255)
