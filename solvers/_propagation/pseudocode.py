"""`Search.explore` in seven lines, for a replay to show beside the board."""

from collections.abc import Callable
from typing import Any

from .consistency import Propagate, forward_check, make_arc_consistent
from .heuristics import Choose, Order, ascending

_PRUNINGS: dict[Propagate, str] = {
    forward_check: "prune what clashes with assignments",
    make_arc_consistent: "prune until nothing changes",
}


def pseudocode(
    propagate: Propagate | None, choose: Choose, order: Order
) -> tuple[tuple[str, str], ...]:
    """Each line, with the kind of step that lights it. A user's own `propagate` comes as None."""
    values = f"{_name(choose, 'choose')}(domains)"  # such as mrv(domains)
    if order is not ascending:
        values = f"{_name(order, 'order')}({values})"
    pruning, failure = "propagate(state, x)", "it or a constraint fails"
    if propagate:
        pruning, failure = _PRUNINGS.get(propagate, "prune"), "a domain is empty"
    return (
        ("def search(domains):", "start"),
        (f"    {pruning}", "prune"),
        (f"    if {failure}: return", "fail"),
        ("    if all are assigned: show it; return", "solution"),
        (f"    for value in {values}:", ""),
        ("        assign it in a copy; search(copy)", "place"),
        ("        drop the copy", "undo"),
    )


def _name(heuristic: Callable[..., Any], otherwise: str) -> str:
    """A lambda, or an object that can be called, has no name worth showing."""
    name = getattr(heuristic, "__name__", otherwise)
    return name if name.isidentifier() else otherwise
