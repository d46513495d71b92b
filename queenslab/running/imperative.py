"""Makes a Solver of a user's own program, so that it can be raced and checked like any other."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from ..checking.checker import is_solution
from ..errors import InputError, warn
from ..language.board import values_of
from ..language.model import BLOCKED, GIVEN, Model, has_flat_board, named_variables
from ..language.squares import Square
from ..programs.entries import Command
from ..programs.output import Answer, abridged, settled
from ..programs.program import Program
from ..programs.runner import Reply, Runner, Terms
from ..reading.output import Given
from ..results import Status
from .job import Goal, Stop
from .solver import OnlyCounted, Solver, Unsupported


def solver_for(program: Program) -> type[Solver]:
    program.require_readable()
    runner = Runner(program)
    if program.is_python and not runner.other_entries(Model(), Reply()):
        _require_an_entry(runner, Model(), Terms())  # with others, a model is needed to try them
    return type(program.name, (ProgramSolver,), {"runner": runner})


def offer_for(runner: Runner, reply: Reply, model: Model, terms: Terms) -> str:
    """`; try --solver mine.py:queens`, if the program gives a right answer so. Otherwise ""."""
    for program in runner.other_entries(model, reply):
        answers = Runner(program).ask([model], replace(terms, observer=None)).answers
        if answers and _is_right(_settled(answers[0], terms), terms, is_an_offer=True):
            return f"; try --solver {program}"
    return ""


class ProgramSolver(Solver):
    """The program is told the size. The rules are its own, and ours only check its boards."""

    style = "program"  # it may well call a constraint solver itself
    minimizes = True  # so that `prepare` sees an objective, and can refuse it
    runner: ClassVar[Runner]

    def prepare(self) -> None:
        model = self.model
        if not has_flat_board(model) or named_variables(model):
            raise Unsupported("a program gives only flat boards, and this model needs more")
        if model.objective:
            raise Unsupported(
                "a program cannot be told an objective; `grade` checks its best boards"
            )
        if self._is_variant():
            warn(f"{self._name} is told the size, and not the rules of {model.name}")

        # It keeps its own clock. Compiling it and reading its boards must not use up its time.
        self._answer = self._asked()
        self._boards = self._answer.boards

    def search(self) -> Status:
        job, answer = self.job, self._answer
        self._require_the_squares_known(answer)
        job.seconds = answer.attempt.seconds
        if job.goal is Goal.COUNT or not (answer.items or answer.count):
            self._require_the_rules_known(
                len(answer.items) if answer.count is None else answer.count
            )
        if answer.count and not (answer.items and job.goal is Goal.FIRST):
            self._count(answer.count)
            return Status.COMPLETE

        solutions = [self._values(board) for board in self._boards]
        if job.goal is not Goal.FIRST and len(solutions) == 1 and not answer.is_small:
            if answer.is_single and job.goal is Goal.COUNT:
                raise Unsupported("it finds one solution, and so cannot count them")
            warn(f"{self._name} gave one board only; if it stops there, `compare --first` races it")
        for values in solutions:
            job.found(values)
        return Status.COMPLETE

    @property
    def _name(self) -> str:
        return self.runner.program.name

    def _asked(self) -> Answer:
        terms = Terms(
            first=self.job.goal is Goal.FIRST,
            time_limit=self.job.time_limit,
            chosen=tuple(self.model.parameters),
        )
        runner, model = self.runner, self.model
        if runner.program.is_python:
            _require_an_entry(runner, model, terms)
        reply = runner.ask([model], terms)
        if reply.side:
            offer = offer_for(runner, reply, model, terms)
            raise Unsupported(f"it searches only n={reply.side}: add -n {reply.side}{offer}")
        answer = _settled(reply.answers[0], terms)
        if answer.problem:
            self.job.seconds = answer.attempt.seconds
            if answer.attempt.error_kind == "timeout":
                raise Stop(Status.TIMEOUT)
            if answer.is_refusal:
                raise Unsupported(f"it refuses this size: {answer.problem}")
            offer = offer_for(runner, reply, model, terms)
            raise Stop(Status.ERROR, f"it could not be run or read: {answer.problem}{offer}")
        is_confirmed = answer.count == _published(model)
        if reply.entry and not is_confirmed and runner.gives_one_count(reply.entry, answer, terms):
            raise Stop(
                Status.ERROR, f"it gives the count {answer.count:,} whatever size it is asked for"
            )
        if isinstance(reply.entry, Command):
            self.job.counters["processes"] = 1  # its time includes starting one
        return answer

    def _count(self, count: int) -> None:
        if self.job.unique:
            raise Unsupported("it only counts, so rotations and reflections cannot be left out")
        if self.job.goal is not Goal.COUNT:
            raise OnlyCounted(count)
        self.job.counted(count)

    def _values(self, given: Given) -> tuple[Any, ...]:
        """A board that is no assignment still gets values, so that the checker can show it."""
        board, pieces = self.model.board, given.pieces
        if pieces is None:
            if given.form == "columns" and given.squares:
                return tuple(col for _, col in given.squares)
            raise Stop(Status.ERROR, f"it gave {abridged(given.written)}, which {given.problem}")
        if (values := values_of(board, pieces)) is not None:
            return values
        rows = [tuple(col for at, col in pieces if at == row) for row in range(board.rows)]
        return tuple(cols[0] if len(cols) == 1 else cols for cols in rows)

    def _is_variant(self) -> bool:
        return any(not r.classic and r.name not in (GIVEN, BLOCKED) for r in self.model.rules)

    def _require_the_rules_known(self, count: int) -> None:
        """No checker can test a count, or a claim that there is no solution."""
        published = _published(self.model)
        if self._is_variant() and not self.job.unique and published not in (None, count):
            raise Stop(Status.ERROR, f"it found {count:,}, and {published:,} is published")

    def _require_the_squares_known(self, answer: Answer) -> None:
        """It may take them as parameters, or have them built in."""
        board, told = self.model.board, set(answer.attempt.told)
        given: Sequence[Square] = () if "given" in told else board.given
        blocked: Sequence[Square] = () if told & {"block", "blocked"} else board.blocked
        if (given or blocked) and (
            answer.count
            or any(
                not pieces.keys() >= set(given) or not pieces.keys().isdisjoint(blocked)
                for board in answer.boards
                if (pieces := board.pieces) is not None
            )
        ):
            raise Unsupported(
                "it does not know the given and blocked squares; a Python function is told them "
                "if it has parameters called given and block"
            )


def _require_an_entry(runner: Runner, model: Model, terms: Terms) -> None:
    try:
        runner.entries(model)
    except InputError as error:
        raise InputError(
            f"{runner.program} must define one subclass of queenslab.solver_api.Solver, or be a "
            f"program; {error}{offer_for(runner, Reply(), model, terms)}"
        ) from None


def _settled(answer: Answer, terms: Terms) -> Answer:
    """An answer that is in doubt stands only if it is right. Otherwise it could not be read."""
    model = answer.model
    answer = settled(answer, terms.first, _published(model), lambda b: bool(_solutions([b], model)))
    if answer.problem:
        return answer
    doubt = answer.ambiguous
    if answer.items and all(board.pieces is None for board in answer.boards):
        doubt = f"it gave {abridged(answer.boards[0].written)}, which {answer.boards[0].problem}"
    if answer.unread and len(_solutions(answer.boards, model)) != _published(model):
        doubt = doubt or answer.unread  # it might hold the boards that are missing
    return replace(answer, problem=doubt) if doubt and not _is_right(answer, terms) else answer


def _is_right(answer: Answer, terms: Terms, is_an_offer: bool = False) -> bool:
    """Where no count is published, a list cannot be known to be whole, but is worth an offer."""
    published, boards = _published(answer.model), len(answer.items)
    if answer.problem or len(_solutions(answer.boards, answer.model)) < boards:
        return False
    if boards and (terms.first or (published is None and is_an_offer)):
        return True
    return published == (boards if answer.count is None else answer.count)


def _solutions(boards: Sequence[Given], model: Model) -> set[tuple[int, ...]]:
    found = {values_of(model.board, b.pieces) for b in boards if b.pieces is not None}
    return {values for values in found if values is not None and is_solution(model, values)}


def _published(model: Model) -> int | None:
    return model.published.count if model.published else None
