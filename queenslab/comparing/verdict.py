"""Puts a round into words."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ..checking.conflicts import clashing_givens
from ..checking.twins import twin_slip
from ..language.board import pieces_of
from ..results import Result, Solution, Status
from ..running.guards import deadline
from ..running.interrupting import Overdue
from ..views.solutions import as_text
from ..views.text import MAX_DRAWN_SIDE, draw_text
from ..words import listed, plural
from .agreement import Fault, Round, is_finished

_NUMBERS = dict(enumerate(["three", "four", "five", "six", "seven", "eight", "nine"], 3))
_ENDINGS = {
    Status.TIMEOUT: "did not finish",
    Status.UNSUPPORTED: "could not run",
    Status.ERROR: "failed",
}


def verdict(round: Round) -> str:
    """One line."""
    finished = [run for run in round.runs if is_finished(run)]
    provers = []  # of the optimum: worth saying only when there is nothing more to say
    if not finished and not round.faults:
        provers = [run for run in round.runs if run.optimum_proved]
    others = [run for run in round.runs if run not in provers]
    rest = [
        f"{listed(names)} {ending}"
        for status, ending in _ENDINGS.items()
        if (names := [run.solver for run in others if run.status is status])
    ]
    if round.faults:
        main = "DISAGREEMENT: " if round.agree is False else "WRONG: "
        main += "; ".join(fault.message.partition(";")[0] for fault in round.faults)
    elif finished:
        main = _agreement(round)
    elif provers:
        main = _optimum(round, provers)
    else:
        main = "Nothing is proved"
    return "; ".join([main, *rest]) + "."


def overall_verdict(rounds: Sequence[Round]) -> str:
    """For samples, which are too many for a line each: a line for each fault, and a tally."""
    lines = [f"{round.case}: {verdict(round)}" for round in rounds if round.faults]
    runs = [run for round in rounds for run in round.runs]
    parts = [f"{sum(map(is_finished, runs)):,} of {plural(len(runs), 'run')} finished"]
    if agreed := sum(round.agree is True for round in rounds):
        compared = plural(sum(round.agree is not None for round in rounds), "model")
        parts.append(f"the solvers agree on {agreed:,} of the {compared} that several finished")
    if not lines and any(run.solutions for run in runs if is_finished(run)):
        parts.append("each solution listed was checked")
    return "\n".join([*lines, "; ".join(parts) + "."])


def stoppages(rounds: Sequence[Round]) -> list[str]:
    """Why each run stopped early. Samples that stopped for the same reason share a line."""
    lines: dict[object, str] = {}
    times: Counter[object] = Counter()
    for round in rounds:
        where = f"{round.case}: " if len(rounds) > 1 else ""
        for run in round.runs:
            if not is_finished(run):
                line = f"{run.solver}: {run.status}: {run.reason}"
                key = line if round.case.sample else where + line
                lines.setdefault(key, where + line)
                times[key] += 1
    return [
        line + (f" (and {times[key] - 1:,} more like it)" if times[key] > 1 else "")
        for key, line in lines.items()
    ]


def _optimum(round: Round, provers: list[Result]) -> str:
    text = f"{listed([run.solver for run in provers])} proved objective {provers[0].objective} best"
    if round.matches:
        text += ", matching the published optimum"
    ties = plural(max(run.count for run in provers), "best solution")
    ties += " up to symmetry" if round.contest.unique else ""
    return f"{text}, but did not finish listing the ties ({ties} so far)"


def _agreement(round: Round) -> str:
    finished = [run for run in round.runs if is_finished(run)]
    listing = [run for run in finished if run.solver not in round.contest.counters]
    run = finished[0]
    speakers = listing if listing and run.count else finished
    who = listed([speaker.solver for speaker in speakers])
    if len(speakers) == len(round.runs) > 2:
        who = f"All {_NUMBERS.get(len(speakers), len(speakers))} solvers"

    noun = "solution" if run.objective is None else "best solution"
    solutions = plural(run.count, noun)
    solutions += " up to symmetry" if round.contest.unique else ""
    if not run.count:
        text = f"{who} found no solution"
        with suppress(Overdue), deadline(round.contest.time_limit):
            text += f" ({clash})" if (clash := clashing_givens(round.model)) else ""
    elif not listing:
        text = f"{who} counted {solutions}"
    elif round.contest.first:
        checked = "each one checked" if len(listing) > 1 else "and it was checked"
        text = f"{who} found a {noun}, {checked}"
    else:
        text = f"{who} found {'the same ' if len(listing) > 1 else ''}{solutions}, each one checked"
    if run.objective is not None:
        text += f", with objective {run.objective}"
    if round.matches:
        text += f", matching the published {listed(round.matches)}"
    if counted := [other.solver for other in finished if other not in speakers]:
        text += f"; {listed(counted)} gave the same count"
    return text


def evidence(fault: Fault, time_limit: float | None, colour: bool = False) -> str:
    """The fault in full, with its board, and the twin that may be its cause."""
    if fault.evidence is None:
        return ""
    slip = None
    with suppress(Overdue), deadline(time_limit):
        slip = twin_slip(fault.evidence.model, fault.evidence.values)
    return _with_board(fault, fault.evidence, colour) + (f"\n{slip}" if slip else "")


def _with_board(fault: Fault, solution: Solution, colour: bool) -> str:
    model, values, broken = solution.model, solution.values, fault.broken
    if broken is None:
        return f"{fault.message}:\n{as_text(model, values, colour)}"
    heading = f"{fault.message}; in this one, {broken}:\n"
    if broken.rule == "domains":  # such values may not fit on the board
        return heading + repr(solution)
    if not model.has_board or max(model.board.shape) > MAX_DRAWN_SIDE:
        return heading + as_text(model, values)
    return heading + draw_text(model.board, pieces_of(model.board, values), broken.squares, colour)
