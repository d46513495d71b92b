"""Tells a tree of boards as the steps of a replay, each with its line of the program."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .readings import Square
from .referee import Referee
from .trace import Ending
from .tree import Node, Tree


class ProgramStep(NamedTuple):
    """As a solver's Step, but a program may put a piece anywhere, so it speaks of squares.

    A `place` or a `solution` with a `rule` breaks that rule. A `reject` with none refuses a
    square that the model allows, and `missed` is a solution that the program does not report.
    `stop` is where a run fails or is cut. With no board, the kinds are `call`, `line` and `return`.
    """

    kind: str
    line: int
    square: Square | None = None
    rule: str | None = None
    causes: tuple[Square, ...] = ()
    call: str = ""


class Narrator:
    def __init__(
        self, tree: Tree, referee: Referee, solutions: dict[Node, int], ending: Ending
    ) -> None:
        self._tree, self._moments, self._ending = tree, tree.moments, ending
        self._referee, self._solutions = referee, solutions
        inner = [node for node in tree.root.walk() if 0 < len(node.pieces) < referee.rows]
        sound = [self._lines(n) for n in inner if n.closed and referee.is_sound(n.pieces)]
        self._going_on = set.intersection(*sound) if sound else set()  # lines run at them all
        self._tests_late = any(map(self._is_only_tested, list(tree.root.walk())[1:]))

    def steps(self) -> Iterator[ProgramStep]:
        yield ProgramStep("start", self._moments[0].call.function.line)
        yield from self._below(self._tree.root)

    def _below(self, node: Node) -> Iterator[ProgramStep]:
        """The steps under a node. A square that is tried is placed before the next try, or else
        it has been rejected."""
        children = deque(node.children.values())
        for start, end in pairwise([*node.tries, self._tree.end]):
            while children and children[0].opened < start:
                yield from self._child(children.popleft(), was_tried=False)
            square = node.tries[start]
            if self._referee.is_on(square):
                yield ProgramStep("try", self._moments[start].line, square)
            if children and children[0].opened <= end and children[0].pieces[-1] == square:
                yield from self._child(children.popleft(), was_tried=True)
            elif self._referee.is_on(square) and (node.closed or self._is_decided(start, end)):
                during = [index for index in node.moments if start <= index < end]
                yield self._checked("reject", self._refusal(during), node.pieces, square)
        for child in children:
            yield from self._child(child, was_tried=False)

    def _is_decided(self, start: int, end: int) -> bool:
        """Whether the test begun at `start` was finished before the run was stopped."""
        last = self._moments[self._tree.end - 1]
        has_left = last.call.began < self._moments[start].call.began
        return end < self._tree.end or has_left or self._ending.is_whole

    def _child(self, node: Node, was_tried: bool) -> Iterator[ProgramStep]:
        earlier, square = node.pieces[:-1], node.pieces[-1]
        placed_by = None if node.moments else self._solutions.get(node)  # see `add_last_pieces`
        line = placed_by or self._moments[node.opened].after
        if self._tests_late and not was_tried and self._referee.is_on(square):
            yield ProgramStep("try", line, square)
        if self._is_only_tested(node):
            if node.closed is not None and self._referee.is_on(square):
                yield self._checked("reject", self._refusal(node.moments), earlier, square)
            return
        yield self._checked("place", line, earlier, square)
        if node in self._solutions:
            yield self._solution(node)
        elif self._ending.is_whole and self._referee.is_solution(node.pieces):
            yield ProgramStep("missed", line)
        yield from self._below(node)
        if node.closed is not None:
            yield ProgramStep("undo", placed_by or self._moments[node.closed].after, square)

    def _is_only_tested(self, node: Node) -> bool:
        """Some programs place a piece first, test it then, and take it back if it fails."""
        if node.children or node.tries or node in self._solutions or not node.moments:
            return False
        if not self._referee.objection(node.pieces[:-1], node.pieces[-1]):
            return False
        if node.closed is None:
            return not (self._ending.is_whole or self._ending.has_failed)
        is_full = len(node.pieces) == self._referee.rows
        return is_full or not self._going_on <= self._lines(node)

    def _lines(self, node: Node) -> set[int]:
        """The lines that are run at a node before it has a child."""
        end = min((child.opened for child in node.children.values()), default=self._tree.end)
        return {self._moments[index].line for index in node.moments if index < end}

    def _refusal(self, during: list[int]) -> int:
        """The line at which a test said no: the `return` of its helper, if it has one."""
        moments = [self._moments[index] for index in during]
        own = moments[0].call.function
        for call in (call for moment in moments for call in moment.called):
            if call.exit and call.function != own:
                return call.exit.line
        return moments[0].line

    def _checked(
        self, kind: str, line: int, pieces: tuple[Square, ...], square: Square
    ) -> ProgramStep:
        """A step, with the rule that a piece on `square` breaks, if it breaks one."""
        rule, causes = self._referee.objection(pieces, square) or (None, ())
        return ProgramStep(kind, line, square, rule, causes)

    def _solution(self, node: Node) -> ProgramStep:
        line = self._solutions[node]
        for count, square in enumerate(node.pieces):
            if (step := self._checked("solution", line, node.pieces[:count], square)).rule:
                return step
        return ProgramStep("solution", line)
