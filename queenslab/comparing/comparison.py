"""What `compare` returns, and the ways to show it."""

import os
from collections.abc import Sequence
from functools import cached_property
from html import escape
from typing import Any

from ..documents import to_json
from ..errors import unknown
from ..results import Result
from ..views import tables
from ..views.saving import save_file
from ..views.solutions import JSON_VERSION, as_text
from ..views.text import MAX_DRAWN_SIDE
from . import differences, medians
from .agreement import Round, is_finished
from .answers import Match, all_same, matches
from .summary import summaries
from .timings import records, timing_table
from .verdict import evidence, overall_verdict, stoppages, verdict

FORMATS = (*tables.FORMATS, "json")


class Comparison:
    """Several solvers' runs, on one model or several, and the verdict on them."""

    def __init__(self, rounds: Sequence[Round], is_whole: bool = True) -> None:
        self._rounds, self._is_whole = rounds, is_whole
        self._is_sampled = any(round.case.sample for round in rounds)

    @property
    def runs(self) -> list[Result]:
        return [run for round in self._rounds for run in round.runs]

    @property
    def agree(self) -> bool | None:
        """Whether the finished runs gave the same, valid answers; None if no two finished."""
        verdicts = [round.agree for round in self._rounds if round.agree is not None]
        return all(verdicts) if verdicts else None

    @property
    def same_answers(self) -> bool | None:
        """Whether the models have the same answers; None if they cannot be compared."""
        same = all_same(pair for group in self._matches for pair in group)
        return None if same and not self._is_whole else same

    @property
    def summary(self) -> list[dict[str, Any]]:
        """With `over`, the medians, ranges and share solvable of each solver at each point."""
        return list(map(medians.record, summaries(self._rounds))) if self._is_sampled else []

    @property
    def faults(self) -> list[str]:
        """Everything found wrong, a difference from a published figure included."""
        return [fault.message for round in self._rounds for fault in round.faults]

    @property
    def verdict(self) -> str:
        """One line for each model; with `over`, one for them all."""
        if self._is_sampled:
            return overall_verdict(self._rounds)
        return "\n".join(self._label(round) + verdict(round) for round in self._rounds)

    def render(self, format: str = "text", *, colour: bool = False) -> str:
        """The report as `text` or `json`, or its table as `github`, `latex`, `html` or `csv`."""
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        if format == "json":
            return to_json(self._report(), indent=2) + "\n"
        if self._is_sampled:
            table = medians.median_table(summaries(self._rounds), format)
        else:
            table = timing_table(self._rounds, format)
        if format != "text":
            return table
        parts = [self._board(colour), table.rstrip("\n"), self._findings(colour)]
        return "\n\n".join(filter(None, parts)) + "\n"

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Save time and nodes against what varies, as a `.png`, `.svg` or `.pdf` file."""
        from ..views.plot import draw_plot, plot_format  # only now: most runs draw none
        from .plotting import plot_of, require_something_to_plot

        format = plot_format(path)
        require_something_to_plot([round.case for round in self._rounds])
        save_file(path, draw_plot(plot_of(self._rounds), format))

    def __bool__(self) -> bool:
        """Whether they agree, and nothing is wrong."""
        return bool(self.agree) and not self.faults

    def __repr__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        return f"{self.render('html')}<pre>{escape(self._findings())}</pre>"

    @cached_property
    def _matches(self) -> list[list[Match]]:
        return matches(self._rounds)

    def _report(self) -> dict[str, Any]:
        difference = differences.first_difference(self._matches)
        return {
            "version": JSON_VERSION,
            "agree": self.agree,
            "verdict": self.verdict,
            "faults": self.faults,
            "same_answers": self.same_answers,
            "difference": difference and differences.record(difference),
            "summary": self.summary,
            "runs": records(self._rounds),
        }

    def _findings(self, colour: bool = False) -> str:
        """Why any run stopped, the boards that show any fault, the verdict, and any difference."""
        boards = [
            self._label(round) + evidence(fault, round.contest.time_limit, colour)
            for round in self._rounds
            for fault in round.faults
            if fault.evidence is not None
        ]
        parts = ["\n".join(stoppages(self._rounds)), *boards, self.verdict]
        if self.same_answers is not None or len({round.case.name for round in self._rounds}) > 1:
            parts.append(differences.report(self._matches, colour))
        return "\n\n".join(filter(None, parts))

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
        return f"{round.case}: " if len(self._rounds) > 1 else ""
