"""Standard output and standard error, for a command that has no terminal."""

import io
import re
from collections.abc import Callable

MAX_SHOWN = 100_000  # characters


class Printed(io.TextIOBase):
    """Keeps the start of what is written. It shows that at once, since the run may never end."""

    def __init__(self, show: Callable[[str], object] = lambda text: None) -> None:
        self._show, self._kept, self._length = show, io.StringIO(), 0

    def write(self, text: str, /) -> int:
        if kept := text[: max(0, MAX_SHOWN - self._length)]:
            self._kept.write(kept)
            self._show(kept)
        self._length += len(text)
        return len(text)

    @property
    def text(self) -> str:
        more = self._length - MAX_SHOWN
        return self._kept.getvalue() + (f"\n... and {more:,} more characters" if more > 0 else "")


class Messages(Printed):
    """A line that ends in a carriage return, to be written over, is progress."""

    def __init__(self, show_progress: Callable[[str], object]) -> None:
        super().__init__()
        self._show_progress, self._line = show_progress, ""

    def isatty(self) -> bool:
        return True

    def write(self, text: str, /) -> int:
        *lines, rest = re.split(r"(?<=[\r\n])", self._line + text)
        self._line = rest[:MAX_SHOWN]
        for line in lines:
            if line.endswith("\r"):
                self._show_progress(line.strip())
            else:
                super().write(line)
        return len(text)

    @property
    def text(self) -> str:
        return super().text + self._line
