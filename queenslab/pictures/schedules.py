"""`schedule`: a Gantt chart. A task that has no start yet is drawn as its window."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import mistake
from ..language.expressions import Expr
from ..language.kinds._inputs import flat_list
from . import arguments
from .attributes import (
    Table,
    bounds,
    capped,
    greatest_of,
    lookup,
    scaled,
    sum_of,
    tabulated,
    variables_in,
)
from .axes import GRIDLINE, axis_across, axis_down
from .colours import QUIET, RULED, numbered
from .limits import require_at_most
from .marks import Mark, box, line, text
from .panels import Occasion, Panel, Picture, framed, shortened, width_of

MAX_TASKS = 300
_LONGEST_PROFILE = 200  # units of time; the load is a column for each
_WIDTH, _HEIGHT = 540, 390  # what a chart aims at
_ROW, _GAP, _PROFILE = 28, 4, 110


def schedule(
    starts: Any, durations: Any, machines: Any = None, *, demands: Any = None, capacity: Any = None
) -> Picture:
    """Tasks along a time axis, grouped by their `machines`.

    `starts` is a list of tasks, or a list of jobs that are each a list of tasks. The other lists
    are alike. With `demands` and a `capacity`, as in `cumulative`, the load is drawn too.
    """
    items = arguments.listed(starts, "the starts")
    jobs = [
        job if isinstance(item, Iterable) else None
        for job, item in enumerate(items)
        for _ in flat_list([item], "the starts")
    ]
    n = len(jobs)
    if (demands is None) != (capacity is None):
        raise mistake("a schedule takes demands and a capacity together, or neither")
    names = [""] * n if machines is None else flat_list(machines, "the machines")
    columns = (
        arguments.terms(items, "the starts"),
        arguments.terms(durations, "the durations", n),
        arguments.terms(0 if demands is None else demands, "the demands", n),
        arguments.counted(names, "the machines", n),
        jobs,
    )
    tasks = [Task(*parts) for parts in zip(*columns, strict=True)]
    return Schedule(tasks, None if capacity is None else arguments.term(capacity))


@dataclass(frozen=True, eq=False)
class Task:
    start: Expr
    duration: Expr
    demand: Expr
    machine: int | str
    job: int | None

    @property
    def name(self) -> str:
        return shortened(repr(self.start)) if self.start.scope else f"at {self.start!r}"


@dataclass(frozen=True, eq=False)
class Schedule(Picture):
    tasks: Sequence[Task]
    capacity: Expr | None

    def expressions(self) -> Iterator[Expr]:
        yield from (x for task in self.tasks for x in (task.start, task.duration, task.demand))
        yield from [] if self.capacity is None else [self.capacity]

    def panel(self, occasion: Occasion) -> Panel:
        require_at_most(MAX_TASKS, len(self.tasks), "tasks")
        chart = _Chart(self, occasion)
        rows = list(chart.machines())
        bottom = chart.top
        marks = [] if self.capacity is None else list(chart.load(self.capacity, bottom + 46))
        marks += [*chart.axis(bottom), *rows, *chart.makespan(bottom)]
        return framed(marks, occasion, right=chart.right, top=-26)


class _Chart:
    """Draws from the top down. Tasks of jobs share their machine's row; others get a lane each."""

    def __init__(self, schedule: Schedule, occasion: Occasion) -> None:
        self._tasks, self._is_search = schedule.tasks, occasion.is_search
        self._has_demands = schedule.capacity is not None
        self._has_jobs = all(task.job is not None for task in self._tasks)
        self._has_jobs &= not self._has_demands and any(t.machine != "" for t in self._tasks)
        self.first, self.last = _times(self._tasks, occasion)
        width, widest_unit = (_WIDTH - 60, 25) if self._is_search else (_WIDTH, 48)
        self.scale = min(width / (self.last - self.first), widest_unit)
        self.width = (self.last - self.first) * self.scale
        self._is_cut = self._is_search and self.last < _latest(self._tasks, {})
        self.right = self.width + (48 if self._is_cut else 20)
        self.top = 0.0

    def _x(self, time: Expr, plus: float = 0) -> Any:
        """Whatever starts past the end of the axis is drawn just after it, under "later"."""
        x = scaled(lookup(time), self.scale, plus - self.first * self.scale)
        return capped(x, self.width + 14 + plus)

    def axis(self, bottom: float) -> Iterator[Mark]:
        if self._is_cut:
            yield box(self.width, 0, self.right - self.width, bottom, fill=GRIDLINE, colour=None)
            yield text(self.right - 2, bottom + 12, "later", size=12, colour=QUIET, align="right")
        yield from axis_across(self.first, self.last, self.scale, 0, bottom)

    def machines(self) -> Iterator[Mark]:
        lane = min(max(_HEIGHT / len(self._tasks), 3.6), 26) if self._has_jobs else 20
        names = list(dict.fromkeys(task.machine for task in self._tasks))
        are_numbers = not any(isinstance(name, str) for name in names)
        size = min(lane + 1, 13)
        margin = 10 + max(width_of(self._lane_name(task, lane), size) for task in self._tasks)
        for machine in sorted(names) if are_numbers else names:
            tasks = [task for task in self._tasks if task.machine == machine]
            has_lanes = self._is_search or not self._has_jobs
            height = max(lane * len(tasks) * has_lanes, _ROW * self._has_jobs)
            label = f"machine {machine}" if are_numbers else shortened(machine)
            about = [part for task in tasks for part in (task.start, task.duration, task.demand)]
            yield line(-margin, self.top, self.right, self.top, colour=RULED, thickness=1)
            self.top += _GAP / 2
            yield text(-margin, self.top + height / 2, label, size=13, align="right", about=about)
            lanes = [self.top + place * lane for place in range(len(tasks))]
            for task, y in zip(tasks, lanes, strict=True):
                yield self._box(task, y, lane, shown="unassigned", about=task.start)
                if name := self._lane_name(task, lane):
                    yield text(-4, y + lane / 2, name, size=size, align="right")
            for task, y in zip(tasks, lanes, strict=True):
                yield from self._placed(
                    task, *((self.top, height) if self._has_jobs else (y, lane))
                )
            self.top += height + _GAP / 2
        yield line(-margin, self.top, self.right, self.top, colour=RULED, thickness=1)

    def _lane_name(self, task: Task, lane: float) -> str:
        if self._has_jobs and not (self._is_search and lane >= 9):
            return ""
        return self._name(task) if lane >= 14 else str(task.job)

    def _name(self, task: Task) -> str:
        """With its length, which a window does not show exactly."""
        length = f" takes {task.duration!r}" if self._is_search else ""
        demand = f", needs {task.demand!r}" if self._has_demands else ""
        return task.name + length + demand

    def _box(self, task: Task, y: float, height: float, **more: Any) -> Mark:
        colour = numbered(self._tasks.index(task) % 12 if task.job is None else task.job)
        length = scaled(lookup(task.duration), self.scale)
        return box(self._x(task.start), y, length, height, fill=colour, thickness=0.7, **more)

    def _placed(self, task: Task, y: float, height: float) -> Iterator[Mark]:
        yield self._box(task, y, height, shown="assigned")
        length = bounds(lookup(task.duration), {})[0] * self.scale
        labels = [f"job {task.job}", str(task.job)] if self._has_jobs else []
        if label := next((each for each in labels if width_of(each, 12) <= length + 1), None):
            x = self._x(task.start, plus=length / 2)
            yield text(x, y + height / 2, label, size=12, shown="assigned")
        if self._is_search and task.start.scope:
            words = f"{self._name(task)}", "" if task.machine == "" else f" on {_on(task)}"
            yield text(self.width, -12, *words, size=13, align="right", shown="in focus",
                       about=task.start)  # fmt: skip

    def makespan(self, bottom: float) -> Iterator[Mark]:
        ends = [task.start + task.duration for task in self._tasks]
        if any(len(end.scope) > 1 for end in ends):
            return
        x, end = greatest_of(list(map(self._x, ends))), greatest_of(list(map(lookup, ends)))
        yield line(x, -4, x, bottom + 3, thickness=1.5)
        words = ("makespan " if self._has_jobs else "latest end ") + "so far " * self._is_search
        yield text(0, -13, words, end, size=15, align="left")

    def load(self, capacity: Expr, top: float) -> Iterator[Mark]:
        """What the tasks that are placed demand at each time."""
        yield text(0, top - 12, "load, and the capacity of ", capacity, size=13, align="left")
        times = range(self.first, self.last)
        is_fixed = not any(task.duration.scope or task.demand.scope for task in self._tasks)
        if len(times) > _LONGEST_PROFILE or not is_fixed:
            words = f"It is drawn for fixed tasks, over up to {_LONGEST_PROFILE} units of time."
            yield text(0, top + 8, words, size=12, colour=QUIET, align="left")
            return
        most = max(int(bounds(lookup(capacity), {})[1]), 1)
        unit, floor = -0.8 * _PROFILE / most, top + _PROFILE
        yield from axis_across(self.first, self.last, self.scale, top, floor)
        yield from axis_down(0, most, unit, floor, self.width)
        columns = zip(*(_demands(task, times, unit) for task in self._tasks), strict=True)
        for time, column in zip(times, columns, strict=True):
            x = (time - self.first) * self.scale
            yield box(x, floor, self.scale, sum_of(column), fill="#8fb4dc", colour=None)
        y = scaled(lookup(capacity), unit, floor)
        yield line(0, y, self.width, y, thickness=1.5)


def _on(task: Task) -> str:
    return shortened(task.machine) if isinstance(task.machine, str) else f"machine {task.machine}"


def _demands(task: Task, times: range, unit: float) -> list[Any]:
    """The height that the task adds at each time."""
    length, height = lookup(task.duration), lookup(task.demand) * unit
    if not task.start.scope:
        return [height * (0 <= time - lookup(task.start) < length) for time in times]
    starts = tabulated(task.start)
    early = {value: start for value, start in starts.entries.items() if start < times.stop}
    return [
        Table(starts.variable, {v: height for v, at in early.items() if 0 <= time - at < length}, 0)
        for time in times
    ]


def _times(tasks: Sequence[Task], occasion: Occasion) -> tuple[int, int]:
    """The ends of the axis. Domains often reach far past any time that a good schedule uses."""
    seen = {} if occasion.is_search else occasion.seen
    first = int(min(bounds(lookup(task.start), seen)[0] for task in tasks))
    last = _latest(tasks, seen)
    if occasion.is_search and occasion.seen:
        earliest = {x.index: x.domain[:1] for task in tasks for x in variables_in(task.start)}
        used = _latest(tasks, {**earliest, **occasion.seen})
        last = min(last, used + (used - first) // 10 + 10)
    first = 0 if 0 < first < (last - first) else first
    return first, max(last, first + 1)


def _latest(tasks: Sequence[Task], seen: Mapping[int, Collection[int]]) -> int:
    ends = (sum(bounds(lookup(x), seen)[1] for x in (task.start, task.duration)) for task in tasks)
    return int(max(ends))
