"""The containers that hold a model's variables."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NoReturn, overload

from ..errors import InputError, mistake
from .expressions import Var, as_integer
from .squares import Square

MAX_LISTED_VALUES = 1_000_000


class Variables(Sequence[Var]):
    """Every variable of a model, by index. Those of a board's rows are made on demand."""

    def __init__(self) -> None:
        self._rows = self._cols = 0
        self._made: dict[int, Var] = {}
        self._indices: dict[str, int] = {}

    def _add_rows(self, rows: int, cols: int) -> None:
        self._rows, self._cols = rows, cols

    def _add(self, name: str, values: Iterable[int]) -> Var:
        if not isinstance(name, str) or not name.isprintable() or not name.strip():
            raise mistake(f"a variable's name is one line of text, not {name!r}")
        if name in self._indices:
            raise mistake(f"there is already a variable called {name!r}")
        index = len(self)
        self._made[index] = Var(index, name, _domain(name, values), owner=self)
        self._indices[name] = index
        return self._made[index]

    def __len__(self) -> int:
        return self._rows + len(self._indices)

    def __iter__(self) -> Iterator[Var]:
        return (self[index] for index in range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Var: ...
    @overload
    def __getitem__(self, index: slice) -> list[Var]: ...
    def __getitem__(self, index: int | slice) -> Var | list[Var]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        if index not in self._made:
            index = range(len(self))[index]
            if index < self._rows:
                self._made.setdefault(index, Var(index, f"q[{index}]", range(self._cols), self))
        return self._made[index]


class SquareVariables(dict[Square, Var]):
    """The variable of each square: `x[row, col]`."""

    def __missing__(self, square: object) -> NoReturn:
        raise mistake(f"{square!r} is not a square of this board; index it as x[row, col], from 0")


def _domain(name: str, values: Iterable[int]) -> Sequence[int]:
    """The values in ascending order, each once."""
    domain: Sequence[int]
    if isinstance(values, range):
        domain = values if values.step > 0 else values[::-1]
        if domain and (domain[-1] - domain[0]) // domain.step >= 2**62:
            raise InputError(f"variable {name!r} has more values than the limit of 2**62")
    elif isinstance(values, Iterable):
        distinct = set()
        for seen, value in enumerate(values):
            if seen == MAX_LISTED_VALUES:
                raise mistake(f"list at most {MAX_LISTED_VALUES:,} values, or give a range")
            distinct.add(as_integer(value))
        domain = tuple(sorted(distinct))
    else:
        raise mistake(f"give the values of {name!r} as a range or a list, not {values!r}")
    if not domain:
        raise mistake(f"variable {name!r} has no values to take")
    return domain
