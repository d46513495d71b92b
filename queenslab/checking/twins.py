"""Finds the `is_safe` twin that is to blame when the backtracker and the rules disagree."""

from collections.abc import Sequence

from ..errors import InputError
from ..language.model import IsSafe, Model
from .checker import domain_violation, rule_violations


def twin_slip(model: Model, values: Sequence[int]) -> str | None:
    """In words, the first rule whose twin and whose constraints differ on this board."""
    if domain_violation(model, values):  # such values may not fit on the board
        return None
    for rule in model.rules:
        if rule.is_safe and not rule.classic:
            twin = f"The is_safe of rule {rule.name!r}"
            refused = _refusal(model, rule.is_safe, values)
            holds = not any(rule_violations(model, rule, values))
            if holds and refused is not None:
                square = model.board.name((refused, values[refused]))
                return f"{twin} refuses {square}, which the rule's constraints allow."
            if not holds:
                return f"{twin} accepts this board." if refused is None else None
    return None


def _refusal(model: Model, is_safe: IsSafe, values: Sequence[int]) -> int | None:
    """The first row whose piece the twin refuses."""
    board = [[0] * model.board.cols for _ in range(model.board.rows)]
    for row, col in enumerate(values[: model.board.rows]):
        try:
            if not is_safe(board, row, col):
                return row
        except (ZeroDivisionError, InputError):  # it may count on rules that this board breaks
            return row
        board[row][col] = 1
    return None
