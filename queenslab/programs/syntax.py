"""Two questions about a Python file's syntax tree."""

import ast
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)


def nodes_of(kind: type[Node], tree: ast.AST) -> list[Node]:
    """`nodes_of(ast.For, tree)` is every `for` loop in the tree, outer ones first."""
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def callee(call: ast.Call) -> str:
    """The name that is called: `append`, for `self.boards.append(board)`."""
    return ast.unparse(call.func).rpartition(".")[2]
