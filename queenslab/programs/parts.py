"""Tells a file that gives our search its `propagate` from a program with a helper of that name."""

import ast
from collections.abc import Iterable

from .syntax import callee, nodes_of

Definitions = dict[str, ast.stmt]  # at the top of a file, by name


def search_parts_in(tree: ast.Module) -> list[str]:
    """`propagate`, if the file leaves it to us to call, and then likewise `choose` and `order`."""
    defined = {name: node for node in tree.body if (name := _defined_by(node))}
    roles = [role for role in ("propagate", "choose", "order") if role in defined]
    parts: list[str] = [role for role in roles if not _is_used(role, defined, tree)]
    if "propagate" not in parts:
        return []
    # It may still be a helper that a heuristic or a program no longer uses.
    propagate, needed = defined["propagate"], _reached(parts, defined)
    if all(_defined_by(node) in needed or _is_inert(node) for node in tree.body):
        return parts if len(parts) == 1 or _takes_two(propagate) else []
    return parts if _takes_two(propagate) and _takes_state(propagate) else []


def _is_used(role: str, defined: Definitions, tree: ast.Module) -> bool:
    """By the rest of the file. Recursion does not count, nor handing it to our own `search`."""
    own = _reached([role], defined)
    used = {name for node in tree.body if _defined_by(node) not in own for name in _uses(node)}
    for call in nodes_of(ast.Call, tree):
        if callee(call) == "search" and "search" not in defined:
            used -= _uses(call)
    return role in _reached(used & defined.keys(), defined)


def _reached(names: Iterable[str], defined: Definitions) -> list[str]:
    """These definitions, those that they use, and so on."""
    reached = list(names)
    for name in reached:
        reached += (_uses(defined[name]) & defined.keys()).difference(reached)
    return reached


def _uses(node: ast.AST) -> set[str]:
    """The names that it reads and does not set."""
    names = nodes_of(ast.Name, node)
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return {name.id for name in names} - own


def _defined_by(node: ast.stmt) -> str | None:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
            return name
    return None


def _is_inert(node: ast.stmt) -> bool:
    """An import, a docstring or a constant."""
    is_simple = isinstance(node, ast.Import | ast.ImportFrom | ast.Assign | ast.Expr)
    return is_simple and not nodes_of(ast.Call, node)


def _takes_two(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return True
    count = len(node.args.posonlyargs + node.args.args)
    return count - len(node.args.defaults) <= 2 <= count


def _takes_state(node: ast.stmt) -> bool:
    parameters = [argument.arg for argument in nodes_of(ast.arg, node)]
    attributes = [attribute.attr for attribute in nodes_of(ast.Attribute, node)]
    return parameters[:1] == ["state"] or "domains" in attributes
