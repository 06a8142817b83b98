"""Running viper kernels as real viper and as plain Python, on the cases in tests/kernels/.

Those files run inside MicroPython. Each public function in them is a case: it takes a `mazes.Random`, calls
kernels on inputs drawn from it, and returns all that they produced, as buffers or values with a plain `repr`.
"""

import ast
from pathlib import Path

import pytest

from bench.toolchain import Toolchain

CASES = Path(__file__).parents[1] / "kernels"
SEEDS = 12

needs_qemu = pytest.mark.skipif(
    not Toolchain().is_ready, reason="QEMU is not set up: run `python -m bench.toolchain`"
)

_RUNNER = b"""
import binascii, builtins, hashlib, mazes

reached = set()

def watch(name):
    def decorate(kernel):
        def watched(*arguments):
            reached.add(name)
            return kernel(*arguments)
        return watched
    return decorate

builtins.watch_kernel = watch

def digest(module, case, seed):
    result = getattr(__import__("cases." + module, None, None, [case]), case)(mazes.Random(seed))
    if result is None:
        raise ValueError("a case must return what its kernels produced")
    total = hashlib.sha256()
    for part in result if isinstance(result, (tuple, list)) else [result]:
        try:
            total.update(part)
        except TypeError:
            total.update(repr(part))
    return binascii.hexlify(total.digest()).decode()
"""


def cases():
    """Return `(module, function)` for every case."""
    return [
        (path.stem, node.name)
        for path in sorted(CASES.glob("*.py"))
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    ]


def with_cases(files):
    return (
        files
        | {f"cases/{path.name}": path.read_bytes() for path in CASES.glob("*.py")}
        | {"runner.py": _RUNNER}
    )


def watched(files):
    """Return the files with each kernel made plain and noting its calls, and the names of all kernels."""
    files, names = dict(files), set()
    for path, source in files.items():
        if path.endswith(".py") and b"micropython.viper" in source:
            lines = source.decode().split("\n")
            for node in ast.walk(ast.parse(source)):
                for decorator in getattr(node, "decorator_list", ()):
                    if ast.unparse(decorator) == "micropython.viper":
                        name = f"{path}:{node.lineno} {node.name}"
                        names.add(name)
                        watch = f"watch_kernel({name!r})"
                        lines[decorator.lineno - 1] = lines[decorator.lineno - 1].replace(
                            "micropython.viper", watch
                        )
            files[path] = "\n".join(lines).encode()
    return files, names


def digests(interpreter, module, case, seeds=SEEDS):
    """Return a case's results for each seed, in a Simulator or a Rig."""
    return [
        interpreter.eval(f"__import__('runner').digest({module!r}, {case!r}, {seed})")
        for seed in range(seeds)
    ]


def reached(simulator):
    return set(simulator.eval("list(__import__('runner').reached)"))
