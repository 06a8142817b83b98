"""Marks in the firmware's sources, which tell the profiler which function is running.

Marks are lines of their own, so the code between them compiles as before. They are not priced.
"""

import ast
from collections.abc import Iterator

from marblestick.staging import Files

# These are the indexes of what runs in no marked function, and of the heap's own work.
OUTSIDE, HEAP = range(2)

# A function is being entered, is about to call other code, or goes on after having done so.
KINDS = ENTRY, CALL, RETURN = range(3)

_BUILT_IN = ("int", "uint", "ptr8", "ptr16", "ptr32", "const", "range", "abs", "min", "max", "len")

_Marks = Iterator[tuple[ast.stmt, int]]


class Marker:
    """A maker of marks. A mark's number is its function's index times the number of kinds, plus its kind."""

    def __init__(self) -> None:
        self.functions = ["(the rest)", "(collecting and clearing the heap)"]

    def marked(self, files: Files) -> Files:
        return {
            path: self._module(path, data) if _has_code(path, data) else data for path, data in files.items()
        }

    def _module(self, path: str, source: bytes) -> bytes:
        lines = source.split(b"\n")
        marks = list(self._function(ast.parse(source), path.removesuffix(".py").replace("/", ".")))
        for statement, number in reversed(marks):
            row = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())]) - 1
            indent, rest = lines[row][: statement.col_offset], lines[row][statement.col_offset :]
            if not indent.strip() and not rest.startswith(b"elif "):
                lines.insert(row, indent + b"_mark(%d)" % number)
        return b"\n".join([b"from bench.device.link import mark as _mark", *lines])

    def _function(self, node: ast.Module | ast.FunctionDef, name: str) -> _Marks:
        index = len(self.functions)
        self.functions.append(f"import {name}" if isinstance(node, ast.Module) else name)
        yield node.body[0], index * len(KINDS) + ENTRY
        yield from self._block(node.body, name, index, has_left=False)

    def _block(self, block: list[ast.stmt], name: str, index: int, has_left: bool) -> _Marks:
        """Yield, in source order, each statement that calls other code or may run just after some did."""
        for statement in block:
            leaves = _leaves(statement)
            if has_left or leaves:
                yield statement, index * len(KINDS) + (CALL if leaves else RETURN)
            has_left = leaves
            if isinstance(statement, ast.FunctionDef):
                yield from self._function(statement, f"{name}.{statement.name}")
            else:
                inner_name = f"{name}.{statement.name}" if isinstance(statement, ast.ClassDef) else name
                for inner in _blocks(statement):
                    yield from self._block(inner, inner_name, index, leaves)


def _has_code(path: str, contents: bytes) -> bool:
    return path.endswith(".py") and b"def " in contents


def _blocks(statement: ast.stmt) -> list[list[ast.stmt]]:
    handlers = [handler.body for handler in getattr(statement, "handlers", ())]
    body, otherwise, last = (getattr(statement, field, []) for field in ("body", "orelse", "finalbody"))
    return [body, *handlers, otherwise, last]


def _leaves(node: ast.AST) -> bool:
    """Return whether running `node` can run another Python function. A loop may be over a generator."""
    return any(
        isinstance(part, ast.Yield | ast.YieldFrom | ast.Import | ast.ImportFrom)
        or (isinstance(part, ast.For) and not isinstance(part.iter, ast.Call))
        or (isinstance(part, ast.Call) and getattr(part.func, "id", "") not in _BUILT_IN)
        for part in ast.walk(node)
    )
