"""Pictures for `model.draw`: ready ones, and the marks to make your own. Start at marks.py.

attributes  what a mark's place, colour and words can depend on
colours     the colours that it can have
shapes      what is drawn for a mark, given the variables that are assigned
panels      marks in a frame
choosing    which pictures a model has

The ready pictures are graphs, tours, schedules, loads, grids and packings. They share arguments,
limits, axes, swatches, maps and gantt. The files that start with layout place a graph's vertices.
"""

from .attributes import by, so_far
from .graphs import graph
from .grids import grid
from .loads import load
from .marks import box, disc, line, text
from .packings import rectangles
from .schedules import schedule
from .tours import tour

__all__ = [
    "box",
    "by",
    "disc",
    "graph",
    "grid",
    "line",
    "load",
    "rectangles",
    "schedule",
    "so_far",
    "text",
    "tour",
]
