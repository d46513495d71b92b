"""One file sits the exam: it is run, its answers are marked, and it gets a grade."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from ...catalog.plugins import SOLVERS
from ...errors import InputError
from ...programs.answers import Answer, error_of
from ...programs.entries import Command, Function
from ...programs.outline import AS_SCRIPT, Outline
from ...programs.program import Program
from ...programs.runner import Reply, Runner, call_for
from ...running.finding import find_solver
from .causes import likely_cause
from .evidence import example
from .exam import Exam, Task
from .heuristic import GuidedSearch
from .marking import MarkedAnswer, mark, mark_assignments
from .model_causes import TOO_STRICT, WhyMissing, why_too_loose
from .offers import Offer, entry_offer, offer_for, size_offer
from .report import Grade
from .stated import StatedModel, Wanted

_TELLING = 8  # with fewer solutions than this, different mistakes give the same answer


class Sitting:
    """A file is a model, a heuristic or a program. Each is run in its own way, and marked alike."""

    def __init__(self, runner: Runner, exam: Exam) -> None:
        self._runner, self._exam = runner, exam
        self._blank = Grade(
            str(runner.program), exam.name, False, exam.tasks[0].n, (), _first=exam.terms.first
        )

    def grade(self, is_alone: bool = False) -> Grade:
        """A file of the wrong kind is an error if it `is_alone`, and a row of a class's table."""
        program, exam = self._runner.program, self._exam
        if program.is_python and not program.entry:
            try:
                program.require_readable()
                outline = self._outline()
            except InputError as error:
                if not exam.has_boards:  # with boards, it fails below as a program
                    return replace(self._blank, problem=str(error))
            else:
                if outline.is_model and not program.search:
                    return self._as_a_model()
                if outline.is_heuristic or program.search:
                    return self._as_a_heuristic()
        if not exam.has_boards:
            problem = (
                f"a program gives flat boards, and {exam.name} has none; "
                "a model needs build(), and a heuristic choose() or order()"
            )
            if is_alone:
                raise InputError(problem)
            return replace(self._blank, problem=problem)
        reply = self._runner.ask([task.model for task in exam.tasks], exam.terms)
        return self._at_its_size(reply) if reply.side else self._as_a_program(reply)

    def _outline(self) -> Outline:
        return self._runner.outline(self._exam.tasks[0].model)

    def _as_a_model(self) -> Grade:
        tasks = self._exam.tasks
        wanted = {task.n or 0: Wanted.by(task.model, len(task.solutions)) for task in tasks}
        marks = self._solved_by(StatedModel(wanted, tasks[0].time_limit))
        grade = self._from_marks(marks)
        if grade.outcome != "failed":
            return grade
        failures = [found for found in marks if not (found.passed or found.problem)]
        if too_loose := [found for found in failures if found.wrong]:
            with self._exam.on_a_leash():
                return replace(grade, cause=why_too_loose(too_loose[-1]))
        return replace(grade, cause=self._why_missing(failures[0]) if failures[0].missing else "")

    def _why_missing(self, failure: MarkedAnswer) -> str:
        terms = self._exam.terms
        call = call_for(failure.task.model, terms)
        (attempt,) = self._runner.attempts(WhyMissing.of(failure), [call], terms)
        return str(attempt.value or TOO_STRICT)

    def _as_a_heuristic(self) -> Grade:
        exam, program = self._exam, self._runner.program
        search = program.search or SOLVERS.package.PRUNINGS[0]
        find_solver(search)  # a mistyped name is no fault of the student's, so it is an error
        settings = {task.n or 0: task.settings for task in exam.tasks}
        entry = GuidedSearch(search, exam.against, settings, Path.cwd(), exam.tasks[0].time_limit)
        return replace(self._from_marks(self._solved_by(entry)), _search=search)

    def _solved_by(self, entry: StatedModel | GuidedSearch) -> list[MarkedAnswer]:
        """The marks, where one of our solvers does the searching."""
        exam, marks = self._exam, []
        calls = [call_for(task.model, exam.terms) for task in exam.tasks]
        terms = replace(exam.terms, time_limit=2 * entry.time_limit)  # to build it and report, too
        with closing(self._runner.attempts(entry, calls, terms)) as attempts:
            for task, attempt in zip(exam.tasks, attempts, strict=False):
                problem = error_of(attempt)
                if exam.has_boards:
                    answer = Answer(task.model, attempt, attempt.items or [], problem=problem)
                    marks.append(mark(task, answer))
                else:
                    marks.append(mark_assignments(task, attempt, problem))
                with exam.on_a_leash():
                    if _is_enough(marks) or attempt.error:
                        break
        return marks

    def _at_its_size(self, reply: Reply) -> Grade:
        """Grade a script that searches one size, whatever it is asked for."""
        assert reply.side and reply.entry
        exam, problem = self._exam, f"it searches only n={reply.side}"
        if not (exam.is_any_size or reply.side in [task.n for task in exam.tasks]):
            offer = size_offer(str(reply.side))
            return replace(self._blank, problem=problem, fixed_size=True, **offer._asdict())
        try:
            task = exam.task_at(reply.side)
            again = self._runner.ask_by(reply.entry, [task.model], exam.terms)
        except InputError as error:
            return replace(self._blank, problem=f"{problem}, and {error}", fixed_size=True)
        if again.side:
            return replace(self._blank, problem="the size of its boards changes from run to run")
        grade = replace(self._as_a_program(again, [task]), fixed_size=True)
        if grade.passed and reply.offer:
            return replace(grade, option=reply.offer, advice=f"For other sizes, try {reply.offer}")
        return grade

    def _as_a_program(self, reply: Reply, tasks: Sequence[Task] = ()) -> Grade:
        if self._prints_instead_of_returning(reply):
            return self._offering_to_read_its_printing(reply)
        pairs = list(zip(tasks or self._exam.tasks, reply.answers, strict=False))
        has_others = any(not (answer.problem or answer.is_small) for _, answer in pairs)
        refused = [task for task, answer in pairs if answer.is_refusal and has_others]
        with self._exam.on_a_leash():
            marks = _marked((task, answer) for task, answer in pairs if task not in refused)
        grade = replace(
            self._from_marks(marks),
            refused=tuple(task.n or 0 for task in refused),
            _starts_process=isinstance(reply.entry, Command),
        )
        if grade.passed:
            return grade
        if (unsized := self._one_count_for_every_size(marks)) is not None:
            return unsized
        if name := _silent_stand_in(reply, self._runner.program):
            return replace(
                grade, problem=f"it has no solve(n), and {name}(n) gave nothing", example=""
            )
        keeps_state = self._keeps_state(reply, next(found for found in marks if not found.passed))
        offer = entry_offer(reply.offer) if reply.offer else offer_for(marks, self._exam)
        if keeps_state and self._outline().is_script:
            script = str(replace(self._runner.program, entry=AS_SCRIPT))
            offer = Offer(script, f"If it is meant to be run as a script, grade {script}")
        with self._exam.on_a_leash():
            cause = likely_cause(self._runner.program, marks, keeps_state)
        return replace(grade, cause=cause, **offer._asdict())

    def _prints_instead_of_returning(self, reply: Reply) -> bool:
        """A `solve(n)` that is alone in its file must return its boards, not print them."""
        if not isinstance(reply.entry, Function) or reply.entry.past_input:
            return False
        attempts = [answer.attempt for answer in reply.answers]
        is_given = any(answer.items or answer.count for answer in reply.answers)
        is_printed = is_given and not any(a.items or a.value for a in attempts)
        return is_printed and not self._outline().is_script

    def _offering_to_read_its_printing(self, reply: Reply) -> Grade:
        assert isinstance(reply.entry, Function)
        named = str(replace(self._runner.program, entry=reply.entry.name))
        return replace(
            self._blank,
            missing=len(self._exam.tasks[0].solutions),
            problem="it returns nothing",
            cause="It prints its boards instead of returning them.",
            option=named,
            advice=f"To mark what it prints, grade {named}",
        )

    def _from_marks(self, marks: Sequence[MarkedAnswer]) -> Grade:
        passed = list(takewhile(lambda found: found.passed, marks))
        last = marks[min(len(passed), len(marks) - 1)]  # the first that failed, if one did
        with self._exam.on_a_leash():
            evidence = "" if last.passed else example(last)
        return replace(
            self._blank,
            passed=last.passed,
            n=last.task.n,
            sizes=tuple(found.task.n for found in passed if found.task.n),
            wrong=last.wrong_count,
            missing=last.missing_count,
            repeated=len(last.repeated),
            problem=last.problem,
            example=evidence,
            _is_cut_short=last.attempt.is_cut_short,
            _tried=not last.attempt.loading,
            seconds=None if last.problem else last.attempt.seconds,
            nodes=last.attempt.nodes,
            counts_only=next((found.is_counted for found in reversed(marks) if found.total), False),
        )

    def _one_count_for_every_size(self, marks: Sequence[MarkedAnswer]) -> Grade | None:
        """The grade of a script that prints, say, 92 whatever it is asked for. Otherwise None."""
        count = marks[0].count
        if len(marks) < 2 or not count or any(f.count != count or f.attempt.told for f in marks):
            return None
        sizes = [str(task.n) for task in self._exam.tasks if len(task.solutions) == count]
        offer = Offer("-n", "Say which size it searches with -n")
        if sizes:
            offer = size_offer(sizes[-1])
        problem = f"it gives the count {count:,} at every size, and no board to show which it means"
        return replace(self._blank, problem=problem, fixed_size=True, **offer._asdict())

    def _keeps_state(self, reply: Reply, failure: MarkedAnswer) -> bool:
        """Whether a function remembers its earlier calls.

        It is asked twice in a fresh process. If it does, the first answer is right, or the two
        differ.
        """
        task = failure.task
        if not isinstance(reply.entry, Function) or failure.problem or task.first:
            return False
        again = self._runner.ask_by(reply.entry, [task.model] * 2, self._exam.terms).answers
        if len(again) < 2 or any(answer.problem for answer in again):
            return False
        once, twice = (mark(task, answer) for answer in again)
        return once.passed or once.total != twice.total


def _silent_stand_in(reply: Reply, program: Program) -> str:
    """The name of the function that we guessed was the entry, if it gave nothing at all."""
    entry = reply.entry
    if program.entry or not (isinstance(entry, Function) and entry.past_input):
        return ""
    is_silent = all(
        a.attempt.items is None and not (a.problem or a.attempt.printed) for a in reply.answers
    )
    return entry.name if is_silent and not reply.says_something else ""


def _marked(answers: Iterable[tuple[Task, Answer]]) -> list[MarkedAnswer]:
    marks: list[MarkedAnswer] = []
    for task, answer in answers:
        marks.append(mark(task, answer))
        if _is_enough(marks):
            break
    return marks


def _is_enough(marks: Sequence[MarkedAnswer]) -> bool:
    """Marking goes a little past the first failure: at n=1, most mistakes look alike."""
    task, has_failed = marks[-1].task, not all(found.passed for found in marks)
    is_telling = (task.n or 0) > 4 if task.first else len(task.solutions) >= _TELLING
    return has_failed and is_telling
