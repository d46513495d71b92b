"""Grades a program. Unlike a model, it may search one size only, refuse some, or keep state."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..errors import InputError
from ..programs.entries import Command, Function
from ..programs.outline import AS_SCRIPT
from ..programs.output import Answer
from ..programs.program import Program
from ..programs.runner import Reply, Runner
from .causes import likely_cause
from .marking import MarkedAnswer, mark
from .offers import Offer, entry_offer, offer_for, size_offer
from .report import Grade
from .suite import Suite
from .summing import is_enough, summed_up
from .task import Task


class ProgramGrader:
    def __init__(self, runner: Runner, suite: Suite, blank: Grade) -> None:
        self._runner, self._suite, self._blank = runner, suite, blank

    def grade(self) -> Grade:
        reply = self._runner.ask([task.model for task in self._suite.tasks], self._suite.terms)
        return self._at_its_size(reply) if reply.side else self._from_reply(reply)

    def _is_script(self) -> bool:
        return self._runner.outline(self._suite.tasks[0].model).is_script

    def _at_its_size(self, reply: Reply) -> Grade:
        """Grade a script that searches one size, whatever it is asked for."""
        assert reply.side and reply.entry
        suite, problem = self._suite, f"it searches only n={reply.side}"
        if not (suite.is_any_size or reply.side in [task.n for task in suite.tasks]):
            offer = size_offer(str(reply.side))
            return replace(self._blank, problem=problem, fixed_size=True, **offer._asdict())
        try:
            task = suite.task_at(reply.side)
            again = self._runner.ask_by(reply.entry, [task.model], suite.terms)
        except InputError as error:
            return replace(self._blank, problem=f"{problem}, and {error}", fixed_size=True)
        if again.side:
            return replace(self._blank, problem="the size of its boards changes from run to run")
        grade = replace(self._from_reply(again, [task]), fixed_size=True)
        if grade.passed and reply.offer:
            return replace(grade, option=reply.offer, advice=f"For other sizes, try {reply.offer}")
        return grade

    def _from_reply(self, reply: Reply, tasks: Sequence[Task] = ()) -> Grade:
        if self._prints_instead_of_returning(reply):
            return self._offering_to_read_its_printing(reply)
        pairs = list(zip(tasks or self._suite.tasks, reply.answers, strict=False))
        has_others = any(not (answer.problem or answer.is_small) for _, answer in pairs)
        refused = [task for task, answer in pairs if answer.is_refusal and has_others]
        with self._suite.deadline():
            marks = _marked((task, answer) for task, answer in pairs if task not in refused)
        grade = replace(
            summed_up(marks, self._blank, self._suite),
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
        offer = entry_offer(reply.offer) if reply.offer else offer_for(marks, self._suite)
        if keeps_state and self._is_script():
            script = str(replace(self._runner.program, entry=AS_SCRIPT))
            offer = Offer(script, f"If it is meant to be run as a script, grade {script}")
        with self._suite.deadline():
            cause = likely_cause(self._runner.program, marks, keeps_state)
        return replace(grade, cause=cause, **offer._asdict())

    def _prints_instead_of_returning(self, reply: Reply) -> bool:
        """A `solve(n)` that is alone in its file must return its boards, not print them."""
        if not isinstance(reply.entry, Function) or reply.entry.past_input:
            return False
        attempts = [answer.attempt for answer in reply.answers]
        is_given = any(answer.items or answer.count for answer in reply.answers)
        is_printed = is_given and not any(a.items or a.value for a in attempts)
        return is_printed and not self._is_script()

    def _offering_to_read_its_printing(self, reply: Reply) -> Grade:
        assert isinstance(reply.entry, Function)
        named = str(replace(self._runner.program, entry=reply.entry.name))
        return replace(
            self._blank,
            missing=len(self._suite.tasks[0].solutions),
            problem="it returns nothing",
            cause="It prints its boards instead of returning them.",
            option=named,
            advice=f"To check what it prints, grade {named}",
        )

    def _one_count_for_every_size(self, marks: Sequence[MarkedAnswer]) -> Grade | None:
        """The grade of a script that prints, say, 92 whatever it is asked for. Otherwise None."""
        count = marks[0].count
        if len(marks) < 2 or not count or any(f.count != count or f.attempt.told for f in marks):
            return None
        sizes = [str(task.n) for task in self._suite.tasks if len(task.solutions) == count]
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
        again = self._runner.ask_by(reply.entry, [task.model] * 2, self._suite.terms).answers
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
        if is_enough(marks):
            break
    return marks
