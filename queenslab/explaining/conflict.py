"""For a problem with no solution: a minimal set of clues, or of rules, that is to blame."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from ..checking.checker import value_of
from ..language.constraints import any_of
from ..language.model import Rule
from ..language.variables import shown
from ..results import Status
from ..running.guards import alarm
from ..running.job import Stop
from .clues import CellClue, Clue, SquareClue
from .explanation import Explanation
from .puzzle import Puzzle, TooHard
from .reasoning import Deduction, clues_used, refute
from .subproblems import Questions
from .wording import sentences

Item = TypeVar("Item")

_MANY_CLUES = 100


def blame(questions: Questions, known: Explanation) -> Iterator[Explanation]:
    """Explanations that blame less and less; the last is minimal, and has the reasoning."""
    rules, clues = questions.rules, questions.clues
    for clues in _ever_fewer_clues(questions):
        yield (known := _blaming(known, clues))

    cells = [clue for clue in clues if isinstance(clue, CellClue)]
    if cells or not clues:
        for rules in _ever_fewer_rules(questions, clues):
            yield (known := replace(known, rules=tuple(dict.fromkeys(r.name for r in rules))))
    known = replace(known, repairs=dict(_repairs(questions, cells)))
    proof = _proof(questions, rules, clues)
    reasoning = sentences(questions.model, proof) if proof else ()
    yield replace(known, status=Status.COMPLETE, reasoning=tuple(reasoning))


def shrinking(
    items: list[Item], missed: Callable[[list[Item], list[Item]], list[Item]]
) -> Iterator[tuple[list[Item], list[Item]]]:
    """Drop items until each one left is needed. Yields those known to be, and those undecided.

    `missed(kept, dropped)` is empty if the kept items still leave no solution. Otherwise it has
    the dropped ones that a solution breaks, and if that is just one, that one is needed.
    More are dropped at a time while that works, so a few culprits among many are found quickly.
    """
    needed: list[Item] = []
    stride = 1
    yield needed, items
    while items:
        dropped, rest = items[:stride], items[stride:]
        broken = missed(needed + rest, dropped)
        if not broken:
            items, stride = rest, stride + 1 + stride // 2
        else:
            stride = max(len(dropped) // 2, 1)
            if len(broken) == 1:
                needed, items = needed + broken, [item for item in items if item not in broken]
        yield needed, items


def _ever_fewer_clues(questions: Questions) -> Iterator[list[Clue]]:
    rules, clues, conditions = questions.rules, questions.clues, questions.conditions

    def missed(kept: list[Clue], dropped: list[Clue]) -> list[Clue]:
        values = solve(kept, dropped)
        return [] if values is None else [c for c in dropped if not value_of(conditions[c], values)]

    questions.stage = "no solution"
    yield clues
    # There may be many minimal sets. One inside a short proof is the easiest to understand.
    if len(clues) > 2 and (proof := _proof(questions, rules, clues)):
        used = clues_used(questions.model, proof, clues)
        clues = used if questions.solve(rules, used) is None else clues
    solve = _searcher(questions, clues)
    for needed, undecided in shrinking(clues, missed):
        questions.stage = f"no solution, {len(needed)} to blame"
        questions.job.progress = 1 - len(undecided) / len(clues) if undecided else None
        yield needed + undecided


def _searcher(
    questions: Questions, clues: Sequence[Clue]
) -> Callable[[list[Clue], list[Clue]], tuple[int, ...] | None]:
    """A function `solve(kept, dropped)`, which looks for a solution that meets the kept clues.

    With the dropped clues there was none, so it must break one of them. Saying so makes the
    search much shorter.
    """
    placing = None
    if len(clues) > _MANY_CLUES:
        with suppress(TooHard, ImportError):  # it needs NumPy 2, which comes with OR-Tools
            from .exact_cover import Placing

            conditions = {clue: questions.conditions[clue] for clue in clues}
            placing = Placing(questions.model, questions.rules, conditions, questions.seconds_left)

    def solve(kept: list[Clue], dropped: list[Clue]) -> tuple[int, ...] | None:
        nonlocal placing
        try:
            if placing:
                return placing.solve(kept, dropped)
        except TooHard:
            placing = None
        one_broken = any_of(~questions.conditions[clue] for clue in dropped)
        return questions.solve(questions.rules, kept, one_broken)

    return solve


def _ever_fewer_rules(questions: Questions, clues: Sequence[Clue]) -> Iterator[list[Rule]]:
    """Smaller and smaller sets that leave no solution. Rules that share a name go together."""

    def named(names: Sequence[str]) -> list[Rule]:
        return [rule for rule in questions.rules if rule.name in names]

    def missed(kept: list[str], dropped: list[str]) -> list[str]:
        return [] if questions.solve(named(kept), clues) is None else dropped

    names = list(dict.fromkeys(rule.name for rule in questions.rules))
    for needed, undecided in shrinking(names, missed):
        questions.stage = f"no solution, {len(undecided)} rules left to try"
        yield named(needed + undecided)


def _repairs(questions: Questions, blamed: Sequence[CellClue]) -> Iterator[tuple[str, int | str]]:
    """Each clue that could be the puzzle's one mistake, with a value that would mend it.

    Such a clue is in every set that leaves no solution, so only the blamed ones need trying.
    """
    for clue in blamed:
        variable = questions.model.variables[clue.variable]
        questions.stage = f"no solution, trying other values for {variable.name}"
        others = [other for other in questions.clues if other != clue]
        if (values := questions.solve(questions.rules, others)) is not None:
            yield variable.name, shown(variable, values[clue.variable])


def _blaming(known: Explanation, clues: Sequence[Clue]) -> Explanation:
    squares = {clue.square for clue in clues if isinstance(clue, SquareClue)}
    cells = sorted(clue for clue in clues if isinstance(clue, CellClue))
    variables = known.model.variables
    by_name = {variables[x].name: shown(variables[x], value) for x, value in cells}
    return replace(known, conflict=tuple(sorted(squares)), clues=by_name)


def _proof(questions: Questions, rules: Sequence[Rule], clues: Sequence[Clue]) -> Deduction | None:
    with suppress(TooHard, Stop), alarm(questions.seconds_left()):
        return refute(Puzzle(questions.model, rules, clues, questions.seconds_left))
    return None
