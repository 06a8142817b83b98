"""Which of the firmware's functions a frame's time goes to.

The firmware is compiled with marks that say which function is running. They are not priced, and they
give no function a local, so the heap frames stay as they are.
"""

import ast
from collections import defaultdict
from dataclasses import dataclass

from marblestick.staging import Files

_SHOWN = 25
_OUTSIDE = "(the rest)"
_BUILT_IN = ("int", "uint", "ptr8", "ptr16", "ptr32", "const", "range", "abs", "min", "max", "len")


class Marker:
    """Puts marks into sources. A mark's number is twice its function's index, plus 1 on entry."""

    def __init__(self) -> None:
        self.functions = [_OUTSIDE]

    def marked(self, files: Files) -> Files:
        return {
            name: self._module(name, data) if name.endswith(".py") else data for name, data in files.items()
        }

    def _module(self, path: str, source: bytes) -> bytes:
        if b"def " not in source:
            return source
        tree = ast.parse(source)
        self._function(tree, path.removesuffix(".py").replace("/", "."))
        return f"from device.link import mark as _mark\n{ast.unparse(tree)}\n".encode()

    def _function(self, node: ast.Module | ast.FunctionDef, name: str) -> None:
        index = len(self.functions)
        self.functions.append(f"import {name}" if isinstance(node, ast.Module) else name)
        self._mark_blocks(node, name, index)
        node.body.insert(0, _mark(2 * index + 1))

    def _mark_blocks(self, node: ast.AST, name: str, index: int) -> None:
        """Mark each statement that may run just after other code did, or that calls other code."""
        for field, block in ast.iter_fields(node):
            if field == "handlers":
                for handler in block:
                    self._mark_blocks(handler, name, index)
            elif field in ("body", "orelse", "finalbody"):
                marked: list[ast.stmt] = []
                has_left = not isinstance(node, ast.FunctionDef) and _leaves(node)
                for statement in block:
                    leaves = _leaves(statement)
                    marked += [_mark(2 * index), statement] if has_left or leaves else [statement]
                    has_left = leaves
                    self._mark_inside(statement, name, index)
                block[:] = marked

    def _mark_inside(self, statement: ast.stmt, name: str, index: int) -> None:
        if isinstance(statement, ast.FunctionDef):
            self._function(statement, f"{name}.{statement.name}")
        else:
            is_class = isinstance(statement, ast.ClassDef)
            self._mark_blocks(statement, f"{name}.{statement.name}" if is_class else name, index)


def _leaves(node: ast.AST) -> bool:
    """Whether running `node` can run another Python function."""
    return any(
        isinstance(part, ast.Yield | ast.YieldFrom | ast.Import | ast.ImportFrom)
        or (isinstance(part, ast.Call) and getattr(part.func, "id", "") not in _BUILT_IN)
        for part in ast.walk(node)
    )


def _mark(number: int) -> ast.stmt:
    return ast.parse(f"_mark({number})").body[0]


@dataclass
class _Cost:
    computing_us: float = 0
    waiting_us: float = 0  # for a bus or the flash
    calls: int = 0
    heap_bytes: int = 0


class Profile:
    """What each function spent itself, without the Python functions that it called."""

    def __init__(self, functions: list[str]) -> None:
        self._functions = functions
        self._costs: defaultdict[int, _Cost] = defaultdict(_Cost)
        self._running = self._costs[0]
        self._last_us = 0.0

    def compute(self, microseconds: float) -> None:
        self._running.computing_us += microseconds
        self._last_us = microseconds

    def wait(self, microseconds: float) -> None:
        self._running.waiting_us += microseconds

    def mark(self, number: int, heap_bytes: int) -> None:
        """What was spent just before a function's entry is the price of calling it."""
        index, is_entry = divmod(number, 2)
        payer = self._costs[index] if is_entry else self._running
        self._running.computing_us -= self._last_us
        payer.computing_us += self._last_us
        payer.heap_bytes += heap_bytes
        payer.calls += is_entry
        self._running = self._costs[index]

    def text(self, frames: int) -> str:
        """Averages for each of `frames` frames."""
        costs = sorted(self._costs.items(), key=lambda item: -item[1].computing_us - item[1].waiting_us)
        lines = [(self._functions[index], cost) for index, cost in costs[:_SHOWN]]
        lines += [(self._functions[index], cost) for index, cost in costs[_SHOWN:] if cost.heap_bytes][
            :_SHOWN
        ]
        total = _Cost(*map(sum, zip(*(vars(cost).values() for _, cost in costs), strict=True)))
        return f"  {'compute us':>11}{'bus us':>10}{'calls':>9}{'heap B':>9}\n" + "\n".join(
            f"  {cost.computing_us / frames:11.1f}{cost.waiting_us / frames:10.1f}"
            f"{cost.calls / frames:9.2f}{cost.heap_bytes / frames:9.1f}  {name}"
            for name, cost in [*lines, ("all", total)]
        )
