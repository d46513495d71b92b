"""A run in which no board was found, told as its tree of calls and the lines that they run."""

from collections.abc import Iterator
from heapq import merge
from itertools import islice

from .steps import ProgramStep
from .trace import Call, Moment, Trace


def steps_of_calls(trace: Trace) -> Iterator[ProgramStep]:
    """If the program has a recursion, the tree is that alone, and helpers are stepped over."""
    shown = [call for call in trace.calls if call.function in trace.recursive] or trace.calls
    among = set(shown)
    outermost = [call for call in shown if among.isdisjoint(islice(call.stack(), 1, None))]
    root = outermost[0] if len(outermost) == 1 else None
    yield ProgramStep("start", root.function.line if root else 0, call=_label(root) if root else "")

    functions = set(trace.followed()) & {call.function for call in shown}
    moments = [moment for moment in trace.moments if moment.call.function in functions]
    stack: list[Call] = []
    events: Iterator[Call | Moment] = merge(shown, moments, key=lambda event: event.time)
    for event in events:
        while stack and stack[-1].ended is not None and stack[-1].ended < event.time:
            yield _returned(stack.pop())
        if isinstance(event, Moment):
            yield ProgramStep("line", event.line)
        elif event is not root:
            stack.append(event)
            yield ProgramStep("call", event.function.line, call=_label(event))
    while stack and stack[-1].ended is not None and trace.outcome.is_whole:
        yield _returned(stack.pop())


def _returned(call: Call) -> ProgramStep:
    return ProgramStep("return", call.last_line, call=_label(call))


def _label(call: Call) -> str:
    if call.function.name == "<module>":
        return ""
    numbers = [f"{name}={value}" for name, value in call.arguments.items() if abs(value) < 10**12]
    return f"{call.function.name}({', '.join(numbers)})"
