"""Chooses what a comparison's plot shows: what goes along the bottom, and what gets a line."""

from collections.abc import Callable, Sequence
from typing import Any

from ..errors import InputError
from ..language.model import reported_size
from ..views.plot import Line, Mark, Panel, Plot
from .agreement import Round
from .summary import Spread, Summary, summaries
from .sweep import Case, is_number, label, short


def plot_of(rounds: Sequence[Round]) -> Plot:
    rows = [summary for summary in summaries(rounds) if summary.seconds]
    if not rows:
        raise InputError("there is nothing to plot: no run has a time to show")
    cases = [round.case for round in rounds]
    across = _across(cases)
    over = list(dict.fromkeys(key for case in cases for key in case.sample))
    kind = "median " if over else ""
    # One run that was cut short is shown where it stopped, which may be before the limit.
    seconds = (lambda row: row.seconds) if over else (lambda row: row.spread("seconds"))
    panels = [
        _panel(f"{kind}seconds, build plus search", rows, across, seconds),
        _panel(f"{kind}nodes", rows, across, lambda row: row.nodes),
    ]
    panels = [panel for panel in panels if any(panel.lines.values())] or panels[:1]
    if over:
        panels.append(_panel("share solvable", rows, across, _share, is_share=True))
    goal = "first solution" if rounds[0].contest.first else "all solutions"
    if over:
        goal += f"; median and range over {', '.join(over)}"
    return Plot(f"{_subject(cases)}: {goal}", across or "model", panels)


def require_something_to_plot(cases: Sequence[Case]) -> None:
    if len(cases) == 1 and not cases[0].point and reported_size(cases[0].model) is None:
        raise InputError(
            f"a plot is drawn against n or a parameter that varies, and {cases[0].name} has no n"
        )


def _across(cases: Sequence[Case]) -> str | None:
    """The number that takes most values; or else any parameter that varies; or else the model."""
    values: dict[str, dict[str, Any]] = {}
    for case in cases:
        for key, value in case.point.items():
            values.setdefault(key, {})[short(value)] = value

    def merit(key: str) -> tuple[bool, bool, int]:
        return len(values[key]) > 1, all(map(is_number, values[key].values())), len(values[key])

    if values:
        return max(values, key=merit)
    return "n" if len(cases) == 1 else None


def _panel(
    name: str,
    rows: Sequence[Summary],
    across: str | None,
    measure: Callable[[Summary], Spread | None],
    is_share: bool = False,
) -> Panel:
    places = {row.case: _place(row.case, across) for row in rows}
    if not all(is_number(x) for x in places.values() if x is not None):
        places = {case: None if x is None else short(x) for case, x in places.items()}
    everywhere = list(dict.fromkeys(x for x in places.values() if x is not None))
    several = across is not None and len({row.case.name for row in rows}) > 1
    keys = _differing([row.case for row in rows]) - {across}
    lines: dict[Line, list[Mark]] = {}
    for row in rows:
        setting = label({key: value for key, value in row.case.point.items() if key in keys})
        line = Line(f"{row.case.name if several else ''} {setting}".strip(), row.solver)
        marks = lines.setdefault(line, [])
        if (spread := measure(row)) and (spread.median or is_share):
            cut = not is_share and row.timeouts > 0
            own = places[row.case]
            for x in everywhere if own is None else [own]:  # a model without it is a level line
                marks.append(
                    Mark(x, spread.median, spread.least, spread.most, spread.is_bound, cut)
                )
    return Panel(name, lines, is_share)


def _place(case: Case, across: str | None) -> Any:
    if across is None:
        return case.name
    if across in case.point:
        return "null" if case.point[across] is None else case.point[across]
    return reported_size(case.model) if across == "n" else None


def _share(row: Summary) -> Spread | None:
    """The range is what the share would be if the undecided runs all went one way or the other."""
    if row.share is None:
        return None
    verdicts, total = row.verdicts, len(row.runs)
    return Spread(row.share, verdicts.count(True) / total, 1 - verdicts.count(False) / total, False)


def _differing(cases: Sequence[Case]) -> set[str | None]:
    values = {(key, short(value)) for case in cases for key, value in case.point.items()}
    keys = [key for key, _ in values]
    return {key for key in keys if keys.count(key) > 1}


def _subject(cases: Sequence[Case]) -> str:
    """The models, and the settings that all of them share."""
    names = ", ".join(dict.fromkeys(case.name for case in cases))
    words = [str(case).removeprefix(case.name).split() for case in cases]
    shared = [word for word in words[0] if "=" in word and all(word in own for own in words)]
    return f"{names} ({' '.join(shared)})" if shared else names
