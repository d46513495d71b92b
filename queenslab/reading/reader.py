"""Reads a file or a Python value, in the forms that suit the model."""

from typing import Any

from ..language.model import Model
from .brackets import leaves, long_json
from .contents import USUAL_SIDE, Contents, Expected, LineError, naming, quoted
from .data import read_rows
from .lines import rows_in
from .lists import rows_in_value
from .prose import is_prose, without_comments
from .rows import Row
from .solve_text import is_solve_text, read_solve_text
from .text import Line, cleaned, lines_of
from .variables import read_variables


def read(content: Any, expected: Expected, model: Model | None, source: str = "") -> Contents:
    """`content` is text, or lists and dictionaries. `model` is None until it can be built."""
    found = Contents(source)
    with naming(source):
        if isinstance(content, str):
            content = cleaned(content)
            if not content.strip():
                raise LineError(0, "this is empty, so it holds no board or puzzle")
            content = long_json(content) or content
        _read(content, expected, model, found)
        if expected.pick is not None and not found.is_picked:
            chosen = found.choose([answer.line for answer in found.answers] or [0], expected.pick)
            found.answers = found.answers[chosen : chosen + 1]
        if not (found.model or found.n or found.answers or found.blocked or found.parameters):
            raise LineError(0, "this holds no board or puzzle")
    return found


def _read(content: Any, expected: Expected, model: Model | None, found: Contents) -> None:
    if model and expected.purpose != "puzzle" and not model.has_board:
        _refuse_unless_prose(read_variables(content, model, found), found)
        return
    if not isinstance(content, str):
        rows = rows_in_value(content, 0)
    elif is_solve_text(lines := lines_of(content), model if expected.purpose != "puzzle" else None):
        _refuse_unless_prose(read_solve_text(lines, found), found)
        return
    else:
        rows = rows_in(without_comments(content), expected)
    if model and not model.has_board and not expected.takes_regions:
        _require_data(rows, model)
    read_rows(rows, expected, found)


def _refuse_unless_prose(lines: list[Line], found: Contents) -> None:
    values = {str(v) for answer in found.answers[:1] for v in leaves(answer.variables) if lines}
    for number, text in lines:
        if text.strip().isdecimal() or not is_prose(without_comments(text), USUAL_SIDE, values):
            raise LineError(number, f"{quoted(text)} is not part of an answer")


def _require_data(rows: list[Row], model: Model) -> None:
    """A model with no board is never given one. Its file sets its parameters by name."""
    for row in rows:
        if row.kind == "broken":
            raise row.value
        is_title = row.kind in ("text", "rule", "edge") and is_prose(row.text, USUAL_SIDE)
        if row.kind not in ("statement", "object") and not is_title:
            names = ", ".join(model.parameters) or "it has none"
            raise LineError(
                row.line,
                f"{quoted(row.text)} is not read: {model.name} has no board, so its file "
                f"sets its parameters by name ({names}), as JSON or as `name = value`",
            )
