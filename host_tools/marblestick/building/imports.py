"""What a module of the firmware imports. `from a import b` gives "a" and "a.b", since both may be modules."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache


@cache
def imported_names(source: bytes) -> list[str]:
    return list(_names(ast.walk(ast.parse(source))))


@cache
def imported_at_once(source: bytes) -> list[str]:
    """Return the names without those that are imported in a function, or only for annotations."""
    return list(_names(ast.parse(source).body))


def _names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield str(node.module)
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
