"""What the table of runs and the table of medians share: each row's labels, and the layout."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ..language.model import reported_size
from ..views.tables import FOOTNOTES as FOOTNOTES
from ..views.tables import STAR as STAR
from ..views.tables import table
from .sweep import Case, is_number, short, written

CSV = (
    *("model", "n", "solver", "style", "status", "count", "objective"),
    *("build_seconds", "search_seconds", "seconds", "relative", "nodes"),
)
_WORDS = ("solver", "style")


def for_programs(
    cases: Sequence[Case], records: Sequence[Mapping[str, Any]], keys: Sequence[str], format: str
) -> str:
    """Plain numbers under `keys`, and after them each parameter that varies."""
    n_is_size = all(c.point["n"] == reported_size(c.model) for c in cases if "n" in c.point)
    varied = [key for key in _varied(cases) if key != "n" or not n_is_size]
    rows = [
        [plain(record[key]) for key in keys]
        + [written(case.point[key]) if key in case.point else "" for key in varied]
        for case, record in zip(cases, records, strict=True)
    ]
    return table([*keys, *(_header(key, keys) for key in varied)], rows, format)


def for_people(cases: Sequence[Case], rows: Sequence[Mapping[str, str]], format: str) -> str:
    """Each row after the model and the parameters that tell it apart."""
    labels: dict[str, list[str]] = {}
    numeric = ["n", *(header for header in rows[0] if header not in _WORDS)]
    if len({case.name for case in cases}) > 1:
        labels["model"] = [case.name for case in cases]
    sizes = [plain(reported_size(case.model)) for case in cases]
    if len(set(sizes)) > 1 and "n" not in _varied(cases) and not any(c.sample for c in cases):
        labels["n"] = sizes
    for key in _varied(cases):
        header = _header(key, ["model", *rows[0]])
        labels[header] = [short(case.point[key]) if key in case.point else "" for case in cases]
        if all(is_number(case.point.get(key, 0)) for case in cases):
            numeric.append(header)
    cells = [[*(own[k] for own in labels.values()), *row.values()] for k, row in enumerate(rows)]
    is_starred = any(row[header].endswith(STAR) for row in rows for header in row if "ms" in header)
    footnote = FOOTNOTES[format] if is_starred else ""
    return table([*labels, *rows[0]], cells, format, numeric) + footnote


def plain(value: object) -> str:
    if isinstance(value, bool):
        return written(value)
    if isinstance(value, float):
        return f"{value:.6f}"
    return "" if value is None else str(value)


def _varied(cases: Sequence[Case]) -> list[str]:
    return list(dict.fromkeys(key for case in cases for key in case.point))


def _header(parameter: str, taken: Collection[str]) -> str:
    """A graph's `nodes` are not the search's."""
    return f"{parameter} (parameter)" if parameter in taken else parameter
