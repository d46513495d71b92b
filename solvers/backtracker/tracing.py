"""Tells a replay what the backtracker does, by watching its safety test from outside."""

from collections.abc import Callable

from queenslab.solver_api import Step


class Tracer:
    def __init__(self, trace: Callable[[Step], None]) -> None:
        self._trace = trace
        self._placed: list[int] = []

    def tested(self, variable: int, value: int, passed: bool, scanned: bool = False) -> bool:
        self.back_to(variable)
        self._trace(Step("scan" if scanned else "try", variable, value))
        self._trace(Step("place" if passed else "reject", variable, value))
        if passed:
            self._placed.append(value)
        return passed

    def back_to(self, variable: int) -> None:
        """A test of this variable means that it and all after it have been taken back."""
        while len(self._placed) > variable:
            value = self._placed.pop()
            self._trace(Step("undo", len(self._placed), value))
