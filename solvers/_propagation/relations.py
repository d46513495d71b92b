"""A constraint, as `state.constraints(x)` shows it to a user's function."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from queenslab.solver_api import Values


@dataclass(frozen=True, eq=False)
class Relation:
    """An arc, or a wide constraint."""

    scope: tuple[int, ...]
    _test: Callable[[Values], bool] = field(repr=False)

    def allows(self, values: Iterable[int] | Mapping[int, int]) -> bool:
        """Whether it holds for these values: one for each of `scope`, in order or by variable."""
        if isinstance(values, Mapping):
            return self._test(values)
        values = list(values)
        if len(values) != len(self.scope):
            raise ValueError(f"allows needs a value for each of {self.scope}, not {values}")
        return self._test(dict(zip(self.scope, values, strict=True)))
