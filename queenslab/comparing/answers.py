"""Whether two models have the same answers.

An *answer* is as much of a solution as both models can speak of: its occupied squares if both
have a board, or else the values of the variables whose names they share.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from ..language.board import Board
from ..language.model import Model
from ..language.squares import Square
from ..language.variables import shown
from ..results import Solution
from ..words import listed, plural
from .agreement import Round, is_finished
from .sweep import rivals

Answers: TypeAlias = dict[Hashable, Solution]  # each with a solution that gives it
_Pieces: TypeAlias = Iterable[tuple[Square, str]]


class BySquares(NamedTuple):
    with_letters: bool  # both have several kinds of piece, the same ones, so kinds count too
    up_to_symmetry: bool

    def answers(self, model: Model, solutions: Iterable[Solution]) -> Answers:
        return {self._answer(model.board, solution): solution for solution in solutions}

    def _answer(self, board: Board, solution: Solution) -> Hashable:
        pieces = [
            (at, piece if self.with_letters else "") for at, piece in solution.squares.items()
        ]
        images = _images(board, pieces) if self.up_to_symmetry else [pieces]
        return min(tuple(sorted(image)) for image in images)

    def __str__(self) -> str:
        return "by occupied squares" + (", up to symmetry" if self.up_to_symmetry else "")


class ByNames(NamedTuple):
    names: tuple[str, ...]

    def answers(self, model: Model, solutions: Iterable[Solution]) -> Answers:
        named = {variable.name: variable for variable in model.variables}
        shared = [named[name] for name in self.names]
        return {tuple(shown(x, s.values[x.index]) for x in shared): s for s in solutions}

    def __str__(self) -> str:
        if len(self.names) <= 4:
            return f"by {listed(self.names)}"
        return f"by the {plural(len(self.names), 'variable')} that they share"


Basis: TypeAlias = BySquares | ByNames


class Match(NamedTuple):
    """Two rounds, set against each other. If they differ, `first` has `example`."""

    first: Round
    second: Round
    same: bool | None
    obstacle: str = ""  # why they cannot be compared
    basis: Basis | None = None
    counts: tuple[int, int] = (0, 0)  # of each one's answers
    example: Solution | None = None


def matches(rounds: Sequence[Round]) -> list[list[Match]]:
    """Those of each group of rivals."""
    by_case = {round.case: round for round in rounds}
    return [_among([by_case[case] for case in group]) for group in rivals(list(by_case))]


def all_same(found: Iterable[Match]) -> bool | None:
    """One difference settles it. Otherwise every pair must be known to be the same."""
    verdicts = {pair.same for pair in found}
    if False in verdicts:
        return False
    return True if verdicts == {True} else None


def _among(rounds: Sequence[Round]) -> list[Match]:
    """The first against each. Two that match it may yet differ, in variables that it lacks."""

    @cache
    def answers(round: Round, basis: Basis) -> Answers:
        return basis.answers(round.model, round.solutions or ())

    first, *others = rounds
    found = [_match(first, other, answers) for other in others]
    if all_same(found) is not False:
        found += [_match(a, b, answers) for a, b in combinations(others, 2)]
    return found


def _match(a: Round, b: Round, answers: Callable[[Round, Basis], Answers]) -> Match:
    basis: Basis
    if a.model.has_board and b.model.has_board:
        if a.model.board.shape != b.model.board.shape:
            return Match(a, b, None, "their boards differ in size")
        kinds = set(a.model.board.pieces)
        basis = BySquares(len(kinds) > 1 and kinds == set(b.model.board.pieces), a.contest.unique)
    else:
        names = {variable.name for variable in b.model.variables}
        basis = ByNames(tuple(x.name for x in a.model.variables if x.name in names))
        if not basis.names:
            return Match(a, b, None, "they share no board, and no variable's name")
    if a.solutions is None or b.solutions is None:
        return Match(a, b, None, _why_unlisted(a if a.solutions is None else b))

    ours, theirs = answers(a, basis), answers(b, basis)
    if ours.keys() < theirs.keys():
        a, b, ours, theirs = b, a, theirs, ours
    extra = [solution for answer, solution in ours.items() if answer not in theirs]
    example = min(extra, key=lambda solution: solution.values, default=None)
    return Match(a, b, not extra, "", basis, (len(ours), len(theirs)), example)


def _why_unlisted(round: Round) -> str:
    if round.faults:
        return f"something is wrong with the solutions of {round.case.name}"
    if round.contest.first:
        return "only a first solution was asked for"
    if any(map(is_finished, round.runs)):
        return f"the solutions of {round.case.name} were counted, and not listed"
    return f"no solver finished {round.case.name}"


def _images(board: Board, pieces: _Pieces) -> list[_Pieces]:
    """Turned and mirrored by square, since the two boards may be of different kinds."""
    images = [pieces]
    images += [[((board.rows - 1 - r, c), p) for (r, c), p in image] for image in images]
    images += [[((r, board.cols - 1 - c), p) for (r, c), p in image] for image in images]
    if board.rows == board.cols:
        images += [[((c, r), p) for (r, c), p in image] for image in images]
    return images
