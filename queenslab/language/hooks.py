"""The only calls that go from an earlier file to a later one.

`repr(x + 1)` needs the writer of mathematics, and `x + np.array([1, 2])` is an array of
expressions. Both of those are built on expressions, so an expression cannot import them. Likewise
a program is a solver, and needs a solver for the variables that its answer leaves open. Each calls
one of these names, which `queenslab/wiring.py` sets when the package is imported.
"""

from collections.abc import Callable, Sequence
from typing import Any

write_expression: Callable[[Any], str]
write_model: Callable[[Any, str], str]  # in the given format
cell_by_cell: Callable[..., Any]  # an operation, and then its operands
numpy_operation: Callable[[Any, str, Sequence[Any], object], Any]  # as `arrays.by_ufunc`
solve: Callable[[Any, int | None, float | None], Any]  # a model, a limit and a time limit
