"""A traced run, read back: its calls, and the moments at which their variables were noted."""

import marshal
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .tracer import HELPER_AFTER, LENGTH_BYTES
from .variables import Plain


class Function(NamedTuple):
    name: str
    line: int


class Exit(NamedTuple):
    """How a call returned."""

    line: int
    is_true: bool


@dataclass(eq=False, slots=True)
class Call:
    function: Function
    caller: "Call | None"
    arguments: dict[str, int]  # those that are whole numbers
    called_from: int  # a line
    began: int  # the clock counts records
    level: int = 0  # how many calls of the same function it is inside
    ended: int | None = None  # for a generator, at its last `yield`
    exit: Exit | None = None
    latest: "Moment | None" = None

    def callers(self) -> Iterator["Call"]:
        call = self.caller
        while call:
            yield call
            call = call.caller


@dataclass(eq=False, slots=True)
class Moment:
    """A line is about to run."""

    time: int
    call: Call
    line: int
    after: int  # the line that this call ran last, or else the one that called it
    variables: dict[str, Plain]
    called: list[Call] = field(default_factory=list)  # by this line


class Ending(NamedTuple):
    """How a run ended."""

    is_whole: bool  # it was neither stopped nor did it fail
    has_failed: bool = False
    answer: int | None = None  # the number of solutions that it gave, if that can be read


@dataclass
class Trace:
    calls: list[Call] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    recursive: set[Function] = field(default_factory=set)
    is_cut: bool = False
    is_stuck: bool = False  # it was cut because nothing changed any more
    last_line: int = 0

    def followed(self) -> list[Function]:
        """The functions whose every line was noted."""
        calls = Counter(call.function for call in self.calls)
        return [f for f, count in calls.items() if f in self.recursive or count <= HELPER_AFTER]

    def moments_of(self, function: Function) -> list[Moment]:
        """Its moments, but for those that only pass on what a deeper generator has yielded."""
        moments: list[Moment] = []
        stack: list[Call] = []
        for moment in self.moments:
            if moment.call.function == function:
                while stack and stack[-1].ended is not None and stack[-1].ended < moment.time:
                    stack.pop()
                if not stack or stack[-1].began < moment.call.began:
                    stack.append(moment.call)
                if stack[-1] is moment.call:
                    moments.append(moment)
        return moments


def read_trace(notes: bytes) -> Trace:
    trace = Trace()
    calls: dict[int, Call] = {}
    for time, record in enumerate(_records(notes)):
        match record:
            case ("line", number, line, changes):
                call = calls[number]
                last, call.ended = call.latest, None
                variables = last.variables if last else {}
                after = last.line if last else call.called_from
                call.latest = Moment(time, call, line, after, variables | changes)
                trace.moments.append(call.latest)
                trace.last_line = line
            case ("call", number, caller, name, line, arguments):
                call = Call(Function(name, line), calls.get(caller), arguments, line, time)
                calls[number] = call
                _add_call(trace, call)
            case ("return", number, line, is_true):
                calls[number].ended, calls[number].exit = time, Exit(line, is_true)
            case ("cut", is_stuck):
                trace.is_cut, trace.is_stuck = True, is_stuck
            case ("failed", line):
                trace.last_line = line
    return trace


def _add_call(trace: Trace, call: Call) -> None:
    trace.calls.append(call)
    if call.caller and call.caller.latest:
        call.called_from = call.caller.latest.line
        call.caller.latest.called.append(call)
    if outer := next((up for up in call.callers() if up.function == call.function), None):
        call.level = outer.level + 1
        trace.recursive.add(call.function)


def _records(notes: bytes) -> Iterator[tuple[Any, ...]]:
    """The last is left out if the process was killed while writing it."""
    end = 0
    while (start := end + LENGTH_BYTES) < len(notes):
        end = start + int.from_bytes(notes[end:start])
        if end <= len(notes):
            yield marshal.loads(notes[start:end])
