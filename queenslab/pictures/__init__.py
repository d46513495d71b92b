"""Pictures for `model.draw`: ready ones, and the marks to make your own."""

from .attributes import by, so_far
from .marks import box, disc, line, text

__all__ = ["box", "by", "disc", "line", "so_far", "text"]
