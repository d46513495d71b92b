"""For a problem with solutions: the squares and values on which they all agree."""

from collections.abc import Iterator
from dataclasses import replace

from ...checking.checker import value_of
from ...checking.symmetry import images, is_as_good
from ...language.board import assignment
from ...language.constraints import any_of
from ...language.expressions import Condition
from ...language.grids import grids_of
from ...language.model import Model, has_flat_board, named_variables
from ...language.variables import shown
from ...running.job import Status
from ...running.results import Solution
from .explanation import Explanation
from .puzzle import is_on_board
from .questions import Questions, Values


def with_certainties(
    questions: Questions, known: Explanation, first: Values
) -> Iterator[Explanation]:
    """Ask for a solution that shows something new, again and again, until there is none."""
    model, rules, clues = questions.model, questions.rules, questions.clues
    at_best = []
    questions.stage = "solved, looking for the best"
    if model.objective:
        first = questions.solve(rules, clues, best=True) or first
        best = value_of(model.objective.expression, first)
        known = replace(known, solution=Solution(model, first), objective=best)
        at_best.append(model.objective.expression == best)
        yield known

    seen: list[set[int]] = [set() for _ in model.variables]

    def note(values: Values) -> None:
        for solution in _with_images(model, values):
            for taken, value in zip(seen, solution, strict=True):
                taken.add(value)

    note(first)
    # Asking for many new values at once is quicker while it works. Asking for any one proves it.
    greed = len(model.variables) // 2
    while novelties := _novelties(model, seen):
        questions.stage = f"solved, {len(novelties)} variables left to try"
        if wanted := novelties[:greed]:
            values = questions.attempt(*at_best, *wanted)
        else:
            values = questions.solve(rules, clues, *at_best, any_of(novelties))
        if values is not None:
            note(values)
        elif greed:
            greed = len(wanted) // 2
        else:
            break
    yield _concluded(known, seen)


def _with_images(model: Model, values: Values) -> Iterator[Values]:
    """A solution's rotations and reflections are often solutions too, and cost no search."""
    yield values
    if has_flat_board(model):
        yield from (image for image in images(model, values) if is_as_good(model, image, values))


def _novelties(model: Model, seen: list[set[int]]) -> list[Condition]:
    """For each variable that may have more to show, "it takes a new value"; likeliest first."""
    found = []
    for x in sorted(model.variables, key=lambda x: len(seen[x.index])):
        if not is_on_board(model, x.index):  # its domain may be vast: ask only if it can vary
            found += [x != min(seen[x.index])] if len(seen[x.index]) == 1 else []
        elif unseen := [x == value for value in x.domain if value not in seen[x.index]]:
            found.append(any_of(unseen))
    return found


def _concluded(known: Explanation, seen: list[set[int]]) -> Explanation:
    model, forced, impossible = known.model, [], []
    for square in model.board if model.has_board else ():
        variable, value = assignment(model.board, square)
        if model.board.one_per_row:
            filled = {taken == value for taken in seen[variable]}
        else:
            filled = {taken != 0 for taken in seen[variable]}
        if filled == {True} and square not in model.board.given:
            forced.append(square)
        if filled == {False} and square not in model.board.blocked:
            impossible.append(square)
    given = {index for grid in grids_of(model) for index in grid.clues}
    fixed = {
        x.name: shown(x, min(seen[x.index]))
        for x in named_variables(model)
        if len(seen[x.index]) == 1 and x.index not in given
    }
    return replace(
        known,
        status=Status.COMPLETE,
        forced=tuple(forced),
        impossible=tuple(impossible),
        forced_values=fixed,
    )
