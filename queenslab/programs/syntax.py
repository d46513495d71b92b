"""Questions about a Python file's syntax tree."""

import ast
from collections.abc import Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)


def nodes_of(kind: type[Node], tree: ast.AST) -> list[Node]:
    """`nodes_of(ast.For, tree)` is every `for` loop in the tree, outer ones first."""
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def callee(call: ast.Call) -> str:
    """The name that is called: `append`, for `self.boards.append(board)`."""
    return ast.unparse(call.func).rpartition(".")[2]


def bound_names(node: ast.AST) -> Iterator[str]:
    """The names that a statement defines, assigns or imports, other than from queenslab."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.Name(name, ast.Store()):
            yield name
        case ast.alias(name, other):
            yield other or name
        case ast.ImportFrom("queenslab"):
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from bound_names(child)
