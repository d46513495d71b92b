"""Writes a picture's marks as SVG."""

import math
from collections.abc import Container, Iterator, Mapping

from ..pictures.marks import Mark
from ..pictures.panels import Panel
from ..pictures.shapes import Shape, shapes_of
from .svg_arrays import clean

_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
_FAINT_TEXT = 0.7  # fainter than this, it cannot be read


def panel_as_svg(
    panel: Panel, assigned: Mapping[int, int], marked: Container[Mark] = (), colour: str = ""
) -> str:
    """An `<svg>` of the panel's size, to put inside another. `marked` marks are in `colour`."""
    frame = _numbers(panel.left, panel.top, panel.width, panel.height)
    parts = [f'<svg width="{frame[2]}" height="{frame[3]}" viewBox="{" ".join(frame)}">']
    for mark in panel.marks:
        for shape in shapes_of(mark, assigned):
            if mark in marked:
                outline = shape._replace(colour=colour, fill=None, opacity=1)
                parts += [*_elements(shape, mark.size), *_elements(outline, max(mark.size, 3))]
            else:
                parts += _elements(shape, mark.size)
    return "".join([*parts, "</svg>"])


def _elements(shape: Shape, thickness: float) -> Iterator[str]:
    mark, (x, y, *more) = shape.mark, shape.place
    if mark.shape == "text":
        if shape.words:
            style = f'font-size="{mark.size:g}" text-anchor="{_ANCHORS[mark.align]}"'
            style += f' fill="{shape.colour or "none"}"'
            style += f' opacity="{_FAINT_TEXT}"' if shape.opacity < 1 else ""
            yield f"<text {_named(x=x, y=y + 0.35 * mark.size)} {style}>{clean(shape.words)}</text>"
        return
    style = f'stroke="{shape.colour or "none"}" stroke-width="{thickness:g}"'
    style += f' opacity="{shape.opacity:.2f}"' if shape.opacity < 1 else ""
    filled = f'fill="{shape.fill or "none"}" {style}'
    if mark.shape == "line":
        is_visible = shape.opacity > 0.1  # or else it is one of a great many, and is kept plain
        dashes = ' stroke-dasharray="5 3"' if is_visible and shape.opacity < 1 else ""
        path = _path(x, y, more[0], more[1], mark.has_arrow and is_visible)
        yield f'<path d="{path}" {filled}{dashes}/>'
    elif mark.shape == "disc":
        yield f"<circle {_named(cx=x, cy=y, r=abs(more[0]))} {filled}/>"
    else:
        width, height = more
        corner = _named(x=min(x, x + width), y=min(y, y + height))
        yield f"<rect {corner} {_named(width=abs(width), height=abs(height))} {filled}/>"


def _path(x1: float, y1: float, x2: float, y2: float, has_arrow: bool) -> str:
    path = "M{} {}L{} {}".format(*_numbers(x1, y1, x2, y2))
    if has_arrow and (length := math.hypot(x2 - x1, y2 - y1)):
        x, y = (x1 + x2) / 2, (y1 + y2) / 2
        dx, dy = 3.5 * (x2 - x1) / length, 3.5 * (y2 - y1) / length
        head = _numbers(x - dx - dy, y - dy + dx, x + dx, y + dy, x - dx + dy, y - dy - dx)
        path += "M{} {}L{} {}L{} {}".format(*head)
    return path


def _named(**numbers: float) -> str:
    return " ".join(f'{name}="{_numbers(number)[0]}"' for name, number in numbers.items())


def _numbers(*numbers: float) -> list[str]:
    return [f"{number:z.1f}".removesuffix(".0") for number in numbers]
