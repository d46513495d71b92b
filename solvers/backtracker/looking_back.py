"""A safety test made from constraints, for the rules that bring no `is_safe` of their own."""

from collections.abc import Callable, Iterable, Sequence

from queenslab.solver_api import Compare, Condition, Const, Job, Model, Values, Var, may_hold

Test = Callable[[Values, Values], bool]  # from each variable's least and greatest value


class LookBack:
    """Rejects a value once a constraint can no longer hold. It never prunes a later variable.

    With `x + y <= 5` and y in 2..9, it rejects `x = 4`, which fails even with the least y.
    """

    def __init__(self, model: Model, constraints: Sequence[Condition], job: Job) -> None:
        self._tick = job.tick
        self.domains = _with_clues(model, constraints)
        self._ends = [(domain[0], domain[-1]) for domain in self.domains]
        # An assigned variable has its value in both lists, and any other the ends of its domain.
        self._low = [low for low, _ in self._ends]
        self._high = [high for _, high in self._ends]
        self._latest = 0  # the variable that was last given a value
        self._tests: list[list[Test]] = [[] for _ in self.domains]  # by variable
        self.has_tests = False
        self.allows_root = True  # unless a constraint on no variables is false
        for constraint in constraints:
            job.tick()
            self.watch(may_hold(constraint), constraint.scope)

    def watch(self, test: Test, variables: tuple[int, ...]) -> None:
        """Run `test` whenever one of `variables` is given a value."""
        self.has_tests = True
        if not variables and not test(self._low, self._high):
            self.allows_root = False
        for variable in variables:
            self._tests[variable].append(test)

    def allows(self, variable: int, value: int) -> bool:
        """May `variable` take `value`, given the values of the variables before it?"""
        self._tick()
        low, high = self._low, self._high
        # Variables are assigned in order, so any later ones have been taken back.
        for later in range(variable + 1, self._latest + 1):
            low[later], high[later] = self._ends[later]
        self._latest = variable
        low[variable] = high[variable] = value
        return all(test(low, high) for test in self._tests[variable])


def _with_clues(model: Model, constraints: Iterable[Condition]) -> list[Sequence[int]]:
    """A clue off the board, such as `x == 5`, is written in before the search starts."""
    domains = [variable.domain for variable in model.variables]
    on_board = 0
    if model.has_board:
        on_board = model.board.rows if model.board.one_per_row else len(model.squares)
    for constraint in constraints:
        match constraint:
            case Compare("==", Var(x), Const(value)) if x >= on_board and value in domains[x]:
                domains[x] = [value]
    return domains
