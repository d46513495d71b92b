"""What `compare` returns, and the ways to show it."""

import os
from collections.abc import Mapping, Sequence
from html import escape

from ..errors import unknown
from ..running.results import Result
from ..views import tables
from ..views.documents import to_json
from ..views.plot import draw_plot, plot_format
from ..views.saving import save_file
from ..views.solutions import JSON_VERSION, as_text
from ..views.text import MAX_DRAWN_SIDE
from .judging import Round, is_finished
from .timings import records, timing_table
from .verdict import evidence, verdict

FORMATS = (*tables.FORMATS, "json")


class Comparison:
    """Several solvers' runs, on one model or several, and the verdict on them."""

    def __init__(self, rounds: Sequence[Round], styles: Mapping[str, str]) -> None:
        self._rounds, self._styles = rounds, styles

    @property
    def runs(self) -> list[Result]:
        return [run for round in self._rounds for run in round.runs]

    @property
    def agree(self) -> bool | None:
        """Whether the finished runs gave the same, valid answers; None if no two finished."""
        verdicts = [round.agree for round in self._rounds if round.agree is not None]
        return all(verdicts) if verdicts else None

    @property
    def faults(self) -> list[str]:
        """Everything found wrong, a difference from a published figure included."""
        return [fault.message for round in self._rounds for fault in round.faults]

    @property
    def verdict(self) -> str:
        """One line for each model."""
        return "\n".join(self._label(round) + verdict(round) for round in self._rounds)

    def render(self, format: str = "text", *, colour: bool = False) -> str:
        """The report as `text` or `json`, or its table as `github`, `latex`, `html` or `csv`."""
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        if format == "json":
            report = {"version": JSON_VERSION, "agree": self.agree, "verdict": self.verdict}
            runs = records(self._rounds, self._styles)
            return to_json({**report, "faults": self.faults, "runs": runs}, indent=2) + "\n"
        table = timing_table(self._rounds, self._styles, format)
        if format != "text":
            return table
        parts = [self._board(colour), table.rstrip("\n"), self._findings(colour)]
        return "\n\n".join(filter(None, parts)) + "\n"

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Save time and nodes against n, as a `.png`, `.svg` or `.pdf` file."""
        save_file(path, self._picture(plot_format(path)))

    def __bool__(self) -> bool:
        """Whether they agree, and nothing is wrong."""
        return bool(self.agree) and not self.faults

    def __repr__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        return f"{self.render('html')}<pre>{escape(self._findings())}</pre>"

    def _picture(self, format: str) -> bytes:
        goal = "first solution" if self._rounds[0].contest.first else "all solutions"
        return draw_plot(records(self._rounds, self._styles), goal, format)

    def _findings(self, colour: bool = False) -> str:
        """Why any run stopped, the boards that show any fault, and the verdict."""
        stopped = [
            f"{self._label(round)}{run.solver}: {run.status}: {run.reason}"
            for round in self._rounds
            for run in round.runs
            if not is_finished(run)
        ]
        boards = [
            self._label(round) + evidence(fault, round.contest.time_limit, colour)
            for round in self._rounds
            for fault in round.faults
            if fault.evidence is not None
        ]
        return "\n\n".join(filter(None, ["\n".join(stopped), *boards, self.verdict]))

    def _board(self, colour: bool) -> str:
        round, model = self._rounds[0], self._rounds[0].model
        if len(self._rounds) > 1:
            return ""
        solutions = [s.values for run in round.runs if is_finished(run) for s in run.solutions]
        too_large = model.has_board and max(model.board.shape) > MAX_DRAWN_SIDE
        if round.faults or not solutions or too_large:
            return str(model)
        return f"{model}\n{as_text(model, min(solutions), colour)}"

    def _label(self, round: Round) -> str:
        return f"{round.model}: " if len(self._rounds) > 1 else ""
