"""The same recursion for any variables: square by square, or with no board at all."""

from collections.abc import Callable, Sequence


def assign_rest(
    values: list[int],
    domains: Sequence[Sequence[int]],
    allows: Callable[[int, int], bool],
    visit: Callable[[], None],
    show: Callable[[list[int]], None],
) -> None:
    """Extend `values` to every variable in each way that `allows` accepts, and `show` each."""
    variable = len(values)
    if variable == len(domains):
        show(values)
        return
    for value in domains[variable]:
        if allows(variable, value):
            visit()
            values.append(value)  # place
            assign_rest(values, domains, allows, visit, show)  # recurse
            values.pop()  # take back
