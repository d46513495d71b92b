"""Tells a replay what the backtracker does, by watching its safety test from outside."""

from collections.abc import Callable

from queenslab.solver_api import Step


class Tracer:
    def __init__(self, trace: Callable[[Step], None]) -> None:
        self._trace = trace
        self._placed: list[int] = []

    def tested(self, variable: int, value: int, passed: bool, scanned: bool = False) -> None:
        self.back_to(variable)  # since the search has come back to test this one
        self._trace(Step("scan" if scanned else "try", variable, value))
        self._trace(Step("place" if passed else "reject", variable, value))
        if passed:
            self._placed.append(value)

    def back_to(self, variable: int) -> None:
        """Report that `variable`, and each one after it, has been taken back."""
        while len(self._placed) > variable:
            value = self._placed.pop()
            self._trace(Step("undo", len(self._placed), value))
