"""Prints the tables of docs/performance.md: all of them, or those named."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from tabulate import tabulate

from . import commands, compiled, growth, translations
from .timing import Row

RACE = ["job", "peer", "ours, s", "peer, s", "peer / ours", "target"]


def _targets() -> Iterator[Row]:
    yield commands.start_up()
    yield from translations.against_the_examples()
    yield from compiled.rows()


def _cells(row: Row) -> list[str]:
    ratio = row.peer_seconds / row.our_seconds
    cells = [row.job, row.peer, f"{row.our_seconds:.3f}", f"{row.peer_seconds:.3f}", f"{ratio:.2f}"]
    if row.target:
        cells.append(f"{row.target:.2g}, {'met' if ratio >= row.target else 'MISSED'}")
    return cells


TABLES: dict[str, tuple[list[str], Callable[[], Iterable[Sequence[object]]]]] = {
    "targets": (RACE, lambda: map(_cells, _targets())),
    "variants": (RACE[:-1], lambda: map(_cells, translations.on_variants())),
    "tools": (RACE[:-1], lambda: map(_cells, translations.against_other_tools())),
    "commands": (["command", "seconds", "peak MB"], commands.rows),
    "growth": (["n", "time", "factor", ""], growth.rows),
}

if __name__ == "__main__":
    if not TABLES.keys() >= set(sys.argv[1:]):
        sys.exit(f"usage: python -m benchmarks [{' | '.join(TABLES)}]...")
    for name in sys.argv[1:] or TABLES:
        headers, rows = TABLES[name]
        print(f"{name}:\n", flush=True)
        print(tabulate(rows(), headers, "github", disable_numparse=True), end="\n\n", flush=True)
