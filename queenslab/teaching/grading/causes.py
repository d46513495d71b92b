"""The usual mistakes, and how to tell each from the answers it gives.

Every test is given the failures, smallest size first. They are tried in the order of `_TESTS`.
"""

import warnings
from collections.abc import Callable, Sequence
from itertools import islice

from ...checking.checker import listed
from ...checking.conflicts import ONE_PER_ROW
from ...checking.symmetry import canonical
from ...errors import InputWarning
from ...language.model import BLOCKED, GIVEN, Model, Rule, with_rules
from ...language.squares import Square
from ...running.job import Status
from ...running.solving import count
from .boards import Unreadable, read
from .marking import NOT_BEST, Mark, faults

_SAMPLE = 200  # wrong boards looked at, for each size
_MAX_RULES = 8
_STATE = (
    "It keeps state between calls. Make the list of results (or the counter) inside the "
    "function, not as a global, a class attribute or a default argument."
)
_ERRORS = {
    "timeout": "A loop or a recursion never ends, or the search is too slow; see --time-limit.",
    "endless": "It never stops producing boards, or it checks almost nothing.",
    "died": "It calls os._exit(), or Python itself crashed or ran out of memory.",
    "EOFError": "It waits for input(), and nobody is typing. Take the size from the argument n.",
    "SystemExit": "It calls exit(). Return the answer instead.",
    "RecursionError": "The recursion does not reach its base case.",
    "MemoryError": "It needs too much memory: something grows without end.",
    "IndexError": "An index runs off the board: rows and columns go from 0 to n - 1.",
}
_AT_TOP_LEVEL = (
    'Code outside the functions runs on import. Put it under `if __name__ == "__main__":`.'
)
_SHARED = {
    "boards": "The boards are all one list, which the search went on changing. "
    "Keep a copy of each, as in results.append(board[:]).",
    "rows": "The boards' rows are all one list each: board[:] copies only the outer list. "
    "Copy the rows too, as in [row[:] for row in board].",
    "lines": "The rows of the board are all one list, as [[0] * n] * n makes them. "
    "Write [[0] * n for _ in range(n)].",
}


def likely_cause(failures: Sequence[Mark], keeps_state: bool) -> str:
    attempt = failures[0].attempt
    if attempt.loading and attempt.error_kind in ("timeout", "died", "EOFError", "SystemExit"):
        return _AT_TOP_LEVEL
    if failures[0].problem:
        if attempt.value is True:
            return "It says only whether there is a solution. Return all of them."
        return _ERRORS.get(attempt.error_kind, "")
    if keeps_state:
        return _STATE
    answered = [failure for failure in failures if not failure.problem]
    return next(filter(None, (test(answered) for test in _TESTS)), "")


def _shares_lists(failures: Sequence[Mark]) -> str | None:
    return next((_SHARED[f.attempt.shared] for f in failures if f.attempt.shared), None)


def _returns_nothing(failures: Sequence[Mark]) -> str | None:
    if any(f.total for f in failures):
        return None
    if any(f.attempt.printed for f in failures):
        return "It prints its boards instead of returning them."
    if all(f.attempt.items is None and f.count is None for f in failures):
        return "It returns nothing: a `return` is missing."
    return (
        "It finds nothing. Check the base case, that the loop covers every column, and that "
        "each piece is taken back after the recursive call."
    )


def _counts_from_one(failures: Sequence[Mark]) -> str | None:
    last = failures[-1]
    try:
        shifted = {read(last.task.model.board, item, first=1) for item in last.items}
    except Unreadable:
        return None
    if shifted and (last.unreadable or (last.wrong and shifted <= last.task.solutions.keys())):
        return "It counts from 1. Rows and columns go from 0 to n - 1."
    return None


def _is_turned(failures: Sequence[Mark]) -> str | None:
    last = failures[-1]
    rows, cols = last.task.model.board.shape
    turns: dict[str, Callable[[int, int], Square]] = {
        "It swaps rows and columns: board[row] is the column of that row's piece, and a square "
        "is (row, col).": lambda row, col: (col, row),
        "Its boards are upside down: row 0 is the top one.": lambda row, col: (rows - 1 - row, col),
        "Its boards are mirrored: column 0 is on the left.": lambda row, col: (row, cols - 1 - col),
    }
    for cause, turn in turns.items() if last.wrong else ():
        turned = {frozenset((turn(*at), piece) for at, piece in board) for board in last.boards}
        if turned == last.task.solutions.keys():
            return cause
    return None


def _forgets_a_rule(failures: Sequence[Mark]) -> str | None:
    broken = [
        fault
        for failure in failures
        for board in islice(failure.wrong, _SAMPLE)
        for fault in faults(failure.task.model, board)
    ]
    rules = list(dict.fromkeys(fault.rule for fault in broken))
    if not rules:
        return None
    if set(rules) <= {GIVEN, BLOCKED}:
        return (
            f"It ignores the {listed(rules)}. Build them in, or take them as parameters: "
            "solve(n, given=(), block=()), each a list of (row, col)."
        )
    if rules == [NOT_BEST]:
        return "It keeps boards that obey the rules but are not the best."
    if ONE_PER_ROW in rules:
        return "A piece is not taken back after the recursive call, or a board is kept too early."
    classic = {rule.name for rule in failures[0].task.model.rules if rule.classic}
    gaps = {abs(f.squares[0][0] - f.squares[1][0]) for f in broken if len(f.squares) == 2}
    if len(rules) > 1 and classic.issuperset(rules) and 1 not in gaps:
        return "It checks a new queen against the row above only, not against every earlier row."
    names = [repr(rule) for rule in rules[:_MAX_RULES]] + ["others"] * (len(rules) > _MAX_RULES)
    return f"The check for {listed(names)} is forgotten, or has a slip in it."


def _has_other_sizes(failures: Sequence[Mark]) -> str | None:
    if any(f.unreadable and f.boards for f in failures):
        return (
            f"Some of its boards belong to another size, or are unfinished. If the former: {_STATE}"
        )
    if failures[0].unreadable:
        return (
            "Its boards are not in a known form, or not of size n. Return a list of boards, each "
            "a list of columns such as [1, 3, 0, 2], a 0/1 matrix, or rows such as '.Q..'."
        )
    return None


def _finds_too_few(failures: Sequence[Mark]) -> str | None:
    last = failures[-1]
    model, solutions = last.task.model, last.task.solutions
    if any(f.wrong_count or f.repeated for f in failures):
        return None
    if all(f.total == 1 for f in failures):
        return "It stops at the first solution. Record it, and go on searching."
    if last.total == len({canonical(model, solution.values) for solution in solutions.values()}):
        return "It leaves out rotations and reflections. Here they count as different solutions."
    unused = frozenset().union(*last.missing).difference(*last.boards) if last.boards else ()
    if unused and len(last.boards) >= model.board.rows - 1:
        row = min(unused)[0][0]
        squares = [model.board.name(square) for square, _ in sorted(unused) if square[0] == row]
        return (
            f"At n={last.task.n} it never uses {listed(squares)}. A loop may stop short, or a "
            "symmetric half may not be added back."
        )
    return "It skips part of the search: a test is too strict, or a loop or a `return` ends early."


def _counts_too_many(failures: Sequence[Mark]) -> str | None:
    if any(f.count is None for f in failures):
        return None
    names = list(dict.fromkeys(rule.name for rule in failures[-1].task.model.rules))
    suspects = [
        repr(name)
        for name in names[:_MAX_RULES]
        if name not in (GIVEN, BLOCKED)
        and all(_count_without(f.task.model, name) == f.count for f in failures)
    ]
    if suspects:
        return f"That is the count without the check for {' or '.join(suspects)}."
    return "Return the boards instead of their number, to see which are wrong."


def _count_without(model: Model, name: str) -> int | None:
    rules = [Rule(rule.name, rule.constraints) for rule in model.rules if rule.name != name]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", InputWarning)
        result = count(with_rules(model, rules), time_limit=1)
    return result.count if result.status is Status.COMPLETE else None


def _repeats(failures: Sequence[Mark]) -> str | None:
    if any(f.repeated for f in failures):
        return (
            "It reaches the same board by several routes, or records it twice. "
            "Fill the rows in one fixed order."
        )
    return None


_TESTS = (
    _shares_lists,
    _returns_nothing,
    _counts_from_one,
    _is_turned,
    _has_other_sizes,
    _forgets_a_rule,
    _finds_too_few,
    _counts_too_many,
    _repeats,
)
