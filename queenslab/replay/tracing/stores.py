"""Finds a program's assignments to an item, such as `queens[row] = col`.

Comparing values cannot find them: in `[0] * n`, placing a piece in column 0 changes nothing.
"""

import ast
import dis
from types import CodeType
from typing import NamedTuple

# Evaluating these a second time has no effect on the program.
_HARMLESS = (ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.BinOp, ast.UnaryOp)


class Store(NamedTuple):
    name: str  # of the list or dictionary, as it is written
    operands: CodeType  # evaluates to (that list or dictionary, the index)


def stores_in(code: CodeType, source: ast.Module) -> dict[int, Store]:
    """Those of one function, by the offset of the instruction that makes each."""
    targets = {
        dis.Positions(node.lineno, node.end_lineno, node.col_offset, node.end_col_offset): node
        for node in ast.walk(source)
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
    }
    stores = {}
    for instruction in dis.get_instructions(code):
        target = targets.get(instruction.positions or dis.Positions())
        if instruction.opname == "STORE_SUBSCR" and target and _is_plain(target):
            name = ast.unparse(target.value)
            operands = compile(f"{name}, {ast.unparse(target.slice)}", "<store>", "eval")
            stores[instruction.offset] = Store(name, operands)
    return stores


def _is_plain(target: ast.Subscript) -> bool:
    """Not a cell of a grid, and with no call in it."""
    owner = target.value
    is_a_cell = isinstance(owner, ast.Subscript) and not isinstance(owner.slice, ast.Constant)
    parts = [part for part in ast.walk(target) if isinstance(part, ast.expr)]
    return not is_a_cell and all(isinstance(part, _HARMLESS) for part in parts)
