"""A program's recording, as plain steps. With `in_process` it needs no child process."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from queenslab import load
from queenslab.programs.program import Program
from queenslab.replay.programs import record_program
from queenslab.replay.tracing.readings import parse_reading
from queenslab.running.job import Goal, Job


class Step(NamedTuple):
    kind: str
    line: int
    square: tuple | None
    rule: str | None
    call: str


class Seen:
    def __init__(self, source, n=6, board=None, max_steps=100_000, **settings):
        with TemporaryDirectory() as folder:
            path = Path(folder, "mine.py")
            path.write_text(source, encoding="utf-8")
            job, stated = Job(Goal.ALL, time_limit=60), board and parse_reading(board)
            recording = record_program(load(n=n, **settings), Program(path), max_steps, job, stated)
        self.result, shown = recording.result, recording.searcher
        self.reading, self.confirmed_by, self.answer = (
            shown.reading,
            shown.confirmed_by,
            shown.answer,
        )
        self.remarks = [remark.text for remark in shown.remarks]
        self.remarked = [remark.step for remark in shown.remarks]
        events = [recording.events[number] for number in recording.steps]
        self.steps = [
            Step(
                e.kind, line, None if e.variable is None else (e.variable, e.value), e.rule, e.call
            )
            for e, line in zip(events, shown.lines, strict=True)
        ]
