"""Tables of text cells in every format, with each cell kept as text."""

import csv
import io
import re
from collections.abc import Collection, Sequence

from ..errors import InputError

FORMATS = ("text", "github", "latex", "html", "csv")

_LATEX = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{"[": "{[}", "]": "{]}", "*": "{*}", "|": r"\textbar{}", "\\": r"\textbackslash{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}"},
    **{"^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
}
_MARKDOWN = {
    **{character: "\\" + character for character in "\\|*_`[]~$"},
    **{"&": "&amp;", "<": "&lt;", ">": "&gt;"},
}
_STYLES = {
    "text": ("simple", {}),
    "github": ("pipe", _MARKDOWN),  # GitHub's syntax, with the alignment marked
    "latex": ("latex_raw", _LATEX),  # tabulate's own escaping leaves | and [
    "html": ("html", {}),
}


def table(
    headers: Sequence[str],
    rows: Sequence[Sequence[str]],
    format: str,
    numeric: Collection[str] = (),
) -> str:
    """The columns named in `numeric` are aligned right."""
    if format == "csv":
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            map(_inert, row) for row in [headers, *rows]
        )
        return text.getvalue()
    try:
        from tabulate import tabulate
    except ImportError:
        raise InputError("tabulate is not installed: pip install tabulate") from None

    style, escapes = _STYLES[format]
    escape = str.maketrans(escapes)
    head, *body = [[_one_line(cell).translate(escape) for cell in row] for row in [headers, *rows]]
    align = ["right" if header in numeric else "left" for header in headers] if body else None
    # Left to parse numbers, tabulate would print 14772512 as 1.47725e+07.
    return str(tabulate(body, head, style, disable_numparse=True, colalign=align)) + "\n"


def _one_line(cell: str) -> str:
    return "".join(c if c.isprintable() else " " for c in cell)


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-\d+", cell)
    return "'" + cell if is_formula else cell
